package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_FCMP;
import static dev.miracle.selector.mir.GenericOpcode.G_FMAXIMUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMAXNUM_IEEE;
import static dev.miracle.selector.mir.GenericOpcode.G_FMINIMUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMINNUM_IEEE;
import static dev.miracle.selector.mir.GenericOpcode.G_OR;
import static dev.miracle.selector.mir.GenericOpcode.G_SUB;
import static dev.miracle.selector.mir.Type.S32;

import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lowers comparisons and class tests of floats, and the minima and maxima built on them. */
final class FloatComparisons {
  /** A routine whose result compares with zero as {@code test} exactly when a predicate holds. */
  private record Routine(String name, IntPredicate test) {}

  private static final Map<FloatPredicate, Routine> ROUTINES =
      Map.of(
          FloatPredicate.OEQ, new Routine("__eq", IntPredicate.EQ),
          FloatPredicate.OGT, new Routine("__gt", IntPredicate.SGT),
          FloatPredicate.OGE, new Routine("__ge", IntPredicate.SGE),
          FloatPredicate.OLT, new Routine("__lt", IntPredicate.SLT),
          FloatPredicate.OLE, new Routine("__le", IntPredicate.SLE),
          FloatPredicate.ORD, new Routine("__unord", IntPredicate.EQ));

  private static final FloatPredicate[] PREDICATES = FloatPredicate.values();

  /** The bit of {@code G_IS_FPCLASS} for each class, in the order of the classes' patterns. */
  private static final int[] POSITIVE_CLASSES = {6, 7, 8, 9, 0, 1};

  private static final int[] NEGATIVE_CLASSES = {5, 4, 3, 2, 0, 1};
  private static final long SIGNALLING = 1;

  private FloatComparisons() {}

  static void compare(Emitter e, Instruction instruction) {
    FloatPredicate predicate = (FloatPredicate) instruction.operand(1);
    Type type = instruction.type(2);
    if (predicate == FloatPredicate.FALSE || predicate == FloatPredicate.TRUE) {
      e.finish(
          instruction, e.constant(e.conditionFor(type), predicate == FloatPredicate.TRUE ? 1 : 0));
      return;
    }
    VirtualRegister result =
        VectorLowerings.compareOtherwise(
            e, instruction, swapped(predicate), inverse(predicate), swapped(inverse(predicate)));
    if (result == null) {
      result = inTwoComparisons(e, instruction, predicate);
    }
    if (result != null) {
      e.finish(instruction, result);
    } else if (FloatFormat.of(type) == FloatFormat.HALF) {
      FloatArithmetic.inSingles(e, instruction, 1);
    } else if (type.isVector()) {
      LaneWise.scalarize(e, instruction);
    } else {
      e.finish(
          instruction, byCalls(e, predicate, e.stable(instruction, 2), e.stable(instruction, 3)));
    }
  }

  /** For the predicates that few machines have: less or greater, and less or not less. */
  private static @Nullable VirtualRegister inTwoComparisons(
      Emitter e, Instruction instruction, FloatPredicate predicate) {
    FloatPredicate ordered = isOrdered(predicate) ? predicate : inverse(predicate);
    if (ordered != FloatPredicate.ONE && ordered != FloatPredicate.ORD) {
      return null;
    }
    VirtualRegister left = e.stable(instruction, 2);
    VirtualRegister right = e.stable(instruction, 3);
    VirtualRegister less =
        e.emitIfLegal(G_FCMP, e.conditionFor(left.type()), FloatPredicate.OGT, right, left);
    if (less == null) {
      return null;
    }
    FloatPredicate rest = ordered == FloatPredicate.ONE ? FloatPredicate.OGT : FloatPredicate.OGE;
    VirtualRegister either = e.binary(G_OR, less, e.compare(rest, left, right));
    return ordered == predicate ? either : e.not(either);
  }

  private static VirtualRegister byCalls(
      Emitter e, FloatPredicate predicate, VirtualRegister left, VirtualRegister right) {
    if (!isOrdered(predicate)) {
      return e.not(byCalls(e, inverse(predicate), left, right));
    }
    Routine routine = ROUTINES.get(predicate);
    if (routine == null) {
      return e.binary(
          G_OR,
          byCalls(e, FloatPredicate.OLT, left, right),
          byCalls(e, FloatPredicate.OGT, left, right));
    }
    Calls call = new Calls(e, routine.name() + FloatFormat.of(left.type()).mode + "2");
    return e.compare(routine.test(), call.real(left).real(right).returningInteger(S32), 0);
  }

  private static boolean isOrdered(FloatPredicate predicate) {
    return predicate.compareTo(FloatPredicate.UNO) < 0;
  }

