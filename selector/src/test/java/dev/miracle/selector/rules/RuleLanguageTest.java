package dev.miracle.selector.rules;

import static dev.miracle.selector.testing.Selection.assembly;
import static dev.miracle.selector.testing.Selection.withRules;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.aarch64.AArch64Target;
import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.testing.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each test adds a rule whose result, such as CLS, no built-in rule gives. */
class RuleLanguageTest {
  private static final String DIVIDE_BY_THREE =
      """
      %k:_(s32) = G_CONSTANT i32 3
      %s:_(s32) = G_SDIV %b, %k
      """;

  @Test
  void namedOperandsAreCopiedToTheResult() {
    Selector selector = withRules("(rule divide (G_UDIV:s32 x y) => (SDIVWr y x))");
    assertThat(assembly(selector, "%r:_(s32) = G_UDIV %a, %b")).isEqualTo("sdiv w0, w1, w0");
  }

  @Test
  void nameUsedTwiceMeansTheSameOperand() {
    Selector selector = withRules("(rule own (G_UDIV:s32 x x) => (CLSWr x))");
    assertThat(assembly(selector, "%r:_(s32) = G_UDIV %a, %a")).isEqualTo("cls w0, w0");
    assertThat(assembly(selector, "%r:_(s32) = G_UDIV %a, %b")).startsWith("udiv");
  }

  @Test
  void operandCalledRdIsNotTheResultsDef() {
    Selector selector = withRules("(rule divide (G_UDIV:s32 Rd Rn) => (SDIVWr Rd Rn))");
    assertThat(assembly(selector, "%r:_(s32) = G_UDIV %b, %c")).isEqualTo("sdiv w0, w1, w2");
  }

  @Test
  void rootsDefIsCheckedForTheBankOfItsClass() {
    Selector selector =
        withRules("(rule own (G_LOAD:s32 (G_PTRMASK base _) (mem 32)) => (LDRSui base 0))");
    String load = "%q:_(p0) = G_PTRMASK %p, %x\n%v:_(s32) = G_LOAD %q :: (load (s32))\n";
    assertThat(assembly(selector, load + "$s0 = COPY %v\nRET_ReallyLR implicit $s0"))
        .contains("ldr s0, [x5");
    assertThat(assembly(selector, load + "%r:_(s32) = COPY %v")).contains("ldr w0");
  }

  @Test
  void alternativesAtTheRootMayDifferInTheirOpcodeAlone() {
    Selector selector =
        withRules(
            """
            (fragment (quotient x y) ((G_UDIV x y)) ((G_SDIV x y)))
            (rule divide (quotient:s32 x y) => (CLSWr x))
            """);
    assertThat(assembly(selector, "%r:_(s32) = G_UDIV %a, %b")).isEqualTo("cls w0, w0");
    assertThat(assembly(selector, "%r:_(s32) = G_SDIV %a, %b")).isEqualTo("cls w0, w0");
  }

  @Test
  void eachAlternativeOfAFragmentHasItsOwnPredicate() {
    Selector selector =
        withRules(
            """
            (fragment (scaled x)
              ((G_SDIV x (const n)) (when (= n 3)))
              ((G_UDIV x (const n)) (when (= n 5))))
            (rule own (G_BSWAP:s32 (scaled n)) => (CLSWr n))
            """);
    String body =
        "%%k:_(s32) = G_CONSTANT i32 %d\n%%s:_(s32) = %s %%a, %%k\n%%r:_(s32) = G_BSWAP %%s";
    assertThat(assembly(selector, body.formatted(3, "G_SDIV"))).isEqualTo("cls w0, w0");
    assertThat(assembly(selector, body.formatted(5, "G_UDIV"))).isEqualTo("cls w0, w0");
    assertThat(assembly(selector, body.formatted(5, "G_SDIV"))).doesNotContain("cls");
    assertThat(assembly(selector, body.formatted(3, "G_UDIV"))).doesNotContain("cls");
  }

  @Test
  void commutativeOperandsAreTriedBothWays() {
    Selector selector =
        withRules(
            "(in-order (rule own (G_MUL:s32 (G_SDIV y (const 3)) x) => (RORVWr x y))"
                + " multiply-negated)");
    for (String operands : List.of("%s, %a", "%a, %s")) {
      assertThat(assembly(selector, DIVIDE_BY_THREE + "%r:_(s32) = G_MUL " + operands))
          .matches("ror w0, w0, w1");
    }
  }

