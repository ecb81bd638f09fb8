package dev.miracle.fuzz.reduce.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.generate.ir.IrText;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.Target;
import java.util.List;
import org.junit.jupiter.api.Test;

class IrUnverifiedRulesTest {
  private static final Target SVE = Target.AARCH64.withProcessor(null, List.of("+sve"));

  private static IrProgram program(String module, Target target) {
    return new IrText("f", module, target, List.of()).program();
  }

  @Test
  void scalableVectorsKeepTheirFeature() {
    String module =
        """
        define i32 @f(i32 %a) {
          %r = extractelement <vscale x 4 x i32> zeroinitializer, i32 %a
          ret i32 %r
        }
        """;
    IrProgram with = program(module, SVE);
    IrProgram without = program(module, Target.AARCH64);
    IrProgram byAttribute =
        program(module.replace(") {", ") \"target-features\"=\"+sve2\" {"), Target.AARCH64);
    assertThat(IrUnverifiedRules.areKept(with, without)).isFalse();
    assertThat(IrUnverifiedRules.areKept(with, byAttribute)).isTrue();
    assertThat(IrUnverifiedRules.areKept(without, without)).isTrue();
  }

  @Test
  void aForcedTailCallKeepsItsResultInRegisters() {
    String module =
        """
        declare <8 x i32> @g()
        define <8 x i32> @f() {
          %r = musttail call <8 x i32> @g()
          ret <8 x i32> %r
        }
        """;
    IrProgram before = program(module.replace("<8 x", "<2 x"), Target.MVE);
    assertThat(
            IrUnverifiedRules.areKept(before, program(module.replace("<8 x", "<4 x"), Target.MVE)))
        .isTrue();
    assertThat(
            IrUnverifiedRules.areKept(before, program(module.replace("<8 x", "<32 x"), Target.MVE)))
        .isFalse();
  }

  @Test
  void aForcedTailCallExtendsItsResultLikeItsCaller() {
    String module =
        """
        declare signext i8 @g()
        define signext i8 @f() {
          %r = musttail call signext i8 @g()
          ret i8 %r
        }
        """;
    IrProgram before = program(module, Target.AARCH64);
    assertThat(
            IrUnverifiedRules.areKept(
                before, program(module.replace("define signext", "define"), Target.AARCH64)))
        .isFalse();
    assertThat(
            IrUnverifiedRules.areKept(
                before, program(module.replace("signext ", ""), Target.AARCH64)))
        .isTrue();
  }
}
