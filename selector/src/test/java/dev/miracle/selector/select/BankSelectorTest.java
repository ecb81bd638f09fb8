package dev.miracle.selector.select;

import static dev.miracle.selector.testing.Selection.BUILT_IN;
import static dev.miracle.selector.testing.Selection.after;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.Stage;
import dev.miracle.selector.mir.text.MirPrinter;
import org.junit.jupiter.api.Test;

class BankSelectorTest {
  private static final String LOAD = "%v:_(s32) = G_LOAD %p(p0) :: (load (s32))\n";

  private static String banks(String body) {
    return MirPrinter.print(after(BUILT_IN, Stage.BANK_SELECTION, body));
  }

  private static String store(String name) {
    return "G_STORE " + name + "(s32), %p(p0) :: (volatile store (s32))\n";
  }

  @Test
  void loadGoesWhereMostOfItsUsesAre() {
    String uses = "%f:_(s32) = G_FADD %v, %v\n" + store("%f") + "%i:_(s32) = G_MUL %v, %a\n";
    assertThat(banks(LOAD + uses + store("%i"))).contains("%v:fpr");
    assertThat(banks(LOAD + uses + "%r:_(s32) = G_UDIV %i, %v")).contains("%v:gpr");
  }

  @Test
  void valueThatIsOnlyMovedStaysInGeneralRegisters() {
    assertThat(banks(LOAD + store("%v"))).contains("%v:gpr").doesNotContain("fpr");
  }

  @Test
  void hintHasNoSay() {
    String body = "%h:_(s32) = G_ASSERT_ZEXT %v, 8\n%f:_(s32) = G_FSQRT %h\n" + store("%f");
    assertThat(banks(LOAD + body)).contains("%v:fpr", "%h:fpr");
  }

  @Test
  void defOfOneArmDrawsTheSelectAndItsOtherArm() {
    String body =
        """
        %f:_(s32) = G_SITOFP %x(s64)
        %t:_(s1) = G_ICMP intpred(eq), %a(s32), %b
        %s:_(s32) = G_SELECT %t(s1), %f, %v
        """;
    assertThat(banks(LOAD + body + store("%s"))).contains("%v:fpr", "%s:fpr");
  }

  @Test
  void loopCarriesAFloatWithoutMoves() {
    String body =
        """
        bb.1:
        %sum:_(s32) = G_PHI %v(s32), %bb.0, %next(s32), %bb.1
        %next:_(s32) = G_FADD %sum, %sum
        %t:_(s1) = G_FCMP floatpred(olt), %next(s32), %sum
        G_BRCOND %t(s1), %bb.1
        bb.2:
        """;
    assertThat(banks(LOAD + body + store("%sum"))).contains("%v:fpr", "%sum:fpr");
  }

  @Test
  void convertedIntegerStaysInTheFloatBankUnlessItIsComputedOn() {
    String converted = "%i:_(s32) = G_FPTOSI %a(s32)\n";
    assertThat(banks(converted + store("%i"))).contains("%i:fpr");
    assertThat(banks(converted + "%r:_(s32) = G_ADD %i, %b")).contains("%i:gpr");
  }

  @Test
  void targetPhiWithoutABankGetsOne() {
    String body = "bb.1:\n%h:_(s32) = PHI %v(s32), %bb.0\n%f:_(s32) = G_FSQRT %h\n" + store("%f");
    assertThat(banks(LOAD + body)).contains("%v:fpr", "%h:fpr");
  }

  @Test
  void oneCopyServesEveryUseInABlock() {
    String body = "%f:_(s32) = G_FMUL %a, %a\n%g:_(s32) = G_FDIV %f, %a\n" + store("%g");
    assertThat(banks(body)).containsOnlyOnce("= COPY %a");
  }
}
