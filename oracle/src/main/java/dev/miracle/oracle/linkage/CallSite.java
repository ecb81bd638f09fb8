package dev.miracle.oracle.linkage;

import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * What a stand-in has to know of a call that may reach it.
 *
 * @param results those that come back in registers
 * @param poppedBytes what the callee takes off the stack
 * @param clobbered the 64-bit halves of register units that the callee may change, two for each
 *     unit
 */
public record CallSite(
    List<Argument> arguments,
    List<Result> results,
    int stackBytes,
    int poppedBytes,
    int stackAlignment,
    BitSet clobbered,
    Set<Property> properties) {

  public enum Property {
    /** It writes no memory, so a compiler may drop, repeat and move it. */
    OPTIONAL,
    NEVER_RETURNS,
    /** Nothing promises that it returns. */
    MAY_NOT_RETURN,
    /** It may read and write all memory that another module can reach. */
    USES_MEMORY,
    /** It may use its caller's stack objects, which one marked {@code tail} may not. */
    USES_LOCALS,
    /** A pointer that it returns leads to an object of its own. */
    ALLOCATES,
    /** It keeps Z8 to Z23 and P4 to P15. */
    KEEPS_SCALABLE
  }

  /** What the callee may do with an argument. */
  public enum Use {
    READS,
    WRITES,
    RETURNS
  }

  /**
   * One argument.
   *
   * @param parts its value in the lowered function
   * @param resultBytes if it points at room for a result, the size of that; else 0
   */
  public record Argument(
      List<VirtualRegister> parts, List<Location> locations, Set<Use> uses, int resultBytes) {}

  /**
   * A whole register, or so many bytes of memory.
   *
   * @param stackOffset where the lowered function has put those among its arguments
   */
  public record Location(Place place, int bytes, int stackOffset) {}

  public enum Kind {
    INTEGER,
    FLOAT,
    POINTER
  }

  /**
   * A scalar, or as much of a vector as one register holds.
   *
   * @param least with {@code count}, the values that the declaration allows; a count of 0 allows
   *     all
   * @param alignment what a pointer has to be a multiple of
   */
  public record Result(
      Kind kind,
      int bits,
      int laneBits,
      List<Share> shares,
      long least,
      long count,
      long alignment) {}

  /** A register that holds a result's bits {@code from} on, extended to fill {@code bits}. */
  public record Share(PhysicalRegister register, int from, int bits, boolean isSigned) {}

  public boolean is(Property property) {
    return properties.contains(property);
  }
}
