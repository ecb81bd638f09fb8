package dev.miracle.selector.mir.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.type;

import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.testing.Mir;
import dev.miracle.selector.testing.Tools;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DialectTest {
  private static final Dialect TYPED = new Dialect(true, true);

  private static String typed(MachineFunction function) {
    return MirPrinter.print(List.of(function), TYPED);
  }

  @Test
  void aValueIsCastOnceWhereItCrosses() {
    MachineFunction function =
        Mir.function(
            """
            %0:_(s32) = COPY $s0
            %1:_(p0) = COPY $x0
            %2:_(s32) = G_CTLZ_ZERO_UNDEF %0(s32)
            %3:_(s32) = G_ADD %0, %2
            %4:_(s32) = G_LOAD %1(p0) :: (load (s32))
            %5:_(s32) = G_FADD %4, %3
            $s0 = COPY %5(s32)
            """);
    String plain = MirPrinter.print(function);

    assertThat(typed(function))
        .contains(
            """
            %0:_(f32) = COPY $s0
            %1:_(p0) = COPY $x0
            %6:_(i32) = G_BITCAST %0(f32)
            %2:_(i32) = G_CTLZ_ZERO_POISON %6(i32)
            %3:_(i32) = G_ADD %6, %2
            %7:_(f32) = G_BITCAST %3(i32)
            %4:_(f32) = G_LOAD %1(p0) :: (load (f32))
            %5:_(f32) = G_FADD %4, %7
            $s0 = COPY %5(f32)
            """
                .indent(4));
    assertThat(MirPrinter.print(function)).isEqualTo(plain);
  }

  @Test
  void aPhiOfBothKindsIsCastInThePredecessor() {
    String text =
        typed(
            Mir.function(
                """
                bb.0:
                  %0:_(s32) = COPY $w0
                bb.1:
                  %1:_(s32) = G_PHI %0(s32), %bb.0, %2(s32), %bb.1
                  %2:_(s32) = G_FNEG %1
                  G_BR %bb.1
                """));

    assertThat(text).contains("(i32) = G_PHI %0(i32)", "(f32) = G_BITCAST %1", "G_BITCAST %2(f32)");
    assertThat(Verifier.verify(Mir.parse(text))).isEmpty();
    assertThat(typed(Mir.parse(text))).isEqualTo(text);
  }

  @Test
  void statedKindsHoldUntilTheirInstructionChanges() {
    String body =
        """
        %0:_(f32) = COPY $w0
        %1:_(i32) = G_BITCAST %0(f32)
        %2:_(f32) = G_FREEZE %0
        """;
    MachineFunction function = Mir.function(body);
    assertThat(Dialect.of(function)).isEqualTo(TYPED);
    assertThat(typed(function.copy())).contains(body.indent(4));

    Objects.requireNonNull(function.blocks().get(0).last()).setOpcode(GenericOpcode.G_BSWAP);
    assertThat(typed(function)).contains("%3:_(i32) = G_BITCAST %0(f32)", "(i32) = G_BSWAP %3");
  }

  @Test
  void onlyLegalizedCodeKeepsValuesOfNoKind() {
    String file = Mir.file("%0:_(i32) = COPY $w0\n%1:_(s32) = G_ADD %0, %0");
    assertThat(typed(Mir.parse(file))).contains("%1:_(i32) = G_ADD");
    assertThat(typed(Mir.parse(file.replace("body:", "legalized: true\nbody:"))))
        .contains("%1:_(s32) = G_ADD");
  }

  @Test
  void aRegisterHasOneKindAndACastChangesSomething() {
    assertThat(Mir.entry(Mir.file("%0:_(i32) = COPY $w0\n$w0 = COPY %0(f32)")))
        .asInstanceOf(type(MirFile.Malformed.class))
        .satisfies(entry -> assertThat(entry.error()).hasMessageContaining("previously i32"));
    assertThat(Verifier.verify(Mir.function("%0:_(f32) = COPY $s0\n%1:_(f32) = G_BITCAST %0")))
        .isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource({"bf16, G_FSQRT on bfloat", "<4 x bf16>, bf16", "f80, f80"})
  void aFormatThatIsNotModelledIsNamed(String type, String named) {
    assertThat(
            Mir.entry(
                Mir.file("%0:_(" + type + ") = G_IMPLICIT_DEF\n%1:_(" + type + ") = G_FSQRT %0")))
        .asInstanceOf(type(MirFile.Unsupported.class))
        .satisfies(entry -> assertThat(entry.reason()).contains(named));
  }

  @Test
  void bfloatsMayBeMovedAndCast() {
    String body =
        """
        %0:_(bf16) = COPY $h0
        %1:_(f16) = G_BITCAST %0(bf16)
        %2:_(f16) = G_FSQRT %1
        %3:_(bf16) = G_BITCAST %2(f16)
        $h0 = COPY %3(bf16)
        """;
    assertThat(typed(Mir.function(body))).contains(body.indent(4));
  }

  /** It writes short decimals that are right only when rounded, and NaNs by their payloads. */
  @ParameterizedTest
  @CsvSource({"16, 10", "32, 23", "64, 52", "128, 112"})
  void floatsComeBackFromLlc23(int bits, int fractionBits) {
    Random random = new Random(bits);
    BigInteger exponent =
        BigInteger.ONE.shiftLeft(bits - 1 - fractionBits).subtract(BigInteger.ONE);
    String name = bits == 16 ? "half" : bits == 32 ? "float" : bits == 64 ? "double" : "fp128";
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < 300; i++) {
      BigInteger pattern = new BigInteger(i % 5 == 0 ? 3 : bits, random);
      pattern = i % 4 == 0 ? pattern.or(exponent.shiftLeft(fractionBits)) : pattern;
      String digits = "0".repeat(bits / 4) + pattern.toString(16);
      String literal =
          i % 3 == 0
              ? "%d.%de%d".formatted(random.nextInt(6), 1 + random.nextInt(999), i % 7 - 3)
              : "f0x" + digits.substring(digits.length() - bits / 4);
      body.append("%" + i + ":_(s" + bits + ") = G_FCONSTANT " + name + " " + literal + "\n");
    }
    String file = Mir.file(body.toString());
    String echo =
        Tools.output(file, "llc-23", "-mtriple=aarch64", "-x=mir", "-run-pass=none", "-o", "-");
    String exact =
        Tools.output(
            MirPrinter.print(Mir.parse(file)),
            "llc-23",
            "-mtriple=aarch64",
            "-x=mir",
            "-run-pass=none",
            "-o",
            "-");

    assertThat(constants(echo)).hasSize(300).isEqualTo(constants(file));
    assertThat(exact).isEqualTo(echo);
  }

  private static List<FloatConstant> constants(String file) {
    List<FloatConstant> constants = new ArrayList<>();
    for (Instruction instruction : Mir.parse(file).blocks().get(0)) {
      constants.add((FloatConstant) instruction.operand(1));
    }
    return constants;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%r:_(s128) = REG_SEQUENCE %a(s64), %subreg.sube64, %a(s64), %subreg.subo64",
        "%r:dd = REG_SEQUENCE $d0, %subreg.dsub0, $d1, %subreg.dsub1",
        "%r:_(s32) = EXTRACT_SUBREG %a(s64), %subreg.sub_32",
        "%r:_(s64) = COPY_TO_REGCLASS %a, 3",
        "%r:_(s64) = COPY_LANEMASK %a, lanemask(0x0000000000000003)",
        "%r:_(s64) = INIT_UNDEF",
        "%r:_(s64) = KILL %a",
        "%r:_(s64) = ARITH_FENCE %a",
        "%r:_(p0) = PREALLOCATED_ARG 0, 0",
        "%r:_(s64) = STATEPOINT 0, 0, 0, &f, 2, 0, 2, 1, %a(tied-def 0), csr_aarch64_aapcs",
        "INLINEASM &\"\", sideeffect attdialect, regdef:GPR64, def %r:gpr64, reguse tiedto:$0, %a",
        "%r:_(i64) = G_CTLS %a",
        "%r:_(i64) = G_CLMUL %a, %a",
        "%r:_(f64) = G_FPEXTLOAD %p(p0) :: (load (f32))",
        "G_FPTRUNCSTORE %a(f64), %p(p0) :: (store (f32))",
        "%r:_(i1) = nofpexcept G_STRICT_FCMPS floatpred(oeq), %a(f64), %a",
        "G_MEMSET_INLINE %p(p0), %a(i64), %a(i64) :: (store (s8))",
        "%r:_(f64) = G_ATOMICRMW_FMINIMUMNUM %p(p0), %a :: (load store seq_cst (f64))"
      })
  void aTargetIndependentOpcodeIsNeverMalformed(String line) {
    MirFile.Entry entry =
        Mir.entry(
            Mir.file("%a:_(s64) = COPY $x0\n%p:_(p0) = COPY $x1\n" + line + "\nRET_ReallyLR"));
    assertThat(entry).isNotInstanceOf(MirFile.Malformed.class);
    MachineFunction read =
        entry instanceof MirFile.Unsupported omitted
            ? omitted.outline()
            : ((MirFile.Parsed) entry).function();
    assertThat(Verifier.verify(Objects.requireNonNull(read))).isEmpty();
  }
}
