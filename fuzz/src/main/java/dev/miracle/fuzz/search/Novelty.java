package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.FunctionFeatures;
import dev.miracle.fuzz.generate.InstructionFeatures;
import dev.miracle.fuzz.generate.ir.IrFeatures;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.mir.MachineFunction;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Knows how often each facet of a function has been compiled: its opcodes with their types,
 * operands and flags. Functions with rare facets fail, and reach new code, far more often.
 */
final class Novelty {
  /** A pair of opcodes starts as if it had been seen this often, and any other facet once. */
  private static final int PAIR_HANDICAP = 8;

  // How many sightings a verdict counts for. To meet a failure again teaches nothing, and is dear.
  private static final int REFUSAL_WEIGHT = 3;
  private static final int MISCOMPILE_WEIGHT = 20;
  private static final int LOST_BATCH_WEIGHT = 100;

  /** What a function costs to compile before its first instruction, in instructions. */
  private static final int OVERHEAD = 30;

  private record Candidate(DrawnFunction drawn, double novelty) {}

  private final float[] sightingsInMir = new float[InstructionFeatures.COUNT];
  private final float[] sightingsInIr = new float[FunctionFeatures.COUNT];

  private final boolean countsMir;

  private Novelty(boolean countsMir) {
    this.countsMir = countsMir;
  }

  static Novelty inBothLanguages() {
    return new Novelty(true);
  }

  /** For a search that has no use for the facets of MIR, which take time to find. */
  static Novelty inIr() {
    return new Novelty(false);
  }

  /** The most novel comes first. */
  List<DrawnFunction> ranked(Stream<DrawnFunction> functions) {
    return functions
        .map(drawn -> new Candidate(drawn, of(drawn.generated())))
        .sorted(Comparator.comparingDouble(Candidate::novelty).reversed())
        .map(Candidate::drawn)
        .toList();
  }

  /** How much of the function is new, for what it costs to compile. */
  double of(GeneratedFunction generated) {
    IrFeatures ir = generated.ir();
    float[] sightings = sightings(generated);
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

  /** Takes note of a function on its way to the backend. */
  void see(GeneratedFunction function) {
    count(function, 1);
  }

  void learn(GeneratedFunction function, Verdict verdict) {
    switch (verdict.kind()) {
      case UNSUPPORTED -> count(function, REFUSAL_WEIGHT);
      case MISCOMPILE -> count(function, MISCOMPILE_WEIGHT);
      case CRASH, HANG -> count(function, LOST_BATCH_WEIGHT);
      default -> {}
    }
  }

  private void count(GeneratedFunction function, int weight) {
    if (function.ir() == null && !countsMir) {
      return;
    }
    float[] sightings = sightings(function);
    for (int facet : facets(function)) {
      sightings[facet] += weight;
    }
  }

  private float[] sightings(GeneratedFunction generated) {
    return generated.ir() == null ? sightingsInMir : sightingsInIr;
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
}
