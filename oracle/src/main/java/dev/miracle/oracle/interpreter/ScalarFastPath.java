package dev.miracle.oracle.interpreter;

import static dev.miracle.oracle.interpreter.WordArithmetic.*;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Trait;

/**
 * Shortcuts for the common cases of scalars up to 64 bits. They define nothing: each gives exactly
 * what the operation's {@link Meaning} gives, or returns false and leaves the work to it.
 */
final class ScalarFastPath {
  private static final int SPECIAL =
      Trait.maskOf(Trait.LOADS, Trait.STORES, Trait.TERMINATOR, Trait.SIDE_EFFECTS);

  private final ProgramRunner run;
  private final SlotValues frame;
  private final long[] bits;
  private final long[] undefined;
  private final byte[] kind;

  ScalarFastPath(ProgramRunner run) {
    this.run = run;
    frame = run.frame;
    bits = frame.bits;
    undefined = frame.undefined;
    kind = frame.kind;
  }

  static boolean mayHandle(GenericOpcode opcode) {
    return (opcode.traits() & SPECIAL) == 0;
  }

  boolean execute(Operation op) {
    GenericOpcode opcode = op.narrow;
    if (opcode == null) {
      return false;
    }
    if ((kind[op.a] | kind[op.b] | kind[op.c]) != SlotValues.PLAIN) {
      return notPlain(op, opcode);
    }
    if ((undefined[op.a] | undefined[op.b] | undefined[op.c]) != 0) {
      return partlyUndefined(op, opcode, bits[op.a], bits[op.b]);
    }
    return common(op, opcode, bits[op.a], bits[op.b], op.sourceWidth);
  }

  private boolean common(Operation op, GenericOpcode opcode, long x, long y, int width) {
    if (op.flags != 0 && breaksPromise(op, opcode, x, y, width)) {
      return poison(op);
    }
    return switch (opcode) {
      case G_CONSTANT -> set(op, op.immediate);
      case COPY, G_ANYEXT -> set(op, x, ~mask(width));
      case G_ZEXT, G_TRUNC, G_FREEZE, G_CONSTANT_FOLD_BARRIER, G_PTRTOINT, G_INTTOPTR -> set(op, x);
      case G_SEXT -> set(op, signed(x, width));
      case G_SEXT_INREG -> set(op, signed(x, (int) op.immediate));
      case G_ADD -> set(op, x + y);
      case G_SUB -> set(op, x - y);
      case G_MUL -> set(op, x * y);
      case G_AND -> set(op, x & y);
      case G_OR -> set(op, x | y);
      case G_XOR -> set(op, x ^ y);
      case G_SHL -> below(y, width) ? set(op, x << y) : poison(op);
      case G_LSHR -> below(y, width) ? set(op, x >>> y) : poison(op);
      case G_ASHR -> below(y, width) ? set(op, signed(x, width) >> y) : poison(op);
      case G_ICMP -> set(op, holds((IntPredicate) op.attribute(), x, y, width) ? 1 : 0);
      case G_SELECT -> x >>> 1 == 0 && set(op, x == 0 ? bits[op.c] : y);
      case G_PTR_ADD ->
          (op.flags == 0 || Pointers.staysNearScratch(x, offset(op), op))
              && set(op, x + offset(op));
      default -> arithmetic(op, opcode, x, y, width);
    };
  }