  private static FloatPredicate inverse(FloatPredicate predicate) {
    return PREDICATES[predicate.ordinal() ^ FloatPredicate.TRUE.ordinal()];
  }

  private static FloatPredicate swapped(FloatPredicate predicate) {
    int unequal = FloatPredicate.ONE.ordinal();
    boolean symmetric = Integer.bitCount(predicate.ordinal() & unequal) != 1;
    return symmetric ? predicate : PREDICATES[predicate.ordinal() ^ unequal];
  }

  static void classTest(Emitter e, Instruction instruction) {
    e.finish(instruction, isInClass(e, e.stable(instruction, 1), instruction.immediate(2)));
  }

  /** Read as unsigned numbers, the patterns of each class are one range. */
  private static VirtualRegister isInClass(Emitter e, VirtualRegister value, long classes) {
    int positive = inPatternOrder(classes, POSITIVE_CLASSES);
    int negative = inPatternOrder(classes, NEGATIVE_CLASSES);
    VirtualRegister tested = positive == negative ? FloatArithmetic.magnitude(e, value) : value;
    int ranges = positive == negative ? positive : positive | negative << POSITIVE_CLASSES.length;
    Type type = value.type();
    FloatFormat format = FloatFormat.of(type);
    VirtualRegister result = null;
    while (ranges != 0) {
      int first = Integer.numberOfTrailingZeros(ranges);
      int end = first + Integer.numberOfTrailingZeros(~(ranges >> first));
      BigInteger start = rangeStart(format, first);
      VirtualRegister distance = e.binary(G_SUB, tested, e.constant(type, start));
      VirtualRegister inRange =
          e.compare(
              IntPredicate.ULT,
              distance,
              e.constant(type, rangeStart(format, end).subtract(start)));
      result = result == null ? inRange : e.binary(G_OR, result, inRange);
      ranges &= -1 << end;
    }
    return result == null ? e.constant(e.conditionFor(type), 0) : result;
  }

  private static int inPatternOrder(long classes, int[] order) {
    int ranges = 0;
    for (int i = 0; i < order.length; i++) {
      ranges |= (int) (classes >> order[i] & 1) << i;
    }
    return ranges;
  }

  private static BigInteger rangeStart(FloatFormat format, int range) {
    BigInteger magnitude =
        switch (range % POSITIVE_CLASSES.length) {
          case 0 -> BigInteger.ZERO;
          case 1 -> BigInteger.ONE;
          case 2 -> format.powerOfTwo(1 - format.bias());
          case 3 -> format.infinity();
          case 4 -> format.infinity().add(BigInteger.ONE);
          default -> format.quietNaN();
        };
    return BigInteger.valueOf(range / POSITIVE_CLASSES.length)
        .shiftLeft(format.bits - 1)
        .add(magnitude);
  }

  static void extreme(Emitter e, Instruction instruction) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    FloatFormat format = FloatFormat.of(instruction.type(0));
    boolean seesSignalling = opcode == G_FMINNUM_IEEE || opcode == G_FMAXNUM_IEEE;
    if (format == FloatFormat.HALF && !seesSignalling) {
      FloatArithmetic.inSingles(e, instruction, 0);
      return;
    }
    VirtualRegister left = e.stable(instruction, 1);
    VirtualRegister right = e.stable(instruction, 2);
    boolean greatest = opcode.has(OpcodeFact.MAXIMUM);
    VirtualRegister result =
        e.select(
            e.compare(greatest ? FloatPredicate.OGT : FloatPredicate.OLT, left, right),
            left,
            right);
    // Equal numbers differ at most in a zero's sign.
    result =
        e.select(
            e.compare(FloatPredicate.OEQ, left, right),
            e.binary(greatest ? G_AND : G_OR, left, right),
            result);
    VirtualRegister givesNaN;
    if (opcode == G_FMINIMUM || opcode == G_FMAXIMUM) {
      givesNaN = e.compare(FloatPredicate.UNO, left, right);
    } else {
      result = e.select(isNaN(e, right), left, result);
      givesNaN = isNaN(e, result);
    }
    if (seesSignalling) {
      givesNaN =
          e.binary(
              G_OR,
              givesNaN,
              e.binary(G_OR, isInClass(e, left, SIGNALLING), isInClass(e, right, SIGNALLING)));
    }
    e.finish(
        instruction,
        e.select(givesNaN, FloatArithmetic.constant(e, left.type(), format.quietNaN()), result));
  }

  static VirtualRegister isNaN(Emitter e, VirtualRegister value) {
    return e.compare(FloatPredicate.UNE, value, value);
  }
}
