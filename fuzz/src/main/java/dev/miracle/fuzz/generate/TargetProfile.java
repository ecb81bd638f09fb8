package dev.miracle.fuzz.generate;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Machine;

/**
 * What is worth generating for a machine, beyond what {@link Machine} says.
 *
 * @param vectorWeight how often a function has vectors, where 50 goes to integers
 * @param hasShortVectors whether vectors of 64 bits have instructions of their own
 * @param hasMasks whether accesses can leave lanes out
 */
record TargetProfile(int vectorWeight, boolean hasShortVectors, boolean hasMasks) {
  static TargetProfile of(Machine machine) {
    return switch (Target.architectureOf(machine).vectorUnit()) {
      case NONE -> new TargetProfile(6, true, false);
      case NEON -> new TargetProfile(30, true, false);
      case MVE -> new TargetProfile(70, false, true);
    };
  }

  int weightOf(Domain domain) {
    return switch (domain) {
      case INTEGER -> 50;
      case FLOAT -> 18;
      case VECTOR -> vectorWeight;
      case OTHER -> 8;
    };
  }
}
