package dev.miracle.selector.rules;

import static dev.miracle.selector.testing.Selection.withRules;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.selector.aarch64.AArch64Target;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.testing.Selection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleChecksTest {
  @Test
  void builtInRulesPassEveryCheck() {
    AArch64Target target = new AArch64Target();
    assertThat(RuleSet.load(target.vocabulary(), List.of(), target.ruleFiles()).rules())
        .isEqualTo(Selection.BUILT_IN.rules().rules());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          (rule r (G_ADD:s32 x y:s64) => (ADDWrr x y))                    | both s32 and s64
          (rule r (G_ADD:s64 x x) => (ADDWrr x x))                        | type error
          (rule r (G_ADD:s32 x x) => (ADDWri $wzr 1 0))                   | is not in gpr32sp
          (rule r (G_ADD:s32 x x) => (ADDWri x x 0))                      | expected a number
          (rule r (G_ADD:s32 x x) => (ADDWrr x 1))                        | must be a register
          (rule r (G_ADD:s32 x x) => (ADDWrr x))                          | takes 2 arguments
          (rule r (G_SDIV:s32 x (const n)) => (ADDWri x n 0))             | 'n' can be 4096
          (rule r (G_ADD:s32 x x) (when (+ 1 2)) => (CLSWr x))            | expected a condition
          (rule r (G_ADD:s32 x x) => (LDRWui x 0))                        | type error
          (combine r (G_SDIV x x) => (CLSWr x))                           | only make generic
          (combine r (G_ZEXT:s64 (G_BSWAP x:s32)) => x)                   | type error
          (rule r (G_ADD:s32 x x) => (ADDWrr x z))                        | unbound name 'z'
          (rule r (G_ADD:s32 x x) (when (has-one-use z)) => (CLSWr x))    | unbound name 'z'
          (rule r (G_ADD:s32 x x) (when (is-nice x)) => (CLSWr x))        | unknown function 'is-nice'
          (rule r (G_ADDD x x) => (CLSWr x))                              | unknown generic opcode
          (rule r (G_ADD:s32 x x) => (CLSW x))                            | unknown instruction 'CLSW'
          (rule r (G_ADD:i32 x x) => (CLSWr x))                           | unknown type 'i32'
          (rule r (requires sve9) (G_ADD x x) => (CLSWr x))               | unknown feature
          (rule r (for nothing) (G_ADD x x) => (CLSWr x))                 | unknown table
          (in-order add-imm nothing)                                      | unknown rule 'nothing'
          (in-order sub-imm add-imm)                                      | before itself
          (rule r (G_SDIV:s32 x x) (when (< 64 (bits s32))) => (CLSWr x)) | can never match
          (rule r (G_SDIV:s32 x (const n)) (when (< n 4) (< 9 n)) => (CLSWr x)) | can never match
          (rule r (G_ZEXT:s32 x:s64) => (sub_32 x))                       | can never match
          (combine r (G_ADD:v4s32 x y) => (G_SUB x y))                    | only on scalar
          (rule r (G_BSWAP:s32 (COPY x)) => (CLSWr x))                    | can never match
          (rule r (G_SDIV:s32 x (const 0x100000000)) => (CLSWr x))        | can never match
          (in-order divide (rule r (G_SDIV:s32 x y) => (RORVWr x y)))     | 'divide.G_SDIV.s32'
          (rule r (G_SDIV:s32 x y) => (CLSWr x))                          | ambiguous overlap
          (rule r (G_SUB:s32 (G_BSWAP x) y) => (CLSWr x))                 | ambiguous overlap
          (rule r (G_SHL:s32 x (const n)) (when (= n 7)) => (CLSWr x))    | ambiguous overlap
          (rule r (G_ADD x x) => (CLSWr x)                                | never closed
          (rule r (G_ADD x x))                                            | needs a pattern
          (rule r (G_ADD x x) => x) (rule r (G_SUB x x) => x)             | declared twice
          (fragment (f x) ((f x))) (rule r (G_BSWAP (f x)) => x)          | use itself
          (define (f x) (f (+ x x))) (rule r (G_BSWAP x) (when (f 1)) => x) | words and nest
          (ruel r)                                                        | unknown declaration
          """)
  void faultIsReportedWithItsPlace(String rule, String cause) {
    assertThatThrownBy(() -> withRules("; A comment.\n" + rule))
        .isInstanceOf(InputException.class)
        .hasMessageMatching("(test\\.rules:2|arithmetic\\.rules:\\d+):\\d+: .*")
        .hasMessageContaining(cause);
  }

  @Test
  void predicatesThatExcludeEachOtherDoNotOverlap() {
    assertThat(
            Selection.assembly(
                withRules(
                    """
                    (rule low (G_SDIV:s32 x (const n)) (when (< n 7)) => (CLZWr x))
                    (rule high (G_SDIV:s32 x (const n)) (when (<= 7 n)) => (CLSWr x))
                    """),
                "%k:_(s32) = G_CONSTANT i32 7\n%r:_(s32) = G_SDIV %a, %k"))
        .isEqualTo("cls w0, w0");
  }

  @Test
  void uncheckedRuleSkipsTheChecks() {
    assertThat(
            withRules("(rule r unchecked (G_ADD:s32 x y) => (ADDWri $wzr 5000 0))").rules().rules())
        .anyMatch(Rule::unchecked);
  }

  @Test
  void byteOrderMarkAndWindowsLineEndsChangeNothing() {
    assertThat(
            withRules("\uFEFF; x\r\n(rule r\r\n\t(G_SDIV:s32 x x) => (CLSWr x))\r\n")
                .rules()
                .rules())
        .anyMatch(rule -> rule.source().equals("test.rules:2"));
  }
}
