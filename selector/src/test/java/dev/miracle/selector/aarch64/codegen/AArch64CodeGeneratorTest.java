package dev.miracle.selector.aarch64.codegen;

import static dev.miracle.selector.aarch64.codegen.Executable.GENERATOR;
import static dev.miracle.selector.aarch64.codegen.Executable.compile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.selector.emit.MachineCode.Relocation;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.testing.Mir;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AArch64CodeGeneratorTest {
  @Test
  void copiesAndSubregistersCostNothing() {
    assertThat(
            code(
                """
                %0:gpr64 = COPY $x0
                %1:gpr32 = COPY %0.sub_32
                %2:gpr32 = COPY $w1
                %3:gpr64 = IMPLICIT_DEF
                %4:gpr64 = INSERT_SUBREG %3, %2, %subreg.sub_32
                %5:gpr32 = ADDWrr %1, %2
                %6:gpr64 = SUBREG_TO_REG 0, %5, %subreg.sub_32
                %7:gpr64 = BFMXri %6, %4, 0, 7
                $x0 = COPY %7
                RET_ReallyLR implicit $x0
                """))
        .containsExactly("add w0, w0, w1", "bfxil x0, x1, #0, #8", "ret");
  }

  @Test
  void zeroExtendingAnArgumentTakesAMove() {
    assertThat(
            code(
                """
                %0:gpr32 = COPY $w0
                %1:gpr64 = SUBREG_TO_REG 0, %0, %subreg.sub_32
                $x0 = COPY %1
                RET_ReallyLR implicit $x0
                """))
        .containsExactly("mov w0, w0", "ret");
  }

  @Test
  void aLoopCounterNeedsNoCopyAndTheExitFallsThrough() {
    assertThat(
            code(
                """
                bb.0:
                  %0:gpr32common = COPY $w0
                  B %bb.1
                bb.1:
                  %1:gpr32common = PHI %0, %bb.0, %2, %bb.2
                  %2:gpr32common = SUBWri %1, 1, 0
                  CBZW %2, %bb.3
                  B %bb.2
                bb.2:
                  B %bb.1
                bb.3:
                  $w0 = COPY %2
                  RET_ReallyLR implicit $w0
                """))
        .containsExactly("sub w0, w0, #1", "cbnz w0, .LBB0_1", "ret");
  }

  @Test
  void aWrittenBackBaseIsNeverTheStoredRegister() {
    assertThat(
            code(
                """
                %0:gpr64common = COPY $x0
                early-clobber %1:gpr64sp = STRXpost %0, %0, 8
                RET_ReallyLR
                """))
        .containsExactly("mov x8, x0", "str x0, [x8], #8", "ret");
  }

  @ParameterizedTest
  @CsvSource({
    "0, 1",
    "ffffffffffffffff, 1",
    "1234000000000000, 1",
    "ffff1234, 1",
    "00ff00ff, 1",
    "5555555555555555, 1",
    "ffff1234ffff5678, 2",
    "00ff123400ff00ff, 2",
    "0000ffffff001234, 2",
    "5555123456785555, 3",
    "123456789abcdef1, 4"
  })
  void constantsTakeFewInstructions(String hex, int length) {
    assertThat(code("$x0 = MOVi64imm " + Long.parseUnsignedLong(hex, 16))).hasSize(length);
  }

  @Test
  void valuesThatAreSpilledAtDifferentTimesShareASlot() {
    String acrossCall =
        """
        %%%1$d:fpr128 = LDRQui $sp, 0
        BL &increment, implicit-def $lr, implicit $sp
        STRQui %%%1$d, $sp, 0
        """;
    MachineFunction function = Mir.function(acrossCall.formatted(0) + acrossCall.formatted(1));
    GENERATOR.allocateRegisters(function);
    assertThat(function.stackObjects()).hasSize(1);
  }

  @Test
  void anArgumentThatStaysInItsRegisterIsNotCopied() {
    assertThat(
            code(
                """
                %0:gpr64common = COPY $x0
                %1:gpr32 = COPY $w0
                STRWui %1, %0, 0
                RET_ReallyLR implicit $x0
                """))
        .containsExactly("str w0, [x0]", "ret");
  }

  @Test
  void anOverwrittenResultGoesWithAllThatComputedIt() {
    assertThat(
            code(
                """
                $wzr = SUBSWrr $w0, $w1, implicit-def $nzcv
                %0:gpr32 = CSINCWr $wzr, $wzr, 1, implicit $nzcv
                $w0 = COPY %0
                $w0 = COPY $w2
                RET_ReallyLR implicit $w0
                """))
        .containsExactly("mov w0, w2", "ret");
  }

  @Test
  void aCallWithARegisterMaskIsRelocated() {
    MachineFunction function =
        Mir.function("BL &increment, csr_aarch64_aapcs, implicit-def $lr\nRET_ReallyLR");
    assertThat(GENERATOR.encode(compile(function)).relocations())
        .containsExactly(new Relocation(4, 283, "increment", 0));
  }

  @Test
  void aSymbolInPlaceOfANumberIsUnsupported() {
    assertThatThrownBy(() -> code("$x0 = MOVZXi &increment, 0\nRET_ReallyLR implicit $x0"))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContaining("MOVZXi");
  }

  @Test
  void aForeignInstructionIsUnsupportedByName() {
    assertThatThrownBy(() -> code("TSB 0\nRET_ReallyLR"))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContaining("TSB");
  }

  @Test
  void llvmAcceptsTheMirAfterEachStage() {
    List<MachineFunction> functions = programs();
    functions.forEach(GENERATOR::allocateRegisters);
    verifyWithLlc(functions);
    functions.forEach(GENERATOR::layOutFrame);
    verifyWithLlc(functions);
  }

  @Test
  void theAssemblyTextGivesTheSameObject(@TempDir Path folder) throws IOException {
    List<MachineFunction> functions = programs();
    functions.forEach(Executable::compile);
    List<String> oddNames = List.of("a b", "1st", "x0", "say \"é\"; \\n", "a-b@c");
    for (int i = 0; i < oddNames.size(); i++) {
      functions.get(i).setName(oddNames.get(i));
    }
    Path object = Files.write(folder.resolve("code.o"), GENERATOR.object(functions));
    String ours = disassembly(object);
    Executable.assemble(GENERATOR.assembly(functions), object);
    assertThat(ours).contains("R_AARCH64_CALL26", "<a b>:").isEqualTo(disassembly(object));
  }

  private static String disassembly(Path object) {
    return Tools.output("", "llvm-objdump-22", "-dr", object.toString());
  }

  private static void verifyWithLlc(List<MachineFunction> functions) {
    Tools.output(
        MirPrinter.print(functions),
        "llc-22",
        "-mtriple=aarch64",
        "-x=mir",
        "-run-pass=none",
        "-verify-machineinstrs",
        "-filetype=null");
  }

  private static List<MachineFunction> programs() {
    return IntStream.range(0, 20)
        .mapToObj(
            seed -> {
              MachineFunction function = new RandomProgram(seed, 1 + 2 * seed, 20).function();
              function.setName("f" + seed);
              return function;
            })
        .toList();
  }

  private static List<String> code(String body) {
    return GENERATOR
        .assembly(List.of(compile(Mir.function(body))))
        .lines()
        .filter(line -> line.matches("\t[a-z].*"))
        .map(String::strip)
        .toList();
  }
}
