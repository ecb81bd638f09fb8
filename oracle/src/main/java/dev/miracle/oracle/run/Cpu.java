package dev.miracle.oracle.run;

import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.arch.Guest;
import java.util.List;

/**
 * A processor for QEMU to emulate.
 *
 * @param qemuArguments what stands between the QEMU program and the guest's path
 */
public record Cpu(Target target, List<String> qemuArguments) {

  /** One that has next to nothing beyond the target's own instructions. */
  public static Cpu of(Target target) {
    return withVectorLength(target, target.guest().plainCpu(), target.vectorBits());
  }

  /** One with all that QEMU emulates for the target, and vectors of at least this length. */
  public static Cpu widest(Target target, int leastVectorBits) {
    return withVectorLength(
        target, target.guest().widestCpu(), Math.max(target.vectorBits(), leastVectorBits));
  }

  private static Cpu withVectorLength(Target target, List<String> arguments, int vectorBits) {
    String bytes = Integer.toString(vectorBits / Byte.SIZE);
    return new Cpu(
        target, arguments.stream().map(word -> word.replace(Guest.VECTOR_BYTES, bytes)).toList());
  }
}
