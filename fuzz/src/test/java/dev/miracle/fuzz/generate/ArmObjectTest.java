package dev.miracle.fuzz.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.emit.CodeGenerator;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.testing.ArmTools;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class ArmObjectTest {
  static final List<Arm> MACHINES = Arm.MACHINES;
  private static final int FUNCTIONS = 100;

  @TempDir Path folder;

  /** Linking makes the two objects comparable, and has LLVM read our relocations. */
  @ParameterizedTest
  @FieldSource("MACHINES")
  void ourObjectLinksToWhatLlvmAssemblesFromOurText(Arm machine) throws IOException {
    Generator generator = new Generator(GeneratorConfig.of(machine));
    Selector selector = Selector.of(machine, List.of());
    List<MachineFunction> functions = new ArrayList<>();
    for (int seed = 0; seed < FUNCTIONS; seed++) {
      MachineFunction function = generator.generate(seed);
      function.setName("f" + seed);
      selector.run(function, Stage.FRAME);
      functions.add(function);
    }
    CodeGenerator emitter = selector.codeGenerator();
    Path object = Files.write(folder.resolve("code.o"), emitter.object(functions));
    List<String> ours = linked(object);
    ArmTools.llvm(
        "llvm-mc-22",
        machine,
        emitter.assembly(functions),
        "-arm-add-build-attributes",
        "-filetype=obj",
        "-o",
        object.toString());
    assertThat(ours).hasSizeGreaterThan(FUNCTIONS);
    assertIterableEquals(linked(object), ours);
  }

  private List<String> linked(Path object) {
    String program = folder.resolve("program").toString();
    Tools.output(
        "",
        "ld.lld",
        object.toString(),
        "--unresolved-symbols=ignore-all",
        "--entry=f0",
        "--image-base=0",
        "-Ttext=0x10000",
        "-Tdata=0x400000",
        "--section-start=.rodata=0x800000",
        "-o",
        program);
    return Tools.output("", "llvm-objdump-22", "-s", "-j", ".text", program).lines().toList();
  }
}