  @Test
  void customPredicateRunsLastAndGetsOperandsInItsDeclaredOrder() {
    List<String> calls = new ArrayList<>();
    RuleFunction spy =
        RuleFunction.of(
            "spy",
            Kind.CONDITION,
            List.of(Kind.REGISTER, Kind.REGISTER, Kind.NUMBER),
            (context, leaf, nested, n) -> {
              Instruction definition = context.register(nested).definition();
              calls.add(context.register(leaf) + " " + definition.opcode().name() + " " + n);
              return 0;
            });
    String rule = "(combine own (G_MUL (as q (G_SDIV _ (const n))) x:s32) (when (spy x q n)) => x)";
    RuleSet rules =
        RuleSet.load(
            new Vocabulary(AArch64.MACHINE, List.of(spy), Map.of()),
            List.of(),
            List.of(new RuleFile("test.rules", rule)));
    MachineFunction function =
        Selection.function(
            DIVIDE_BY_THREE
                + """
                %written:_(s32) = G_MUL %s, %a
                %commuted:_(s32) = G_MUL %c, %s
                %opcode:_(s32) = G_MUL %a, %b
                %w:_(s64) = G_CONSTANT i64 3
                %t:_(s64) = G_SDIV %x, %w
                %type:_(s64) = G_MUL %t, %y
                """);
    Executor executor =
        new Executor(
            rules, Phase.PRE_LEGALIZER, new AArch64Target().classes(), function, RuleListener.NONE);
    function.blocks().get(0).forEach(executor::apply);
    assertThat(calls).containsExactly("%a G_SDIV 3", "%c G_SDIV 3");
  }

  @Test
  void resultMayHoldSeveralInstructionsAndComputedImmediates() {
    Selector selector =
        withRules(
            """
            (rule own (G_SDIV:s32 x (const n)) (when (< n 100))
              => (let t (CLSWr x)) (ADDWri (RBITWr t) (+ (* n 2) 1) 0))
            """);
    assertThat(assembly(selector, DIVIDE_BY_THREE + "%r:_(s32) = COPY %s"))
        .matches("cls (w\\d+), w1; rbit (w\\d+), \\1; add w0, \\2, #7.*");
  }

  @Test
  void featureConditionsDecideWhetherARuleExists() {
    String rule = "(rule own (requires %s) (G_UDIV:s32 x x) => (CLSWr x))";
    String body = "%r:_(s32) = G_UDIV %a, %a";
    assertThat(assembly(withRules(rule.formatted("fp")), body)).startsWith("cls");
    assertThat(assembly(withRules(rule.formatted("cssc")), body)).startsWith("udiv");
    assertThat(assembly(withRules(rule.formatted("(not cssc)")), body)).startsWith("cls");
  }

  @Test
  void loadIsNeverFoldedPastAStore() {
    String load = "%v:_(s32) = G_LOAD %p :: (load (s32))\n";
    String use = "%r:_(s64) = G_SEXT %v";
    assertThat(assembly(load + use)).startsWith("ldrsw x0");
    assertThat(assembly(load + "G_STORE %a, %p :: (store (s32))\n" + use))
        .matches("ldr w.*; str w.*; sxtw .*");
    assertThat(assembly(load.replace("(load", "(volatile load") + use)).startsWith("ldr w");
  }

  @Test
  void combinesUseTheSameLanguageAndCoverage() {
    Selector selector = withRules("(combine own (G_BSWAP (G_BSWAP x)) => x)");
    RuleCoverage coverage = new RuleCoverage(selector.rules());
    assertThat(
            assembly(
                selector.withListener(coverage), "%s:_(s32) = G_BSWAP %a\n%r:_(s32) = G_BSWAP %s"))
        .isEmpty();
    assertThat(coverage.firedCount()).isOne();
    assertThat(selector.rules().rules().get(coverage.firedId(0)).name()).isEqualTo("own");
  }

  @Test
  void oneRowCanBeReplacedOrSwitchedOff() {
    String divide = "%r:_(s32) = G_UDIV %a, %b";
    Selector selector = withRules("(rule divide.G_UDIV.s32 (G_UDIV:s32 x y) => (SDIVWr x y))");
    assertThat(assembly(selector, divide)).startsWith("sdiv");
    assertThat(assembly(selector, "%r:_(s64) = G_UDIV %x, %y")).startsWith("udiv");
    assertThatThrownBy(
            () -> assembly(selector.without(rule -> rule.name().startsWith("divide")), divide))
        .hasMessageContaining("cannot select G_UDIV");
  }

  @Test
  void rulesThatRewriteForEverEnd() {
    String divide = "%r:_(s32) = G_UDIV %a, %b";
    assertThat(assembly(withRules("(combine own (G_UDIV x y) => (G_UDIV x y))"), divide))
        .startsWith("udiv");
    Selector looping = withRules("(rule divide (G_UDIV x y) => (G_UDIV x y))");
    assertThatThrownBy(() -> Selection.after(looping, Stage.INSTRUCTION_SELECTION, divide))
        .isInstanceOf(Selector.Crash.class);
  }
}
