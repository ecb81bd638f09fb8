package dev.miracle.selector.aarch64.select;

import static dev.miracle.selector.testing.Selection.BUILT_IN;
import static dev.miracle.selector.testing.Selection.after;
import static dev.miracle.selector.testing.Selection.assembly;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.Stage;
import dev.miracle.selector.mir.text.MirPrinter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest {
  private static String mir(Stage last, String body) {
    return MirPrinter.print(after(BUILT_IN, last, body));
  }

  private static String selected(String body) {
    return mir(Stage.INSTRUCTION_SELECTION, body);
  }

  private static String withConstant(String opcode, int bits, long constant) {
    return "%%k:_(s%2$d) = G_CONSTANT i%2$d %3$d\n%%r:_(s%2$d) = %1$s %4$s, %%k"
        .formatted(opcode, bits, constant, bits == 32 ? "%a" : "%x");
  }

  private static String mnemonics(String body) {
    return assembly(body).replaceAll("(\\w+) [^;]*;?", "$1");
  }

  @ParameterizedTest
  @CsvSource({"32, W, a", "64, X, x"})
  void everyShiftInRangeIsOneBitfieldMove(int bits, String letter, String value) {
    String move = "BFM" + letter + "ri %%" + value + ", %d, %d\n";
    for (int n = 0; n < bits; n++) {
      assertThat(selected(withConstant("G_SHL", bits, n)))
          .contains("U" + move.formatted((bits - n) % bits, bits - 1 - n))
          .doesNotContain("MOVi");
      assertThat(selected(withConstant("G_LSHR", bits, n)))
          .contains("U" + move.formatted(n, bits - 1));
      assertThat(selected(withConstant("G_ASHR", bits, n)))
          .contains("S" + move.formatted(n, bits - 1));
    }
  }

  @ParameterizedTest
  @CsvSource({"32, 32", "32, -8", "64, 64", "64, -8", "64, 4294967297"})
  void shiftOutOfRangeNeverMatchesTheImmediateForm(int bits, long amount) {
    assertThat(selected(withConstant("G_SHL", bits, amount)))
        .contains("LSLV")
        .doesNotContain("BFM");
  }

  @Test
  void wideVariableAmountIsNarrowedByASubregisterCopy() {
    assertThat(selected("%r:_(s32) = G_LSHR %a, %x(s64)")).contains("COPY %x.sub_32", "LSRVWr");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          G_ADD | 4095     | ADDXri %x, 4095, 0
          G_ADD | 4096     | ADDXri %x, 1, 12
          G_ADD | 16773120 | ADDXri %x, 4095, 12
          G_ADD | -7       | SUBXri %x, 7, 0
          G_SUB | 8192     | SUBXri %x, 2, 12
          G_ADD | 4097     | ADDXrr
          G_ADD | 16777216 | ADDXrr
          G_AND | 65280    | ANDXri
          G_AND | 65281    | ANDXrr
          """)
  void immediateIsFoldedOnlyWhereItFits(String opcode, long constant, String expected) {
    assertThat(selected(withConstant(opcode, 64, constant))).contains(expected);
  }

  @ParameterizedTest
  @CsvSource({"8, STRBBui $wzr", "16, STRHHui $wzr", "32, STRWui $wzr", "64, STRXui $xzr"})
  void storedZeroIsTheZeroRegister(int bits, String expected) {
    String body =
        "%%z:_(s%1$d) = G_CONSTANT i%1$d 0\nG_STORE %%z, %%p :: (store (s%1$d))".formatted(bits);
    assertThat(selected(body)).contains(expected);
    assertThat(assembly(body)).doesNotContain("mov", ";");
  }

  @Test
  void zeroGetsARealRegisterWhereThirtyOneMeansSp() {
    assertThat(
            selected(
                """
                %z:_(s32) = G_CONSTANT i32 0
                %k:_(s32) = G_CONSTANT i32 5
                %r:_(s32), %o:_(s1) = G_SSUBO %z, %k
                %w:_(s32) = G_ZEXT %o
                G_STORE %w, %p :: (store (s32))
                """))
        .contains("COPY $wzr", "SUBSWri %z, 5");
  }

  @Test
  void zeroExtendedArgumentIsComparedWithoutAMask() {
    String body =
        """
        %h:_(s32) = G_ASSERT_ZEXT %a, 8
        %t:_(s8) = G_TRUNC %h
        %k:_(s8) = G_CONSTANT i8 -20
        %q:_(s1) = G_ICMP intpred(ult), %t, %k
        %r:_(s32) = G_ZEXT %q
        """;
    assertThat(mnemonics(body)).isEqualTo("cmp cset");
    assertThat(mnemonics(body.replace("G_ASSERT_ZEXT %a, 8", "COPY %a"))).isEqualTo("and cmp cset");
    assertThat(mir(Stage.LEGALIZER, body)).contains("G_ASSERT_ZEXT");
  }

  @Test
  void matchingLooksThroughHintsWhichSelectToNothing() {
    assertThat(
            mnemonics(
                """
                %m:_(s32) = G_MUL %a, %b
                %h:_(s32) = G_ASSERT_SEXT %m, 16
                %r:_(s32) = G_ADD %c, %h
                """))
        .isEqualTo("madd");
  }

  @Test
  void hintDoesNotSwayBankSelection() {
    assertThat(
            mir(
                Stage.BANK_SELECTION,
                """
                %v:_(s32) = G_LOAD %p :: (load (s32))
                %h:_(s32) = G_ASSERT_ZEXT %v, 16
                $s0 = COPY %h
                """))
        .contains("%v:fpr(s32)", "%h:fpr(s32)");
  }

  @Test
  void carryStaysInTheFlags() {
    assertThat(
            mnemonics(
                """
                %u:_(s128) = G_MERGE_VALUES %x, %y
                %v:_(s128) = G_MERGE_VALUES %y, %x
                %s:_(s128) = G_SUB %u, %v
                %low:_(s64), %r:_(s64) = G_UNMERGE_VALUES %s
                """))
        .matches("(subs|cmp) sbcs");
  }

  @Test
  void addressWithAnExtendedScaledIndexIsOneLoad() {
    assertThat(
            assembly(
                """
                %i:_(s64) = G_SEXT %b
                %k:_(s64) = G_CONSTANT i64 8
                %o:_(s64) = G_MUL %i, %k
                %q:_(p0) = G_PTR_ADD %p, %o
                %r:_(s64) = G_LOAD %q :: (load (s64))
                """))
        .isEqualTo("ldr x0, [x5, w1, sxtw #3]");
  }
}
