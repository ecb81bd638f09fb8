package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;

import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.rules.RuleSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Makes a valid, terminating function from any bytes. They name a rule to aim at, set the types and
 * opcodes, and then give one record of fixed size for each step. Safe for many threads.
 */
public final class Generator {
  /** No function has fewer instructions, unless it is an edited seed. */
  public static final int LEAST_INSTRUCTIONS = 20;

  private static final int LEAST_RANDOM_STEPS = 3;
  private static final int MOST_RANDOM_STEPS = 8;

  /** The longest input worth a fuzzer's while; longer ones only give slower functions. */
  public static final int USEFUL_BYTES = InputLayout.lengthOf(MOST_RANDOM_STEPS);

  private final GeneratorConfig config;
  private final OpcodeWeights weights;
  private final PatternLibrary patterns;
  private final List<SeedFunctions.Seed> seeds;

  /** A generator that knows nothing of any rule. */
  public Generator(GeneratorConfig config) {
    this(config, null, SeedFunctions.NONE);
  }

  /** A generator that also imitates the patterns of {@code rules}, and {@code seeds}. */
  public Generator(GeneratorConfig config, @Nullable RuleSet rules, SeedFunctions seeds) {
    this.config = config;
    patterns = new PatternLibrary(rules, seeds.pieces(), config.only());
    this.seeds = seeds.functions();
    weights = new OpcodeWeights(config);
  }

  /** A function, and the file of the seed that it is an edit of, if it is one. */
  public record Traced(MachineFunction function, @Nullable String seed) {}

  public MachineFunction generate(byte[] bytes) {
    return generateTraced(bytes).function();
  }

  public Traced generateTraced(byte[] bytes) {
    ByteChoices choices = new ByteChoices(bytes, config.policy());
    List<PatternLibrary.ExpressionPattern> aim = patterns.ofAim(InputLayout.aimOf(bytes));
    FunctionProfile profile =
        new FunctionProfile(choices, weights, config, aim.isEmpty() ? null : aim.get(0));
    if (!seeds.isEmpty() && choices.chance(aim.isEmpty() ? EDITED_SEED : EDITED_SEED_DESPITE_AIM)) {
      SeedFunctions.Seed seed = seeds.get(choices.below(seeds.size()));
      MachineFunction edited = new SeedMutator(choices, profile).of(seed.function());
      if (edited != null) {
        return new Traced(edited, seed.path());
      }
    }
    FunctionWriter writer = new FunctionWriter(config.machine(), choices, profile);
    new StepGenerator(writer, patterns, aim).writeAll();
    return new Traced(writer.function, null);
  }

  /** Empty where the edits spoil the function. */
  public Optional<MachineFunction> edit(byte[] bytes, MachineFunction original) {
    ByteChoices choices = new ByteChoices(bytes, config.policy());
    FunctionProfile profile = new FunctionProfile(choices, weights, config, null);
    return Optional.ofNullable(new SeedMutator(choices, profile).of(original));
  }

  /** How many rules an input can aim at. */
  public int ruleCount() {
    return patterns.ruleCount();
  }

  public boolean canAimAt(int rule) {
    return !patterns.ofAim(rule).isEmpty();
  }

  /** The function of {@link #randomBytes}. */
  public MachineFunction generate(long seed) {
    return generate(randomBytes(seed));
  }

  /** An input of typical length. Neighbouring seeds give unrelated bytes. */
  public static byte[] randomBytes(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    byte[] bytes =
        new byte[InputLayout.lengthOf(random.nextInt(LEAST_RANDOM_STEPS, MOST_RANDOM_STEPS + 1))];
    random.nextBytes(bytes);
    return bytes;
  }
}
