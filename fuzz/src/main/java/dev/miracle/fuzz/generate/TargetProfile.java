package dev.miracle.fuzz.generate;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Machine;

/**
 * What is worth generating for a machine, beyond what {@link Machine} says.
 *
 * @param vectorWeight how often a function has vectors, where 50 goes to integers
 * @param hasShortVectors whether vectors of 64 bits have instructions of their own
 * @param hasMasks whether accesses can leave lanes out
 * @param call the opcode of a direct call
 * @param preserved LLVM's name for the registers that a callee keeps
 */
record TargetProfile(
    int vectorWeight, boolean hasShortVectors, boolean hasMasks, String call, String preserved) {
  static TargetProfile of(Machine machine) {
    return switch (machine.name()) {
      case "aarch64" -> new TargetProfile(30, true, false, "BL", "csr_aarch64_aapcs");
      case "mve", "mve-be" -> new TargetProfile(70, false, true, "tBL", "csr_aapcs");
      case "thumb2" -> new TargetProfile(6, true, false, "tBL", "csr_aapcs");
      default -> new TargetProfile(6, true, false, "BL", "csr_aapcs");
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