  private boolean arithmetic(Operation op, GenericOpcode opcode, long x, long y, int width) {
    return switch (opcode) {
      case G_UADDO, G_UADDE -> add(op, x, y, false);
      case G_SADDO, G_SADDE -> add(op, x, y, true);
      case G_USUBO, G_USUBE -> subtract(op, x, y, false);
      case G_SSUBO, G_SSUBE -> subtract(op, x, y, true);
      case G_UMULO -> setPair(op, x * y, mulOverflows(x, y, width, false) ? 1 : 0);
      case G_SMULO -> setPair(op, x * y, mulOverflows(x, y, width, true) ? 1 : 0);
      case G_UMULH -> set(op, mulHigh(x, y, width, false));
      case G_SMULH -> set(op, mulHigh(x, y, width, true));
      case G_UDIV, G_UREM, G_UDIVREM ->
          y != 0 && divided(op, Long.divideUnsigned(x, y), Long.remainderUnsigned(x, y));
      case G_SDIV, G_SREM, G_SDIVREM -> divideSigned(op, signed(x, width), signed(y, width));
      case G_UMIN -> set(op, below(x, y) ? x : y);
      case G_UMAX -> set(op, below(x, y) ? y : x);
      case G_SMIN -> set(op, Math.min(signed(x, width), signed(y, width)));
      case G_SMAX -> set(op, Math.max(signed(x, width), signed(y, width)));
      case G_ABS -> set(op, isNegative(x, width) ? -x : x);
      case G_ABDU -> set(op, below(x, y) ? y - x : x - y);
      case G_ABDS -> set(op, compare(x, y, width, true) < 0 ? y - x : x - y);
      case G_UCMP -> set(op, Integer.signum(compare(x, y, width, false)));
      case G_SCMP -> set(op, Integer.signum(compare(x, y, width, true)));
      case G_UADDSAT -> set(op, addOverflows(x, y, x + y, width, false) ? -1 : x + y);
      case G_USUBSAT -> set(op, below(x, y) ? 0 : x - y);
      case G_SADDSAT ->
          set(op, addOverflows(x, y, x + y, width, true) ? signedBound(x, width) : x + y);
      case G_SSUBSAT ->
          set(op, subOverflows(x, y, x - y, width, true) ? signedBound(x, width) : x - y);
      case G_USHLSAT ->
          below(y, width) && set(op, shiftOverflows(x, y, width, false) ? -1 : x << y);
      case G_SSHLSAT ->
          below(y, width)
              && set(op, shiftOverflows(x, y, width, true) ? signedBound(x, width) : x << y);
      default -> bitwise(op, opcode, x, y, width);
    };
  }

  private boolean bitwise(Operation op, GenericOpcode opcode, long x, long y, int width) {
    long z = bits[op.c];
    return switch (opcode) {
      case G_IMPLICIT_DEF -> set(op, 0, -1);
      case G_ASSERT_ZEXT -> (x & ~mask((int) op.immediate)) == 0 && set(op, x);
      case G_ASSERT_SEXT -> signed(x, (int) op.immediate) == signed(x, width) && set(op, x);
      case G_ROTL -> set(op, funnel(x, x, Long.remainderUnsigned(y, width), width));
      case G_ROTR -> set(op, funnel(x, x, width - Long.remainderUnsigned(y, width), width));
      case G_FSHL -> set(op, funnel(x, y, Long.remainderUnsigned(z, width), width));
      case G_FSHR -> set(op, funnel(x, y, width - Long.remainderUnsigned(z, width), width));
      case G_CTLZ -> set(op, Long.numberOfLeadingZeros(x) - (Long.SIZE - width));
      case G_CTTZ -> set(op, Math.min(Long.numberOfTrailingZeros(x), width));
      case G_CTLZ_ZERO_UNDEF ->
          x == 0 ? poison(op) : bitwise(op, GenericOpcode.G_CTLZ, x, y, width);
      case G_CTTZ_ZERO_UNDEF -> x == 0 ? poison(op) : set(op, Long.numberOfTrailingZeros(x));
      case G_CTPOP -> set(op, Long.bitCount(x));
      case G_BSWAP -> width % Byte.SIZE == 0 && set(op, Long.reverseBytes(x) >>> -width);
      case G_BITREVERSE -> set(op, Long.reverse(x) >>> -width);
      case G_UBFX -> isField(y, z, width) && set(op, (x >>> y) & mask((int) z));
      case G_SBFX -> isField(y, z, width) && set(op, signed(x >>> y, (int) z));
      case G_PTRMASK -> frame.type(op.b).bits() == width && set(op, x & y);
      case G_MERGE_VALUES -> merge(op);
      default -> moved(op, opcode);
    };
  }

