package dev.miracle.selector.aarch64.simd;

import dev.miracle.selector.aarch64.isa.Arrangement;
import dev.miracle.selector.aarch64.isa.FloatImmediate;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.VirtualRegister;
import org.jspecify.annotations.Nullable;

/**
 * A constant vector, of which some lanes may be left open. It is built by one move of an immediate
 * where that is possible, else from general registers, and never loaded from memory.
 */
final class VectorConstant {
  private static final Arrangement DOUBLEWORDS = new Arrangement(2, 64);

  /** LLVM's number for the shift that brings in ones. */
  private static final int MSL = 256;

  private final Arrangement shape;
  private final long[] values = new long[2];
  private final long[] stated = new long[2];

  VectorConstant(Arrangement shape) {
    this.shape = shape;
  }

  void set(int lane, long value) {
    int position = lane * shape.laneBits();
    long mask = ones(shape.laneBits()) << position;
    values[position / 64] |= value << position & mask;
    stated[position / 64] |= mask;
  }

  VirtualRegister build(SimdBuilder out) {
    if (agree(values[0], values[1], stated[0] & stated[1])) {
      return repeated(out, shape.bits(), values[0] | values[1], stated[0] | stated[1]);
    }
    VirtualRegister low = repeated(out, 64, values[0], stated[0]);
    return out.emit("INSvi64gpr", DOUBLEWORDS, low, Immediate.of(1), out.constant(64, values[1]));
  }

  private static boolean agree(long one, long other, long mask) {
    return ((one ^ other) & mask) == 0;
  }

  /** Fills {@code bits} with a doubleword whose open bits are chosen to make it repeat. */
  private static VirtualRegister repeated(SimdBuilder out, int bits, long value, long stated) {
    long unit = value;
    long known = stated;
    int period = 64;
    while (period > 8 && agree(unit, unit >>> period / 2, known & known >>> period / 2)) {
      period /= 2;
      unit = (unit | unit >>> period) & ones(period);
      known = (known | known >>> period) & ones(period);
    }
    long pattern = unit * Long.divideUnsigned(-1, ones(period));
    VirtualRegister result = byteMask(out, bits, pattern);
    for (int width = period; result == null && width <= 64; width *= 2) {
      result = immediate(out, Arrangement.filling(bits, width), pattern & ones(width));
    }
    if (result != null) {
      return result;
    }
    Arrangement words = Arrangement.filling(bits, Math.max(32, period));
    VirtualRegister general = out.constant(words.laneBits(), pattern);
    return words.lanes() == 1 ? general : out.emit("DUP{i}gpr", words, general);
  }

  private static @Nullable VirtualRegister byteMask(SimdBuilder out, int bits, long pattern) {
    long lowBits = pattern & 0x0101010101010101L;
    if (lowBits * 0xFF != pattern) {
      return null;
    }
    // The product gathers the low bit of each byte in its top byte.
    Immediate mask = Immediate.of(lowBits * 0x0102040810204080L >>> 56);
    return out.emit(bits == 64 ? "MOVID" : "MOVIv2d_ns", DOUBLEWORDS, mask);
  }

  private static @Nullable VirtualRegister immediate(
      SimdBuilder out, Arrangement shape, long lane) {
    int width = shape.laneBits();
    if (width == 8) {
      return out.emit("MOVI{asm}_ns", shape, Immediate.of(lane));
    }
    int asFloat = width == 16 ? FloatImmediate.NONE : FloatImmediate.encode(lane, width);
    if (asFloat != FloatImmediate.NONE) {
      return out.emit(shape.lanes() == 1 ? "FMOVDi" : "FMOV{f}_ns", shape, Immediate.of(asFloat));
    }
    if (width == 64) {
      return null;
    }
    VirtualRegister plain = shiftedByte(out, "MOVI", shape, lane);
    return plain != null ? plain : shiftedByte(out, "MVNI", shape, ~lane & ones(width));
  }

  private static @Nullable VirtualRegister shiftedByte(
      SimdBuilder out, String stem, Arrangement shape, long lane) {
    for (int shift = 0; shift < shape.laneBits(); shift += 8) {
      long part = lane >>> shift & 0xFF;
      if (lane == part << shift) {
        return out.emit(stem + "{i}", shape, Immediate.of(part), Immediate.of(shift));
      }
      boolean bringsInOnes = shape.laneBits() == 32 && (shift == 8 || shift == 16);
      if (bringsInOnes && lane == (part << shift | ones(shift))) {
        return out.emit(stem + "{asm}_msl", shape, Immediate.of(part), Immediate.of(MSL + shift));
      }
    }
    return null;
  }

  private static long ones(int count) {
    return -1L >>> 64 - count;
  }
}
