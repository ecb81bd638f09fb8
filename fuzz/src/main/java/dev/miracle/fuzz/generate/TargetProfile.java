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
record TargetProfile(Alternative vectorClass, boolean hasShortVectors, boolean hasMasks) {
  static TargetProfile of(Machine machine) {
    return switch (Target.architectureOf(machine).vectorUnit()) {
      case NONE -> new TargetProfile(Alternative.CLASS_VECTOR_ON_OTHER_TARGETS, true, false);
      case NEON -> new TargetProfile(Alternative.CLASS_VECTOR_ON_NEON, true, false);
      case MVE -> new TargetProfile(Alternative.CLASS_VECTOR_ON_MVE, false, true);
    };
  }

  Alternative classOf(Domain domain) {
    return switch (domain) {
      case INTEGER -> Alternative.CLASS_INTEGER;
      case FLOAT -> Alternative.CLASS_FLOAT;
      case VECTOR -> vectorClass;
      case OTHER -> Alternative.CLASS_OTHER;
    };
  }
}
