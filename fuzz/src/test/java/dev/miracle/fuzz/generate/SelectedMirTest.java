package dev.miracle.fuzz.generate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.testing.Tools;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class SelectedMirTest {
  private static final int FUNCTIONS = 1000;

  static final List<Target> TARGETS =
      Target.PRESETS.stream().filter(Target::hasBuiltInSelector).toList();

  @ParameterizedTest
  @FieldSource("TARGETS")
  void bothVerifiersAcceptWhatIsSelectedForGeneratedFunctions(Target target) {
    Generator generator = new Generator(GeneratorConfig.of(target.machine()));
    Selector selector = Selector.of(target.machine(), List.of());
    List<MachineFunction> functions = new ArrayList<>();
    for (int seed = 0; seed < FUNCTIONS; seed++) {
      MachineFunction function = generator.generate(seed);
      function.setName("f" + seed);
      selector.run(function, Stage.INSTRUCTION_SELECTION);
      assertThat(Verifier.verify(function)).as("seed %d", seed).isEmpty();
      functions.add(function);
    }
    List<String> command = new ArrayList<>(List.of(Tools.require("llc-22")));
    command.addAll(target.llcFlags());
    command.addAll(List.of("-x=mir", "-run-pass=none", "-verify-machineinstrs", "-o", "/dev/null"));
    Subprocess.Result result =
        Subprocess.run(command, MirPrinter.print(functions).getBytes(UTF_8), Duration.ofMinutes(2));
    assertThat(result.errors()).isEmpty();
    assertThat(result.succeeded()).isTrue();
  }
}
