package dev.miracle.fuzz.generator;

import dev.miracle.selector.mir.MachineFunction;
import java.util.SplittableRandom;

/**
 * Makes a valid, terminating function from any bytes. They are a short header, which sets the mix
 * of types and opcodes, and then one record of fixed size for each step. Safe for many threads.
 */
public final class Generator {
  /** No function has fewer instructions. */
  public static final int LEAST_INSTRUCTIONS = 20;

  private static final int LEAST_RANDOM_STEPS = 3;
  private static final int MOST_RANDOM_STEPS = 8;

  /** The longest input worth a fuzzer's while; longer ones only give slower functions. */
  public static final int USEFUL_BYTES = Choices.lengthOf(MOST_RANDOM_STEPS);

  private final GeneratorConfig config;
  private final OpcodeWeights weights;

  public Generator(GeneratorConfig config) {
    this.config = config;
    weights = new OpcodeWeights(config);
  }

  public MachineFunction generate(byte[] bytes) {
    Choices choices = new Choices(bytes);
    Mix mix = new Mix(choices, weights, config);
    Draft draft = new Draft(config.machine(), choices, mix);
    new Steps(draft).writeAll();
    return draft.function;
  }

  /** The function of {@link #randomBytes}. */
  public MachineFunction generate(long seed) {
    return generate(randomBytes(seed));
  }

  /** An input of typical length. Neighbouring seeds give unrelated bytes. */
  public static byte[] randomBytes(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    byte[] bytes =
        new byte[Choices.lengthOf(random.nextInt(LEAST_RANDOM_STEPS, MOST_RANDOM_STEPS + 1))];
    random.nextBytes(bytes);
    return bytes;
  }
}
