package dev.miracle.fuzz.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.inputs.InputGenerator;
import dev.miracle.oracle.interpreter.InterpretedInput;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.selector.Selector;
import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.DeadCode;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.text.MirFile;
import dev.miracle.selector.mir.text.MirParser;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.mir.verify.Verifier;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class GeneratorTest {
  /** Three nested loops of four trips. */
  private static final int MOST_REPEATS = 64;

  private static final GeneratorConfig CONFIG = GeneratorConfig.of(AArch64.MACHINE);
  private static final Generator GENERATOR = new Generator(CONFIG);

  @Property(tries = 200, seed = "1")
  void anyBytesGiveAValidFunctionThatTerminates(@ForAll @Size(max = 300) byte[] bytes) {
    MachineFunction function = GENERATOR.generate(bytes);
    assertThat(Verifier.verify(function)).isEmpty();
    assertThat(function.instructionCount()).isGreaterThanOrEqualTo(Generator.LEAST_INSTRUCTIONS);
    Interpreter interpreter = Interpreter.of(function);
    for (InterpretedInput trial : InputGenerator.trials(interpreter)) {
      assertThat(interpreter.trace(trial.input()).steps())
          .hasSizeLessThanOrEqualTo(MOST_REPEATS * function.instructionCount());
    }
  }

  @Property(tries = 200, seed = "2")
  void parsingWhatWasPrintedChangesNothing(@ForAll long seed) {
    String text = MirPrinter.print(GENERATOR.generate(seed));
    MirFile.Parsed parsed =
        (MirFile.Parsed) MirParser.parse("f.mir", text, AArch64.MACHINE).entries().get(0);
    assertThat(MirPrinter.print(parsed.function())).isEqualTo(text);
  }

  @Property(tries = 100, seed = "3")
  void theSameBytesGiveTheSameFunction(@ForAll long seed) {
    assertThat(MirPrinter.print(new Generator(CONFIG).generate(seed)))
        .isEqualTo(MirPrinter.print(GENERATOR.generate(seed)));
  }

  @Test
  void onlyPlainShiftsGetAmountsThatCannotHoldTheWidth() {
    Generator afterRules =
        new Generator(CONFIG, Selector.of(AArch64.MACHINE, List.of()).rules(), SeedFunctions.NONE);
    Set<Form> shifts = Set.of(Form.SHIFT, Form.FUNNEL_SHIFT);
    assertThat(
            LongStream.range(0, 6000)
                .mapToObj(afterRules::generate)
                .flatMap(function -> instructions(function))
                .filter(at -> at.opcode() instanceof GenericOpcode op && shifts.contains(op.form()))
                .filter(at -> !at.type(0).isVector())
                .filter(
                    at -> Math.pow(2, at.type(at.explicitCount() - 1).bits()) < at.type(0).bits())
                .map(at -> at.opcode().name())
                .distinct())
        .isNotEmpty()
        .isSubsetOf("G_SHL", "G_LSHR", "G_ASHR");
  }

  @Test
  void changingOneByteKeepsMostInstructions() {
    SplittableRandom random = new SplittableRandom(4);
    double edited = 0;
    double unrelated = 0;
    int rounds = 500;
    for (int round = 0; round < rounds; round++) {
      byte[] bytes = new byte[Generator.USEFUL_BYTES];
      random.nextBytes(bytes);
      MachineFunction before = GENERATOR.generate(bytes);
      bytes[random.nextInt(bytes.length)] ^= (byte) random.nextInt(1, 256);
      edited += shareKept(before, GENERATOR.generate(bytes));
      random.nextBytes(bytes);
      unrelated += shareKept(before, GENERATOR.generate(bytes));
    }
    assertThat(edited / rounds).isGreaterThan(0.5);
    assertThat(unrelated / rounds).isLessThan(0.5);
  }

  private static double shareKept(MachineFunction before, MachineFunction after) {
    List<String> lost = withoutRegisterNumbers(before);
    withoutRegisterNumbers(after).forEach(lost::remove);
    return 1 - (double) lost.size() / before.instructionCount();
  }

  private static List<String> withoutRegisterNumbers(MachineFunction function) {
    return new ArrayList<>(
        instructions(function).map(at -> MirPrinter.print(at).replaceAll("%\\d+", "%")).toList());
  }

  @Test
  void drawsEveryIntegerOpcodeFlagAndClassOfWidth() {
    Generator integers =
        new Generator(
            new GeneratorConfig(
                AArch64.MACHINE, Set.of(Domain.INTEGER), SupportedOperations.EVERYTHING));
    List<Instruction> all = functions(integers, 4000).flatMap(GeneratorTest::instructions).toList();
    Set<GenericOpcode> expected = EnumSet.allOf(GenericOpcode.class);
    expected.removeIf(opcode -> opcode.domain() != Domain.INTEGER || !opcode.is(Trait.GENERIC));
    // These two need a vector or a second address space.
    expected.removeAll(Set.of(GenericOpcode.G_BITCAST, GenericOpcode.G_ADDRSPACE_CAST));
    assertThat(all.stream().map(Instruction::opcode).distinct()).containsAll(expected);
    assertThat(all.stream().map(WidthClass::of).distinct()).hasSize(10);
    assertThat(all.stream().mapToInt(Instruction::flags).reduce(0, (a, b) -> a | b))
        .isEqualTo(
            expected.stream().mapToInt(GenericOpcode::poisonFlags).reduce(0, (a, b) -> a | b));
  }

  @Test
  void mostInputsGiveFullyDefinedOutputs() {
    List<InterpretedInput> trials =
        functions(GENERATOR, 500)
            .flatMap(function -> InputGenerator.trials(Interpreter.of(function)).stream())
            .toList();
    long defined =
        trials.stream()
            .filter(trial -> trial.outcome() instanceof Outcome.Returned it && it.isFullyDefined())
            .count();
    assertThat((double) defined / trials.size()).isStrictlyBetween(0.5, 1.0);
  }

  @Test
  void anInstructionReachesAnOutputUnlessItIsDead() {
    MachineFunction function = GENERATOR.generate(5);
    DeadCode.sweep(function);
    int live = function.instructionCount();
    new Builder(function.blocks().get(0))
        .before(instructions(function).findFirst().orElseThrow())
        .constant(Type.S32, 1);
    assertThat(FunctionFeatures.instructionsReachingOutput(function)).isEqualTo(live);
  }

  @Test
  void aSurveyKeepsWhatABackendRefusesOutOfItsFunctions() {
    Predicate<Instruction> refused =
        at ->
            at.opcode() == GenericOpcode.G_ABDS
                || at.has(Flag.SAMESIGN)
                || (at.opcode() == GenericOpcode.G_CTPOP && WidthClass.of(at) == WidthClass.S64);
    SupportSurvey.Result survey =
        SupportSurvey.of(
            CONFIG,
            samples -> {
              boolean[] accepted = new boolean[samples.size()];
              for (int i = 0; i < accepted.length; i++) {
                assertThat(Verifier.verify(samples.get(i))).isEmpty();
                accepted[i] = instructions(samples.get(i)).noneMatch(refused);
              }
              return accepted;
            });
    assertThat(survey.leftOut())
        .containsEntry("G_ABDS", List.of(SupportSurvey.EVERY_WIDTH))
        .containsEntry("G_CTPOP", List.of("s64"))
        .containsKey("samesign")
        .doesNotContainKey("G_MUL");
    SupportedOperations supported = survey.supported();
    List<MachineFunction> admitted =
        functions(new Generator(CONFIG.with(supported)), 2000).filter(supported::admits).toList();
    assertThat(admitted).hasSizeGreaterThan(1900);
    List<Instruction> all = admitted.stream().flatMap(GeneratorTest::instructions).toList();
    assertThat(all.stream().filter(refused)).isEmpty();
    assertThat(all.stream().filter(at -> at.opcode() == GenericOpcode.G_CTPOP)).isNotEmpty();
  }

  private static Stream<MachineFunction> functions(Generator generator, int count) {
    return LongStream.range(0, count).mapToObj(generator::generate);
  }

  private static Stream<Instruction> instructions(MachineFunction function) {
    List<Instruction> all = new ArrayList<>();
    for (Block block : function.blocks()) {
      block.forEach(all::add);
    }
    return all.stream();
  }
}
