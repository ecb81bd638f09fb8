package dev.miracle.selector.aarch64.isa;

import static dev.miracle.selector.aarch64.isa.Field.*;
import static dev.miracle.selector.aarch64.isa.Field.Slot.*;
import static dev.miracle.selector.aarch64.isa.Registers.*;

import dev.miracle.selector.aarch64.isa.Field.Slot;
import dev.miracle.selector.mir.RegisterClass;
import java.util.function.LongFunction;

/** The encoding classes of the Arm manual's "Scalar Floating-Point and Advanced SIMD" group. */
final class SimdFormats {
  /** LLVM numbers the shift that brings in ones from here. */
  private static final int MSL = 256;

  private static final Arrangement TABLE = new Arrangement(16, 8);

  private SimdFormats() {}

  private static Field result(Arrangement shape) {
    return shape.written(Rd.def(shape.registerClass()));
  }

  private static Field updated(Arrangement shape) {
    return shape.written(Rd.updated(shape.registerClass()));
  }

  private static Field before(Arrangement shape) {
    return previous(shape.registerClass());
  }

  private static Field source(Slot slot, Arrangement shape) {
    return shape.written(slot.use(shape.registerClass()));
  }

  static Format converting(Arrangement to, Arrangement from) {
    return new Format(result(to), source(Rn, from));
  }

  static Format unary(Arrangement shape) {
    return converting(shape, shape);
  }

  static Format binary(Arrangement shape) {
    return new Format(result(shape), source(Rn, shape), source(Rm, shape));
  }

  static Format ternary(Arrangement shape) {
    return new Format(result(shape), source(Rn, shape), source(Rm, shape), source(Ra, shape));
  }

  static Format accumulating(Arrangement shape) {
    return new Format(updated(shape), before(shape), source(Rn, shape), source(Rm, shape));
  }

  static Format lengthening(Arrangement shape) {
    return converting(shape.doubled(), shape);
  }

  static Format narrowing(Arrangement shape) {
    return converting(shape, shape.doubled());
  }

  static Format pairwiseLong(Arrangement shape) {
    return converting(Arrangement.filling(shape.bits(), 2 * shape.laneBits()), shape);
  }

  static Format acrossLanes(Arrangement shape) {
    return converting(shape.lane(), shape);
  }

  static Format acrossLanesLong(Arrangement shape) {
    return converting(shape.doubled().lane(), shape);
  }

  static Format binaryLong(Arrangement shape) {
    return new Format(result(shape.doubled()), source(Rn, shape), source(Rm, shape));
  }

  static Format compare(Arrangement shape) {
    return new Format(source(Rn, shape), source(Rm, shape)).setsFlags();
  }

  static Format compareWithZero(Arrangement shape) {
    return new Format(source(Rn, shape)).written(" %s, #0.0").setsFlags();
  }

  static Format conditionalSelect(Arrangement shape) {
    return new Format(
            result(shape), source(Rn, shape), source(Rm, shape), DataFormats.condition(12))
        .readsFlags();
  }

  static Format shiftLeft(Arrangement shape) {
    return new Format(result(shape), source(Rn, shape), leftAmount(shape));
  }

  static Format shiftLeftLong(Arrangement shape) {
    return new Format(result(shape.doubled()), source(Rn, shape), leftAmount(shape));
  }

  static Format shiftRight(Arrangement shape) {
    return new Format(result(shape), source(Rn, shape), rightAmount(shape));
  }

  static Format shiftRightNarrow(Arrangement shape) {
    return new Format(result(shape), source(Rn, shape.doubled()), rightAmount(shape));
  }

  /** The highest bit set in {@code immh:immb} is the lane's width, and the amount lies below it. */
  private static Field leftAmount(Arrangement shape) {
    int width = shape.laneBits();
    return between("shift", 0, width - 1, n -> (width | n & width - 1) << 16);
  }

  private static Field rightAmount(Arrangement shape) {
    int width = shape.laneBits();
    return between("shift", 1, width, n -> (width | -n & width - 1) << 16);
  }

