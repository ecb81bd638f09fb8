package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands on an llc whose MIR has integer and float types. */
class Llvm23Test {
  private static final String TYPED =
      """
      # input: w0=0x3f800000 -> w0=0x1
      ---
      name: twice
      body: |
        bb.0:
          %0:_(i32) = COPY $w0
          %1:_(f32) = G_BITCAST %0(i32)
          %2:_(f32) = G_FCONSTANT float 1.100000e+00
          %3:_(f32) = G_FADD %1, %2
          %4:_(i32) = G_BITCAST %3(f32)
          %5:_(i32) = G_CTLZ_ZERO_POISON %4(i32)
          $w0 = COPY %5(i32)
          RET_ReallyLR implicit $w0
      ...
      """;

  /** A combine of LLVM 22 and 23 loses the value. */
  private static final String MISCOMPILED =
      """
      ---
      name: asserted
      body: |
        bb.0:
          %0:_(s32) = G_CONSTANT i32 0
          %1:_(s32) = G_ASSERT_SEXT %0, 7
          %2:_(s8) = G_TRUNC %1(s32)
          %3:_(s32) = G_ZEXT %2(s8)
          $w0 = COPY %3(s32)
          RET_ReallyLR implicit $w0
      ...
      """;

  @TempDir Path folder;

  @BeforeAll
  static void requireBoth() {
    Tools.require("llc-22");
    Tools.require("llc-23");
  }

  private String file(String text) throws IOException {
    return Files.writeString(folder.resolve("case.mir"), text).toString();
  }

  private static long executed(String file, String llc) {
    return Miracle.run("replay", file, "--llc", llc)
        .out()
        .lines()
        .filter(line -> line.matches(".*: (pass|miscompile):.*"))
        .count();
  }

  @Test
  void itExecutesAsManyGeneratedFunctionsAsLlvm22() throws IOException {
    String file = file(Miracle.run("generate", "--seed", "3", "--functions", "150").out());
    long before = executed(file, "llc-22");
    assertThat(before).isGreaterThan(75);
    assertThat(executed(file, "llc-23")).isGreaterThan(before * 9 / 10);
  }

  @Test
  void aCaseInItsDialectPassesOnEveryBackend() throws IOException {
    String file = file(TYPED);
    assertThat(Miracle.run("replay", file, "--strict").exits(0).out()).contains("twice: pass");
    Miracle.run("replay", file, "--strict", "--llc", "llc-22").exits(0);
    Miracle.run("replay", file, "--strict", "--llc", "llc-23").exits(0);
  }

  @Test
  void blameReadsItsDumpsAndFindsTheRule() throws IOException {
    assertThat(Miracle.run("minimize", file(MISCOMPILED), "--llc", "llc-23").exits(0).out())
        .contains("in aarch64-prelegalizer-combiner, rule integer_of_truncate");
  }
}
