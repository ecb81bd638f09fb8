package dev.miracle.selector.aarch64.simd;

import static dev.miracle.selector.testing.Selection.assembly;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which instructions are chosen. That they compute the right values is tested by running them. */
class SimdSelectionTest {
  /** Compiles lines that read %u, %v and %w and define %z, all of {@code type}, written as T. */
  private static String compiled(String type, String body) {
    String[] shape = type.replaceAll("[<>s]", "").split(" x ", -1);
    int bits = Integer.parseInt(shape[0]) * (shape.length == 1 ? 1 : Integer.parseInt(shape[1]));
    String text =
        """
        %u:_(T) = COPY $R0
        %v:_(T) = COPY $R1
        %w:_(T) = COPY $R2
        """
            + body.replace("; ", "\n")
            + "\n$R0 = COPY %z\nRET_ReallyLR implicit $R0\nbb.1:";
    String register = bits == 128 ? "$q" : bits == 64 ? "$d" : "$s";
    return assembly(text.replace("(T)", "(" + type + ")").replace("$R", register));
  }

  private static String splat(String name, int lanes, int bits, long value) {
    return "%%k:_(s%d) = G_CONSTANT i%1$d %d; %s:_(T) = G_BUILD_VECTOR %s"
        .formatted(bits, value, name, String.join(", ", Collections.nCopies(lanes, "%k")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          s32 | %z:_(T) = G_FCONSTANT float -1.5                                | fmov s0, #-1.5
          s64 | %n:_(T) = G_FNEG %v; %z:_(T) = G_FMA %u, %n, %w                  | fmsub d0, d0, d1, d2
          s32 | %n:_(T) = G_FNEG %w; %z:_(T) = G_FMA %u, %v, %n                  | fnmsub s0, s0, s1, s2
          s32 | %i:_(T) = G_FPTOSI_SAT %u; %z:_(T) = G_SITOFP %i                 | fcvtzs s16, s0; scvtf s0, s16
          s64 | %z:_(T) = G_UITOFP %a(s32)                                       | ucvtf d0, w0
          s64 | %t:_(s1) = G_FCMP floatpred(ult), %u(T), %v; %z:_(T) = G_SELECT %t(s1), %v, %w | fcmp d0, d1; fcsel d0, d1, d2, lt
          s64 | %t:_(s1) = G_FCMP floatpred(true), %u(T), %v; %z:_(T) = G_SELECT %t(s1), %v, %w | fmov d0, d1
          <4 x s32>  | %m:_(T) = G_MUL %v, %w; %z:_(T) = G_SUB %u, %m            | mls v0.4s, v1.4s, v2.4s
          <8 x s8>   | %z:_(T) = G_ASHR %u, %v(T)                                | neg v16.8b, v1.8b; sshl v0.8b, v0.8b, v16.8b
          <2 x s64>  | %z:_(T) = G_ICMP intpred(ult), %u(T), %v                  | cmhi v0.2d, v1.2d, v0.2d
          <4 x s32>  | %z:_(T) = G_LOAD %p(p0) :: (load (<4 x s32>))             | ldr q0, [x5]
          """)
  void operationBecomesItsInstruction(String type, String body, String expected) {
    assertThat(compiled(type, body)).isEqualTo(expected);
  }

  @Test
  void vectorLoadWritesItsAddressBack() {
    String body =
        """
        %z:_(T) = G_LOAD %p(p0) :: (load (<4 x s32>))
        %k:_(s64) = G_CONSTANT i64 -16
        %q:_(p0) = G_PTR_ADD %p, %k
        G_STORE %q(p0), %q(p0) :: (store (p0))\
        """;
    assertThat(compiled("<4 x s32>", body)).startsWith("ldr q0, [x5], #-16");
  }

  @Test
  void branchReadsTheFlagsOfAFloatCompare() {
    String body =
        """
        %f:_(s32) = COPY $s0
        %zero:_(s32) = G_FCONSTANT float 0.0
        %t:_(s1) = G_FCMP floatpred(ole), %f(s32), %zero
        G_BRCOND %t(s1), %bb.2
        bb.1:
        G_STORE %a(s32), %p(p0) :: (store (s32))
        bb.2:
        """;
    assertThat(assembly(body)).startsWith("fcmp s0, #0.0; b.ls ");
  }

  @ParameterizedTest
  @CsvSource({"G_SHL, 15, shl", "G_LSHR, 1, ushr", "G_ASHR, 15, sshr"})
  void shiftByEqualConstantsTakesAnImmediate(String opcode, int amount, String mnemonic) {
    String body = splat("%n", 8, 16, amount) + "; %z:_(T) = " + opcode + " %u, %n(T)";
    assertThat(compiled("<8 x s16>", body)).isEqualTo(mnemonic + " v0.8h, v0.8h, #" + amount);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0x00FF00FF | movi v0.2d, #0x00ff00ff00ff00ff
          0x12121212 | movi v0.16b, #18
          0x12001200 | movi v0.8h, #18, lsl #8
          0x00120000 | movi v0.4s, #18, lsl #16
          0x0012FFFF | movi v0.4s, #18, msl #16
          0xEDFFFFFF | mvni v0.4s, #18, lsl #24
          0x3FC00000 | fmov v0.4s, #1.5
          0x00001234 | mov w8, #4660; dup v0.4s, w8
          """)
  void constantTakesTheShortestForm(long lane, String expected) {
    assertThat(compiled("<4 x s32>", splat("%z", 4, 32, lane))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          6, undef, 6, 6 | dup v0.4s, v1.s[2]
          1, 0, 3, 2     | rev64 v0.4s, v0.4s
          6, 2, 7, 3     | zip2 v0.4s, v1.4s, v0.4s
          0, 2, 0, undef | uzp1 v0.4s, v0.4s, v0.4s
          1, 5, undef, 7 | trn2 v0.4s, v0.4s, v1.4s
          undef, 7, 0, 1 | ext v0.16b, v1.16b, v0.16b, #8
          3, 0, 1, 2     | ext v0.16b, v0.16b, v0.16b, #12
          0, 1, 4, 3     | ins v0.s[2], v1.s[0]
          0, 1, 4, 5     | zip1 v0.2d, v0.2d, v1.2d
          3, 2, 1, 0     | rev64 v16.4s, v0.4s; ext v0.16b, v16.16b, v16.16b, #8
          7, 1, 4, 3     | ins v0.s[0], v1.s[3]; ins v0.s[2], v1.s[0]
          """)
  void shuffleNeedsNoTable(String mask, String expected) {
    String body = "%z:_(T) = G_SHUFFLE_VECTOR %u(T), %v, shufflemask(" + mask + ")";
    assertThat(compiled("<4 x s32>", body)).isEqualTo(expected);
  }
}