  /** The operations that only move bits, defined or not. */
  private boolean moved(Operation op, GenericOpcode opcode) {
    long x = bits[op.a];
    long open = undefined[op.a];
    long at = op.immediate;
    switch (opcode) {
      case G_EXTRACT -> {
        return at + op.width <= op.sourceWidth && set(op, x >>> at, open >>> at);
      }
      case G_INSERT -> {
        long kept = ~(mask(frame.type(op.b).bits()) << at);
        return set(op, (x & kept) | (bits[op.b] << at), (open & kept) | (undefined[op.b] << at));
      }
      case G_UNMERGE_VALUES -> {
        for (int i = 0; i < op.defs.length; i++) {
          long mask = mask(op.width);
          frame.setPlain(
              op.defs[i], (x >>> (i * op.width)) & mask, (open >>> (i * op.width)) & mask);
        }
        return true;
      }
      default -> {
        return false;
      }
    }
  }

  private boolean partlyUndefined(Operation op, GenericOpcode opcode, long x, long y) {
    int width = op.sourceWidth;
    long openX = undefined[op.a];
    long openY = undefined[op.b];
    boolean shifts = openY == 0 && below(y, width);
    return op.flags == 0
        && switch (opcode) {
          case COPY, G_ANYEXT -> set(op, x, openX | ~mask(width));
          case G_ZEXT, G_TRUNC, G_CONSTANT_FOLD_BARRIER -> set(op, x, openX);
          case G_SEXT -> set(op, signed(x, width), signed(openX, width));
          case G_SEXT_INREG ->
              set(op, signed(x, (int) op.immediate), signed(openX, (int) op.immediate));
          case G_AND -> set(op, x & y, ((x | openX) & (y | openY)) ^ (x & y));
          case G_OR -> set(op, x | y, (openX | openY) & ~(x | y));
          case G_XOR -> set(op, x ^ y, openX | openY);
          case G_ADD -> set(op, x + y, ((x + y) ^ (x + y + openX + openY)) | openX | openY);
          case G_SUB -> set(op, x - y, ((x - y - openY) ^ (x - y + openX)) | openX | openY);
          case G_SHL -> shifts && set(op, x << y, openX << y);
          case G_LSHR -> shifts && set(op, x >>> y, openX >>> y);
          case G_ASHR -> shifts && set(op, signed(x, width) >> y, signed(openX, width) >> y);
          case G_SELECT -> select(op);
          case G_MERGE_VALUES -> merge(op);
          default -> moved(op, opcode);
        };
  }

  private boolean notPlain(Operation op, GenericOpcode opcode) {
    if (opcode == GenericOpcode.G_SELECT) {
      return select(op);
    }
    if ((kind[op.a] | kind[op.b] | kind[op.c]) == SlotValues.POISON && Meanings.spreadsPoison(op)) {
      for (int def : op.defs) {
        kind[def] = SlotValues.POISON;
      }
      return true;
    }
    if (opcode == GenericOpcode.COPY
        && kind[op.a] != SlotValues.GENERAL
        && op.width == op.sourceWidth) {
      frame.copy(op.defs[0], op.a);
      return true;
    }
    if (opcode == GenericOpcode.G_PTR_ADD
        && kind[op.a] == SlotValues.ADDRESS
        && frame.isPlainAndDefined(op.b)
        && (op.flags == 0
            || Pointers.staysInObject(frame.region(op.a), bits[op.a], offset(op), op))) {
      frame.setAddress(op.defs[0], frame.region(op.a), bits[op.a] + offset(op));
      return true;
    }
    return false;
  }

