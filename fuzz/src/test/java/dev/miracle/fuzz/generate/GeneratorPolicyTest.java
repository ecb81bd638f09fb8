package dev.miracle.fuzz.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.miracle.fuzz.reduce.mir.FunctionViews;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MemoryAccess.Attribute;
import dev.miracle.selector.mir.verify.Verifier;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GeneratorPolicyTest {
  private static final GeneratorPolicy DEFAULT = GeneratorPolicy.DEFAULT;
  private static final GeneratorConfig CONFIG =
      GeneratorConfig.of(Target.named("aarch64").orElseThrow().machine());

  private static Stream<MachineFunction> functions(GeneratorPolicy policy, int count) {
    return LongStream.range(0, count).mapToObj(new Generator(CONFIG.with(policy))::generate);
  }

  private static long count(GeneratorPolicy policy, Predicate<Instruction> wanted) {
    return functions(policy, 300)
        .flatMap(function -> FunctionViews.instructions(function).stream())
        .filter(wanted)
        .count();
  }

  @Test
  void chanceDecidesHowOftenItsSubjectOccurs() {
    Predicate<Instruction> isVolatile =
        at -> at.accesses().stream().anyMatch(access -> access.has(Attribute.VOLATILE));
    long never = count(DEFAULT.with(Chance.VOLATILE_ACCESS, 0), isVolatile);
    long some = count(DEFAULT.with(Chance.VOLATILE_ACCESS, 20), isVolatile);
    long always = count(DEFAULT.with(Chance.VOLATILE_ACCESS, 100), isVolatile);

    assertThat(never).isZero();
    assertThat(some).isStrictlyBetween(never, always);
  }

  @Test
  void alternativeWithoutWeightIsNeverTaken() {
    GeneratorPolicy straight =
        DEFAULT.with(WeightedOutcome.STEP_BRANCH, 0).with(WeightedOutcome.STEP_LOOP, 0);
    Predicate<Instruction> joinsTwoWays =
        at -> at.isPhi() && at.block().function().jumpTables().isEmpty();

    assertThat(count(straight, joinsTwoWays)).isZero();
    assertThat(count(straight.with(WeightedOutcome.STEP_LOOP, 100), joinsTwoWays)).isPositive();
  }

  @Test
  void heavierGroupGivesMoreOfItsOpcodes() {
    Predicate<Instruction> rotates = at -> at.opcode() == GenericOpcode.G_ROTL;

    assertThat(count(DEFAULT.with(OpcodeGroup.ROTATES, 200), rotates))
        .isGreaterThan(count(DEFAULT.with(OpcodeGroup.ROTATES, 0), rotates));
  }

  @Test
  void evenlyBiasedFlipIsThePlainOne() {
    GeneratorPolicy even = DEFAULT.with(Chance.CONSTANT_DIVISOR, 50);
    ByteChoices biased = new ByteChoices(Generator.randomBytes(1), even);
    ByteChoices plain = new ByteChoices(Generator.randomBytes(1), even);
    for (int i = 0; i < 1000; i++) {
      assertThat(biased.flip(Chance.CONSTANT_DIVISOR)).isEqualTo(plain.flip());
    }
  }

  @Test
  void anyOneChanceAtEitherEndStillGivesValidFunctions() {
    for (Chance chance : Chance.values()) {
      for (int percent : new int[] {0, 100}) {
        assertThat(
                functions(DEFAULT.with(chance, percent), 25)
                    .flatMap(function -> Verifier.verify(function).stream()))
            .as("%s at %d", chance, percent)
            .isEmpty();
      }
    }
  }

  @Test
  void impossibleValuesAreRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> DEFAULT.with(Chance.LONG_PRODUCT, 101));
    assertThatIllegalArgumentException().isThrownBy(() -> DEFAULT.with(OpcodeGroup.SUMS, -1));
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                DEFAULT
                    .with(WeightedOutcome.STORED_ZERO, 0)
                    .with(WeightedOutcome.STORED_FLOAT_ARGUMENT, 0)
                    .with(WeightedOutcome.STORED_OPERAND, 0));
  }
}
