package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.FunctionFeatures;
import dev.miracle.fuzz.generate.InputLayout;
import dev.miracle.fuzz.generate.InstructionFeatures;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.generate.ir.IrFeatures;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.mir.MachineFunction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Stands in for coverage where a backend gives none. It prefers functions with the {@link
 * InstructionFeatures} that have been compiled least, and breeds from those that it preferred, so
 * that rare types and opcodes come up far more often than by chance.
 */
public final class NoveltyScheduler implements Scheduler {
  private static final int MOST_PARENTS = 1024;
  private static final int BRED_PERCENT = 35;
  private static final int EXOTIC_PERCENT = 75;

  /** A pair of opcodes starts as if it had been seen this often, and any other facet once. */
  private static final int PAIR_HANDICAP = 8;

  // How many sightings a verdict counts for. To meet a failure again teaches nothing, and is dear.
  private static final int REFUSAL_WEIGHT = 3;
  private static final int MISCOMPILE_WEIGHT = 20;
  private static final int LOST_BATCH_WEIGHT = 100;

  /** What a function costs to compile before its first instruction, in instructions. */
  private static final int OVERHEAD = 30;

  /** Such a backend costs as much as generating thirty functions, so the best of these is sent. */
  private static final int CANDIDATES = 6;

  /** IR costs more to generate, and is more varied to begin with. */
  private static final int IR_CANDIDATES = 2;

  private record Candidate(DrawnFunction drawn, double novelty) {}

  private final SourceLanguage language;

  private final SplittableRandom random;
  private final float[] sightings =
      new float[Math.max(InstructionFeatures.COUNT, FunctionFeatures.COUNT)];
  private final List<byte[]> parents = new ArrayList<>();
  private long adopted;

  public NoveltyScheduler(SourceLanguage language, long seed) {
    this.language = language;
    random = new SplittableRandom(seed);
  }

  /** Filtering costs as much as generating, so it stops at the first candidate that passes. */
  @Override
  public Optional<DrawnFunction> next(FunctionSource source) {
    List<Candidate> candidates = new ArrayList<>();
    for (int i = 0; i < (language == SourceLanguage.IR ? IR_CANDIDATES : CANDIDATES); i++) {
      DrawnFunction drawn = source.generate(candidate(), DrawnFunction.Origin.NOVELTY);
      candidates.add(new Candidate(drawn, novelty(drawn.generated())));
    }
    candidates.sort(Comparator.comparingDouble(Candidate::novelty).reversed());
    Optional<DrawnFunction> best = Optional.empty();
    for (int i = 0; i < candidates.size() && best.isEmpty(); i++) {
      best = source.sift(candidates.get(i).drawn());
    }
    return best;
  }

  private boolean isOwn(DrawnFunction drawn) {
    return drawn.generated().language() == language;
  }

  @Override
  public void see(DrawnFunction drawn) {
    if (isOwn(drawn)) {
      see(drawn.generated());
    }
  }

  @Override
  public void learnVerdict(DrawnFunction drawn, Verdict verdict) {
    if (drawn.origin() == DrawnFunction.Origin.NOVELTY && isOwn(drawn)) {
      learn(drawn.bytes(), drawn.generated(), verdict);
    }
  }

  /** An input that is worth a look. */
  public byte[] candidate() {
    if (parents.isEmpty() || random.nextInt(100) >= BRED_PERCENT) {
      int aim = random.nextInt(100) < EXOTIC_PERCENT ? InputLayout.EXOTIC : InputLayout.NO_AIM;
      byte[] bytes = InputLayout.fresh(aim, random);
      return language == SourceLanguage.IR ? InputLayout.forIr(bytes, 0) : bytes;
    }
    return InputLayout.varied(parents.get(random.nextInt(parents.size())), false, random);
  }

  /** How much of the function is new, for what it costs to compile. */
  public double novelty(GeneratedFunction generated) {
    IrFeatures ir = generated.ir();
    double sum = 0;
    for (int facet : facets(generated)) {
      sum +=
          1
              / (sightings[facet]
                  + (ir == null && InstructionFeatures.isPair(facet) ? PAIR_HANDICAP : 1));
    }
    return sum
        / (ir == null ? cost(generated.program().function()) : OVERHEAD + ir.operations().size());
  }

  private static int[] facets(GeneratedFunction generated) {
    return generated.ir() == null
        ? InstructionFeatures.of(generated.program().function())
        : generated.features().stream().toArray();
  }

  /** A wide value is split into words, each with instructions of its own. */
  private static long cost(MachineFunction function) {
    long cost = (long) OVERHEAD + function.instructionCount();
    for (int id = 0; id < function.registerCount(); id++) {
      cost += function.register(id).bits() / 128 * 4L;
    }
    return cost;
  }

  /** Takes note of a function on its way to the backend. */
  public void see(GeneratedFunction function) {
    count(function, 1);
  }

  /** Takes note of what became of a function that was chosen for its novelty. */
  public void learn(byte[] bytes, GeneratedFunction function, Verdict verdict) {
    switch (verdict.kind()) {
      case PASS -> adopt(bytes);
      case UNSUPPORTED -> count(function, REFUSAL_WEIGHT);
      case MISCOMPILE -> count(function, MISCOMPILE_WEIGHT);
      case CRASH, HANG -> count(function, LOST_BATCH_WEIGHT);
      default -> {}
    }
  }

  private void adopt(byte[] bytes) {
    if (parents.size() < MOST_PARENTS) {
      parents.add(bytes);
    } else {
      parents.set((int) (adopted++ % MOST_PARENTS), bytes);
    }
  }

  private void count(GeneratedFunction function, int weight) {
    for (int facet : facets(function)) {
      sightings[facet] += weight;
    }
  }
}