  static Format extract(Arrangement shape) {
    Field bytes = between("index", 0, shape.lanes() - 1, bits(11, 4));
    return new Format(result(shape), source(Rn, shape), source(Rm, shape), bytes);
  }

  static Format lookUp(Arrangement shape) {
    return new Format(result(shape), source(Rn, TABLE), source(Rm, shape)).written(" %s, {%s}, %s");
  }

  static Format lookUpKeeping(Arrangement shape) {
    return new Format(updated(shape), before(shape), source(Rn, TABLE), source(Rm, shape))
        .written(" %s, {%s}, %s");
  }

  private static RegisterClass general(Arrangement shape) {
    return shape.laneBits() == 64 ? GPR64 : GPR32;
  }

  static Format duplicateGeneral(Arrangement shape) {
    return new Format(result(shape), Rn.use(general(shape)));
  }

  static Format duplicateLane(Arrangement shape) {
    return readLane(result(shape), shape);
  }

  static Format laneToGeneral(Arrangement lane) {
    return readLane(Rd.def(general(lane)), lane);
  }

  static Format laneToDoubleword(Arrangement lane) {
    return readLane(Rd.def(GPR64), lane);
  }

  private static Format readLane(Field result, Arrangement shape) {
    return new Format(result, Rn.use(FPR128).asVector(shape.letter()), index("idx", 17, shape))
        .written(" %s, %s[%s]");
  }

  static Format insertGeneral(Arrangement lane) {
    Field vector = Rd.updated(FPR128).asVector(lane.letter());
    return new Format(vector, previous(FPR128), index("idx", 17, lane), Rn.use(general(lane)))
        .written(" %s[%s], %s");
  }

  static Format insertLane(Arrangement lane) {
    return new Format(
            Rd.updated(FPR128).asVector(lane.letter()),
            previous(FPR128),
            index("idx", 17, lane),
            Rn.use(FPR128).asVector(lane.letter()),
            index("idx2", 11, lane))
        .written(" %s[%s], %s[%s]");
  }

  /** A lane, held as its offset in bytes in the four bits from {@code position}. */
  private static Field index(String name, int position, Arrangement shape) {
    return unsigned(name, position + shape.size(), 4 - shape.size()).writtenAs(Long::toString);
  }

  static Format scalarFloat(Arrangement shape) {
    return new Format(result(shape), unsigned("imm", 13, 8).writtenAs(SimdFormats::floatText));
  }

  static Format vectorFloat(Arrangement shape) {
    return new Format(result(shape), modified(SimdFormats::floatText));
  }

  private static String floatText(long encoding) {
    return "#" + FloatImmediate.decode(encoding);
  }

  static Format bytes(Arrangement shape) {
    return new Format(result(shape), modified(n -> "#" + n));
  }

  /** Each bit of the immediate stands for a byte of ones. */
  static Format byteMask(Arrangement shape) {
    return new Format(result(shape), modified(SimdFormats::maskText));
  }

  private static String maskText(long mask) {
    StringBuilder text = new StringBuilder("#0x");
    for (int bit = 7; bit >= 0; bit--) {
      text.append((mask >> bit & 1) == 0 ? "00" : "ff");
    }
    return text.toString();
  }

  static Format shiftedByte(Arrangement shape) {
    Field shift =
        immediate(
            "shift",
            "a multiple of 8 below " + shape.laneBits(),
            n -> n >= 0 && n < shape.laneBits() && n % 8 == 0,
            n -> (n >> 3 & 3) << 13,
            n -> "lsl #" + n);
    return new Format(result(shape), modified(n -> "#" + n), shift);
  }

  static Format byteAboveOnes(Arrangement shape) {
    Field shift =
        immediate(
            "shift",
            (MSL + 8) + " or " + (MSL + 16),
            n -> n == MSL + 8 || n == MSL + 16,
            n -> (n >> 4 & 1) << 12,
            n -> "msl #" + (n - MSL));
    return new Format(result(shape), modified(n -> "#" + n), shift);
  }

  private static Field modified(LongFunction<String> text) {
    return between("imm", 0, 255, n -> (n >> 5 & 7) << 16 | (n & 31) << 5).writtenAs(text);
  }
}
