package dev.miracle.selector.aarch64.codegen;

import static dev.miracle.selector.aarch64.isa.AArch64Opcode.*;

import dev.miracle.selector.aarch64.isa.AArch64Opcode;
import dev.miracle.selector.aarch64.isa.LogicalImmediate;
import dev.miracle.selector.aarch64.isa.Registers;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.PhysicalRegister;

/**
 * Builds a constant from the nearest one that a MOVZ, MOVN or ORR gives, and MOVKs for the rest.
 */
final class Constants {
  private static final int HALFWORD = 16;
  private static final long ONES = 0xFFFF;

  private Constants() {}

  static void load(Builder builder, PhysicalRegister to, long constant) {
    // Register 31 would mean SP in an ORR.
    if (to.role() == PhysicalRegister.Role.ZERO) {
      return;
    }
    long value = constant & allOnes(to.bits());
    // Writing a W register clears the top half, and more 32-bit patterns take one instruction.
    PhysicalRegister register = value >>> 32 == 0 ? AArch64RegisterFile.resized(to, 32) : to;
    int bits = register.bits();
    long zeroFilled = lowestHalfword(value);
    long oneFilled = ~lowestHalfword(~value & allOnes(bits)) & allOnes(bits);
    boolean inverted = distance(oneFilled, value) < distance(zeroFilled, value);
    long moved = inverted ? oneFilled : zeroFilled;
    long start = nearestPattern(value, bits, moved);
    if (start == moved) {
      moveWide(builder, register, inverted, inverted ? ~moved & allOnes(bits) : moved);
    } else {
      builder.insert(
          bits == 32 ? ORRWri : ORRXri,
          1,
          register,
          bits == 32 ? Registers.WZR : Registers.XZR,
          Immediate.of(LogicalImmediate.encode(start, bits)));
    }
    for (int shift = 0; shift < bits; shift += HALFWORD) {
      if (halfword(start ^ value, shift) != 0) {
        Immediate part = Immediate.of(halfword(value, shift));
        builder.insert(
            bits == 32 ? MOVKWi : MOVKXi, 1, register, register, part, Immediate.of(shift));
      }
    }
  }

  private static void moveWide(Builder builder, PhysicalRegister to, boolean inverted, long value) {
    AArch64Opcode plain = to.bits() == 32 ? MOVZWi : MOVZXi;
    AArch64Opcode inverting = to.bits() == 32 ? MOVNWi : MOVNXi;
    int shift = lowestShift(value);
    builder.insert(
        inverted ? inverting : plain, 1, to, Immediate.of(value >>> shift), Immediate.of(shift));
  }

  /** A logical immediate that is nearer to {@code value} than {@code rival}, else the rival. */
  private static long nearestPattern(long value, int bits, long rival) {
    int toBeat = distance(rival, value);
    if (toBeat > 0 && LogicalImmediate.isEncodable(value, bits)) {
      return value;
    }
    for (int changes = 1; changes < toBeat; changes++) {
      long pattern = patternWithin(value, changes, 0);
      if (pattern != 0) {
        return pattern;
      }
    }
    return rival;
  }

  /**
   * A 64-bit logical immediate made by changing halfwords from {@code firstShift} on, or 0. In such
   * a pattern a halfword can be all zeros, all ones, or the same as the one 32 bits away.
   */
  private static long patternWithin(long value, int changes, int firstShift) {
    if (changes == 0) {
      return LogicalImmediate.isEncodable(value, 64) ? value : 0;
    }
    for (int shift = firstShift; shift < 64; shift += HALFWORD) {
      long cleared = value & ~(ONES << shift);
      for (int choice = 0; choice < 3; choice++) {
        long filler = choice == 2 ? halfword(value, shift ^ 32) : choice * ONES;
        long pattern = patternWithin(cleared | filler << shift, changes - 1, shift + HALFWORD);
        if (pattern != 0) {
          return pattern;
        }
      }
    }
    return 0;
  }

  /** The number of halfwords that differ. */
  private static int distance(long one, long other) {
    int count = 0;
    for (long rest = one ^ other; rest != 0; rest >>>= HALFWORD) {
      count += (rest & ONES) == 0 ? 0 : 1;
    }
    return count;
  }

  /** The value with only its lowest non-zero halfword kept. */
  private static long lowestHalfword(long value) {
    return value & ONES << lowestShift(value);
  }

  private static int lowestShift(long value) {
    return Long.numberOfTrailingZeros(value) & 48;
  }

  private static long halfword(long value, int shift) {
    return value >>> shift & ONES;
  }

  private static long allOnes(int bits) {
    return -1L >>> 64 - bits;
  }
}
