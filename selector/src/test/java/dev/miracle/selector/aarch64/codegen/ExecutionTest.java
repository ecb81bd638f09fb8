package dev.miracle.selector.aarch64.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.aarch64.isa.AArch64Opcode;
import dev.miracle.selector.aarch64.isa.Registers;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.testing.Mir;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExecutionTest {
  private static final long ARGUMENT = 0x1234_5678_9ABC_DEF1L;

  @TempDir Path folder;

  @Test
  void randomProgramsKeepTheirMeaningUnderAnyRegisterPressure() throws IOException {
    assertMeaningKept(
        IntStream.range(0, 400)
            .mapToObj(seed -> new RandomProgram(seed, 1 + seed % (seed < 200 ? 8 : 45), 25))
            .toList());
  }

  @Test
  void aFunctionOfThousandsOfBlocksKeepsItsMeaning() throws IOException {
    RandomProgram program = new RandomProgram(1, 30, 6000);
    assertThat(program.function().instructionCount()).isGreaterThan(50_000);
    assertMeaningKept(List.of(program));
  }

  private void assertMeaningKept(List<RandomProgram> programs) throws IOException {
    assertThat(run(programs.stream().map(RandomProgram::function).toList()))
        .isEqualTo(programs.stream().map(program -> program.result(ARGUMENT)).toList());
  }

  @Test
  void constantSequencesGiveTheirValue() throws IOException {
    Random random = new Random(2);
    long[] halfwords = {0, 0xFFFF, 0x00FF, 0xFF00, 0x5555, 0x1234, 0x8001};
    List<Long> values =
        LongStream.generate(
                () ->
                    random
                        .ints(4, 0, 7)
                        .asLongStream()
                        .reduce(0, (v, i) -> v << 16 | halfwords[(int) i]))
            .limit(600)
            .boxed()
            .toList();
    String body = "%%0:gpr64 = MOVi64imm %d\n$x0 = COPY %%0\nRET_ReallyLR implicit $x0";
    assertThat(run(values.stream().map(value -> Mir.function(body.formatted(value))).toList()))
        .isEqualTo(values);
  }

  @Test
  void aValueSurvivesAWalkThroughMoreBlocksThanLivenessFollows() throws IOException {
    StringBuilder body =
        new StringBuilder(
            """
            bb.0:
              %step:gpr64 = COPY $x0
              %trips:gpr64common = MOVi64imm 3
            bb.1:
              %left:gpr64common = PHI %trips, %bb.0, %fewer, %bb.300
              %sum:gpr64 = PHI %trips, %bb.0, %more, %bb.300
              %more:gpr64 = ADDXrr %sum, %step
            """);
    for (int block = 2; block < 300; block++) {
      body.append("bb.%1$d:\n  %%junk%1$d:gpr64 = MOVi64imm 7\n".formatted(block));
      body.append("  STURXi %%junk%d, $sp, -8\n".formatted(block));
    }
    body.append(
        """
        bb.300:
          %fewer:gpr64common = SUBXri %left, 1, 0
          CBNZX %fewer, %bb.1
        bb.301:
          $x0 = COPY %more
          RET_ReallyLR implicit $x0
        """);
    assertThat(run(List.of(Mir.function(body.toString())))).containsExactly(3 + 3 * ARGUMENT);
  }

  @Test
  void anArgumentCanBeReadAfterOtherValuesFilledTheRegisters() throws IOException {
    StringBuilder body = new StringBuilder("bb.0:\n  %sum0:gpr64 = MOVi64imm 0\n");
    IntStream.range(0, 40)
        .forEach(i -> body.append("  %%v%1$d:gpr64 = MOVi64imm %1$d\n".formatted(i)));
    IntStream.range(0, 40)
        .forEach(
            i -> body.append("  %%sum%d:gpr64 = ADDXrr %%sum%2$d, %%v%2$d\n".formatted(i + 1, i)));
    body.append(
        """
        bb.1:
          %late:gpr64 = COPY $x0
          $x0 = ADDXrr %late, %sum40
          RET_ReallyLR implicit $x0
        """);
    assertThat(run(List.of(Mir.function(body.toString())))).containsExactly(ARGUMENT + 780);
  }

  @Test
  void anObjectBeyondEveryImmediateIsReachedAndAligned() throws IOException {
    String file =
        """
        name: f
        stack:
          - { id: 0, size: 20000001, alignment: 1 }
          - { id: 1, size: 20000008, alignment: 4096 }
        body: |
          bb.0:
            STRBBui $w0, %stack.0, 0
            STRXui $x0, %stack.1, 1
            %address:gpr64common = ADDXri %stack.1, 8, 0
            %value:gpr64 = LDRXui %address, 0
            %low:gpr64 = UBFMXri %address, 0, 11
            $x0 = ADDXrr %value, %low
            RET_ReallyLR implicit $x0
        """;
    assertThat(run(List.of(Mir.parse(file)))).containsExactly(ARGUMENT + 8);
  }

  @Test
  void aLoopBackToTheEntryDoesNotRepeatThePrologue() throws IOException {
    String body =
        """
        bb.0:
          BL &increment, implicit-def $lr, implicit $sp, implicit $x0, implicit-def $x0
          TBZW $w0, 3, %bb.0
        bb.1:
          RET_ReallyLR implicit $x0
        """;
    assertThat(run(List.of(Mir.function(body)))).containsExactly(ARGUMENT + 7);
  }

  @Test
  void branchesThatDoNotReachAreRelaxed() throws IOException {
    List<MachineFunction> functions =
        List.of(
            skipping("TBNZW $w0, 0, %bb.2", 9000),
            skipping("TBZW $w0, 0, %bb.2", 9000),
            skipping(
                "$xzr = SUBSXri $x0, 0, 0, implicit-def $nzcv\n  Bcc 1, %bb.2, implicit $nzcv",
                270_000));
    assertThat(run(functions)).containsExactly(ARGUMENT, ARGUMENT + 9000, ARGUMENT);
  }

  private static MachineFunction skipping(String branch, int increments) {
    MachineFunction function =
        Mir.function("bb.0:\n  " + branch + "\nbb.1:\nbb.2:\n  RET_ReallyLR implicit $x0");
    Operand x0 = Registers.X.get(0);
    Builder builder = new Builder(function.blocks().get(1));
    for (int i = 0; i < increments; i++) {
      builder.insert(AArch64Opcode.ADDXri, 1, x0, x0, Immediate.of(1), Immediate.of(0));
    }
    return function;
  }

  private List<Long> run(List<MachineFunction> functions) throws IOException {
    return Executable.results(folder, functions, ARGUMENT);
  }
}
