package dev.miracle.fuzz.generate;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Machine;

/**
 * What is worth generating for a machine, beyond what {@link Machine} says.
 *
 * @param vectorClass gives the weight of functions with vectors
 * @param hasShortVectors whether vectors of 64 bits have instructions of their own
 * @param hasMasks whether accesses can leave lanes out
 */
record TargetProfile(WeightedOutcome vectorClass, boolean hasShortVectors, boolean hasMasks) {
  static TargetProfile of(Machine machine) {
    return switch (Target.architectureOf(machine).vectorUnit()) {
      case NONE -> new TargetProfile(WeightedOutcome.CLASS_VECTOR_ON_OTHER_TARGETS, true, false);
      case NEON -> new TargetProfile(WeightedOutcome.CLASS_VECTOR_ON_NEON, true, false);
      case MVE -> new TargetProfile(WeightedOutcome.CLASS_VECTOR_ON_MVE, false, true);
    };
  }

  WeightedOutcome classOf(Domain domain) {
    return switch (domain) {
      case INTEGER -> WeightedOutcome.CLASS_INTEGER;
      case FLOAT -> WeightedOutcome.CLASS_FLOAT;
      case VECTOR -> vectorClass;
      case OTHER, INTRINSIC -> WeightedOutcome.CLASS_OTHER;
    };
  }
}