  private static boolean breaksPromise(
      Operation op, GenericOpcode opcode, long x, long y, int width) {
    return switch (opcode) {
      case G_ADD, G_SUB, G_MUL, G_SHL, G_TRUNC ->
          (op.has(Flag.NUW) && wraps(op, opcode, x, y, false))
              || (op.has(Flag.NSW) && wraps(op, opcode, x, y, true));
      case G_LSHR, G_ASHR -> op.has(Flag.EXACT) && (x & ~(-1L << y)) != 0;
      case G_OR -> op.has(Flag.DISJOINT) && (x & y) != 0;
      case G_ZEXT -> op.has(Flag.NNEG) && isNegative(x, width);
      case G_ICMP -> op.has(Flag.SAMESIGN) && isNegative(x ^ y, width);
      default -> false;
    };
  }

  private static boolean wraps(Operation op, GenericOpcode opcode, long x, long y, boolean signed) {
    int width = op.sourceWidth;
    return switch (opcode) {
      case G_ADD -> addOverflows(x, y, x + y, width, signed);
      case G_SUB -> subOverflows(x, y, x - y, width, signed);
      case G_MUL -> mulOverflows(x, y, width, signed);
      case G_SHL -> shiftOverflows(x, y, width, signed);
      default -> shiftOverflows(x, width - op.width, width, signed);
    };
  }

  private static boolean holds(IntPredicate predicate, long x, long y, int width) {
    int order = compare(x, y, width, predicate.isSigned());
    return switch (predicate) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case UGT, SGT -> order > 0;
      case UGE, SGE -> order >= 0;
      case ULT, SLT -> order < 0;
      case ULE, SLE -> order <= 0;
    };
  }

  private static boolean isField(long position, long size, int width) {
    return below(position, width) && below(size - 1, width - position);
  }

  private long offset(Operation op) {
    return signed(bits[op.b], frame.type(op.b).bits());
  }

  private boolean select(Operation op) {
    if (!frame.isPlainAndDefined(op.a) || bits[op.a] >>> 1 != 0) {
      return false;
    }
    frame.copy(op.defs[0], bits[op.a] == 0 ? op.c : op.b);
    return true;
  }

  private boolean merge(Operation op) {
    long value = 0;
    long open = 0;
    for (int i = 0; i < op.uses.length; i++) {
      if (kind[op.uses[i]] != SlotValues.PLAIN) {
        return false;
      }
      value |= bits[op.uses[i]] << (i * op.sourceWidth);
      open |= undefined[op.uses[i]] << (i * op.sourceWidth);
    }
    return set(op, value, open);
  }

  private boolean add(Operation op, long x, long y, boolean signed) {
    long sum = x + y + bits[op.c];
    return bits[op.c] >>> 1 == 0
        && setPair(op, sum, addOverflows(x, y, sum, op.width, signed) ? 1 : 0);
  }

  private boolean subtract(Operation op, long x, long y, boolean signed) {
    long difference = x - y - bits[op.c];
    return bits[op.c] >>> 1 == 0
        && setPair(op, difference, subOverflows(x, y, difference, op.width, signed) ? 1 : 0);
  }

  private boolean divideSigned(Operation op, long x, long y) {
    return y != 0 && (y != -1 || x != -1L << (op.width - 1)) && divided(op, x / y, x % y);
  }

  private boolean divided(Operation op, long quotient, long remainder) {
    if (op.defs.length == 2) {
      return setPair(op, quotient, remainder & mask(op.width));
    }
    if (op.opcode == GenericOpcode.G_UREM || op.opcode == GenericOpcode.G_SREM) {
      return set(op, remainder);
    }
    return remainder != 0 && op.has(Flag.EXACT) ? poison(op) : set(op, quotient);
  }

  private boolean set(Operation op, long value) {
    frame.setPlain(op.defs[0], value & mask(op.width), 0);
    return true;
  }

  private boolean set(Operation op, long value, long open) {
    frame.setPlain(op.defs[0], value & ~open & mask(op.width), open & mask(op.width));
    return true;
  }

  private boolean setPair(Operation op, long first, long second) {
    frame.setPlain(op.defs[1], second, 0);
    return set(op, first);
  }

  private boolean poison(Operation op) {
    run.notePoison(op);
    kind[op.defs[0]] = SlotValues.POISON;
    return true;
  }
}
