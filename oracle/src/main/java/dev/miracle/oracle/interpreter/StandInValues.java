package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.linkage.CallSite;
import dev.miracle.oracle.program.input.ScratchMemory;
import java.math.BigInteger;
import java.util.SplittableRandom;

/**
 * The values that one call of a stand-in makes up. They depend on its callee, its number among the
 * calls of that callee, and the known bits of its arguments.
 */
final class StandInValues {
  private static final int POINTER_ALIGNMENT = 16;

  private final SplittableRandom random;
  private final int pointerBytes;

  StandInValues(long seed, int pointerBytes) {
    random = new SplittableRandom(seed);
    this.pointerBytes = pointerBytes;
  }

  /** Takes in what is known of a value. All stack addresses count as one. */
  static long mix(long seed, Value value) {
    long mixed = seed;
    for (Lane lane : value.lanes()) {
      String symbol = KnownContents.symbolOf(lane);
      if (symbol != null) {
        mixed = mix(mix(mixed, symbol.hashCode()), lane.offset());
      } else {
        BigInteger bits =
            lane.origin() instanceof MemoryObject ? BigInteger.ONE.negate() : lane.bits().ones();
        for (int at = 0; at < lane.width(); at += Long.SIZE) {
          mixed = mix(mixed, bits.shiftRight(at).longValue());
        }
      }
    }
    return mixed;
  }

  static long mix(long seed, long number) {
    return new SplittableRandom(seed ^ new SplittableRandom(number).nextLong()).nextLong();
  }

  BigInteger result(CallSite.Result result) {
    BigInteger value = BigInteger.ZERO;
    int width = Math.min(result.laneBits(), Long.SIZE);
    for (int at = 0; at < result.bits(); at += width) {
      value =
          value.or(
              BigInteger.valueOf(lane(result, width))
                  .and(PartlyKnownBits.mask(width))
                  .shiftLeft(at));
    }
    return value;
  }

  private long lane(CallSite.Result result, int width) {
    if (result.kind() == CallSite.Kind.POINTER) {
      return pointer(result.alignment());
    } else if (result.count() != 0) {
      return result.least() + Long.remainderUnsigned(number(), result.count());
    } else if (result.kind() == CallSite.Kind.FLOAT
        && (width == Float.SIZE || width == Double.SIZE)) {
      double plain = random.nextInt(-64, 64) / 8.0;
      return width == Float.SIZE
          ? Float.floatToRawIntBits((float) plain)
          : Double.doubleToRawLongBits(plain);
    }
    return number();
  }

  /** As wide as a pointer, for memory whose type is not known. */
  long word() {
    return random.nextInt(3) == 0 ? pointer(1) : number();
  }

  int pointerBytes() {
    return pointerBytes;
  }

  /** Small ones are frequent, so that branches on them go both ways. */
  private long number() {
    return switch (random.nextInt(4)) {
      case 0 -> 0;
      case 1 -> random.nextInt(-1, 4);
      default -> random.nextLong();
    };
  }

  /** In the first half of {@code mem}, which leaves room behind it. */
  private long pointer(long alignment) {
    return ScratchMemory.ADDRESS
        + (random.nextInt(ScratchMemory.SIZE / 2) & -Math.max(alignment, POINTER_ALIGNMENT));
  }
}
