package dev.miracle.oracle.inputs;

import dev.miracle.oracle.interpreter.Operation;
import dev.miracle.oracle.interpreter.SlotInspector;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntConstant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Draws edge values, random values and the neighbours of a function's own constants. */
final class ValuePool {
  private static final int SMALL = 8;

  final FloatPatterns floats;
  private final SplittableRandom random;
  private final long[] constants;
  private int constantCount;
  private final List<FloatConstant> floatConstants = new ArrayList<>(0);

  /** Bit n is set if the function has values of n + 1 bits. */
  private long widths;

  ValuePool(SlotInspector probe, SplittableRandom random) {
    this.random = random;
    floats = new FloatPatterns(random);
    List<Operation> operations = probe.operations();
    constants = new long[operations.size()];
    for (Operation operation : operations) {
      if (operation.opcode() == GenericOpcode.G_CONSTANT) {
        constants[constantCount++] = operation.immediate();
      }
      if (operation.opcode() == GenericOpcode.G_FCONSTANT) {
        floatConstants.add((FloatConstant) operation.attribute());
      }
      if (operation.defCount() > 0) {
        widths |= 1L << (Math.min(probe.type(operation.def(0)).element().bits(), Long.SIZE) - 1);
      }
    }
  }

  static long mask(int width) {
    return width >= Long.SIZE ? -1 : (1L << width) - 1;
  }

  static long signed(long value, int width) {
    return width >= Long.SIZE ? value : value << -width >> -width;
  }

  /** A value whose low {@code width} bits are worth trying. */
  long any(int width) {
    return switch (random.nextInt(8)) {
      case 0, 1 -> edge(width);
      case 2 -> narrowEdge(width);
      case 3, 4 -> constantCount == 0 ? edge(width) : nearConstant();
      case 5 -> random.nextLong() >> random.nextInt(Long.SIZE);
      default -> random.nextLong();
    };
  }

  /** A value that most shifts, divisions and loops accept. */
  long small() {
    return random.nextInt(SMALL);
  }

  long edge(int width) {
    int bits = Math.min(width, Long.SIZE);
    long least = -1L << (bits - 1);
    return switch (random.nextInt(10)) {
      case 0 -> 0;
      case 1 -> 1;
      case 2, 3 -> -1;
      case 4, 5 -> least;
      case 6 -> ~least;
      case 7 -> least + nudge();
      case 8 -> random.nextInt(-SMALL, bits + 2);
      default -> (1L << random.nextInt(bits)) + nudge();
    };
  }

  /** -1, 0 or 1. */
  long nudge() {
    return random.nextInt(-1, 2);
  }

  long anyFloat(int width) {
    if (floatConstants.isEmpty() || random.nextInt(6) > 0) {
      return floats.any(width);
    }
    IntConstant near = floatConstants.get(random.nextInt(floatConstants.size())).pattern();
    long pattern = near.bigUnsigned().shiftRight(Math.max(0, near.bits() - Long.SIZE)).longValue();
    return FloatPatterns.convert(pattern, near.bits(), width) + nudge();
  }

  private long nearConstant() {
    long constant = constants[random.nextInt(constantCount)];
    return (random.nextInt(4) == 0 ? -constant : constant) + nudge();
  }

  /** An edge of a narrower type of the function, under zeros, its sign or noise. */
  private long narrowEdge(int width) {
    long choices = widths & mask(width - 1);
    if (choices == 0) {
      return edge(width);
    }
    for (int skipped = random.nextInt(Long.bitCount(choices)); skipped > 0; skipped--) {
      choices &= choices - 1;
    }
    int narrow = Long.numberOfTrailingZeros(choices) + 1;
    long edge = edge(narrow);
    return switch (random.nextInt(3)) {
      case 0 -> edge & mask(narrow);
      case 1 -> signed(edge, narrow);
      default -> (edge & mask(narrow)) | (random.nextLong() << narrow);
    };
  }
}
