package dev.miracle.fuzz.generate;

import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.rules.RuleSet;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Makes a valid, terminating function from any bytes. They name a rule to aim at, set the mix of
 * types and opcodes, and then give one record of fixed size for each step. Safe for many threads.
 */
public final class Generator {
  /** No function has fewer instructions, unless it is an edited seed. */
  public static final int LEAST_INSTRUCTIONS = 20;

  private static final int EDITED_PERCENT = 50;
  private static final int LEAST_RANDOM_STEPS = 3;
  private static final int MOST_RANDOM_STEPS = 8;

  /** The longest input worth a fuzzer's while; longer ones only give slower functions. */
  public static final int USEFUL_BYTES = InputLayout.lengthOf(MOST_RANDOM_STEPS);

  private final GeneratorConfig config;
  private final OpcodeWeights weights;
  private final PatternLibrary models;
  private final List<MachineFunction> seeds;

  /** A generator that knows nothing of any rule. */
  public Generator(GeneratorConfig config) {
    this(config, null, SeedFunctions.NONE);
  }

  /** A generator that also takes after the patterns of {@code rules}, and after {@code seeds}. */
  public Generator(GeneratorConfig config, @Nullable RuleSet rules, SeedFunctions seeds) {
    this.config = config;
    models = new PatternLibrary(rules, seeds.pieces(), config.only());
    this.seeds = seeds.functions();
    weights = new OpcodeWeights(config);
  }

  public MachineFunction generate(byte[] bytes) {
    ByteChoices choices = new ByteChoices(bytes);
    List<PatternLibrary.Model> aim = models.ofAim(InputLayout.aimOf(bytes));
    FunctionProfile mix =
        new FunctionProfile(choices, weights, config, aim.isEmpty() ? null : aim.get(0));
    if (!seeds.isEmpty() && choices.percent(aim.isEmpty() ? EDITED_PERCENT : EDITED_PERCENT / 3)) {
      MachineFunction edited =
          new SeedMutator(choices, mix).of(seeds.get(choices.below(seeds.size())));
      if (edited != null) {
        return edited;
      }
    }
    FunctionDraft draft = new FunctionDraft(config.machine(), choices, mix);
    new StepGenerator(draft, models, aim).writeAll();
    return draft.function;
  }

  /** How many rules an input can aim at. */
  public int ruleCount() {
    return models.ruleCount();
  }

  public boolean canAimAt(int rule) {
    return !models.ofAim(rule).isEmpty();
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
