package dev.miracle.selector.aarch64.isa;

import static dev.miracle.selector.aarch64.isa.Field.*;
import static dev.miracle.selector.aarch64.isa.Field.Slot.*;
import static dev.miracle.selector.mir.OperandSpec.RegisterSpec.UNTIED;

import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.RegisterClass;
import java.util.List;
import java.util.Locale;

/** The encoding classes of the Arm manual's "Data Processing" groups. */
final class DataFormats {
  private static final List<String> SHIFTS = List.of("lsl", "lsr", "asr", "ror");
  private static final List<String> EXTENDS =
      List.of("uxtb", "uxth", "uxtw", "uxtx", "sxtb", "sxth", "sxtw", "sxtx");

  private DataFormats() {}

  static Format oneSource(RegisterClass result, RegisterClass source) {
    return new Format(Rd.def(result), Rn.use(source));
  }

  static Format twoSource(RegisterClass type) {
    return new Format(Rd.def(type), Rn.use(type), Rm.use(type));
  }

  static Format threeSource(RegisterClass sum, RegisterClass factor) {
    return new Format(Rd.def(sum), Rn.use(factor), Rm.use(factor), Ra.use(sum));
  }

  static Format addSubImmediate(RegisterClass result, RegisterClass source) {
    boolean takesStackObject = result == Registers.GPR64sp;
    return new Format(
        Rd.def(result),
        Rn.of(new RegisterSpec("Rn", source, false, UNTIED, false, takesStackObject, null)),
        unsigned("imm", 10, 12),
        immediate(
            "shift", "0 or 12", n -> n == 0 || n == 12, n -> (n / 12 & 1) << 22, n -> "lsl #" + n));
  }

  static Format addSubShifted(RegisterClass type) {
    return shifted(type, SHIFTS.indexOf("asr"));
  }

  static Format logicalShifted(RegisterClass type) {
    return shifted(type, SHIFTS.indexOf("ror"));
  }

  private static Format shifted(RegisterClass type, int lastKind) {
    Field shift =
        immediate(
            "shift",
            "64 * kind + amount, with a kind to "
                + lastKind
                + " and an amount below "
                + type.bits(),
            n -> n >>> 6 <= lastKind && (n & 63) < type.bits(),
            n -> (n >> 6 & 3) << 22 | (n & 63) << 10,
            n -> SHIFTS.get((int) n >> 6 & 3) + " #" + (n & 63));
    return new Format(Rd.def(type), Rn.use(type), Rm.use(type), shift);
  }

  static Format addSubExtended(RegisterClass result, RegisterClass left, RegisterClass right) {
    // In a 64-bit operation, UXTX and SXTX take an X register and the other kinds a W register.
    Field extend =
        immediate(
            "extend",
            "8 * kind + amount, with a kind that fits the register and an amount to 4",
            n ->
                n >>> 6 == 0
                    && (n & 7) <= 4
                    && (left.bits() == 32 || ((n >> 3 & 3) == 3) == (right.bits() == 64)),
            bits(10, 6),
            n -> EXTENDS.get((int) n >> 3 & 7) + " #" + (n & 7));
    return new Format(Rd.def(result), Rn.use(left), Rm.use(right), extend);
  }

  static Format logicalImmediate(RegisterClass result, RegisterClass source) {
    Field mask =
        immediate(
            "imm",
            "an encoded " + source.bits() + "-bit logical immediate",
            n -> LogicalImmediate.isEncoding(n, source.bits()),
            bits(10, 13),
            n -> "#0x" + Long.toHexString(LogicalImmediate.decode(n, source.bits())));
    return new Format(Rd.def(result), Rn.use(source), mask);
  }

  static Format moveWide(RegisterClass type) {
    return new Format(Rd.def(type), unsigned("imm", 5, 16), halfwordShift(type));
  }

  static Format moveKeep(RegisterClass type) {
    return new Format(
        Rd.updated(type), previous(type), unsigned("imm", 5, 16), halfwordShift(type));
  }

  private static Field halfwordShift(RegisterClass type) {
    return immediate(
        "shift",
        "a multiple of 16 below " + type.bits(),
        n -> n >= 0 && n < type.bits() && n % 16 == 0,
        n -> (n >> 4 & 3) << 21,
        n -> "lsl #" + n);
  }

  /** LLVM writes a 32-bit constant signed or unsigned. */
  static Format anyConstant(RegisterClass type) {
    return new Format(
        Rd.def(type),
        type.bits() == 32
            ? between("imm", Integer.MIN_VALUE, 0xFFFFFFFFL, n -> 0)
            : between("imm", Long.MIN_VALUE, Long.MAX_VALUE, n -> 0));
  }

  static Format bitfield(RegisterClass type) {
    return new Format(
        Rd.def(type), Rn.use(type), bitIndex("immr", type, 16), bitIndex("imms", type, 10));
  }

  static Format bitfieldInsert(RegisterClass type) {
    return new Format(
        Rd.updated(type),
        previous(type),
        Rn.use(type),
        bitIndex("immr", type, 16),
        bitIndex("imms", type, 10));
  }

  static Format extract(RegisterClass type) {
    return new Format(Rd.def(type), Rn.use(type), Rm.use(type), bitIndex("imm", type, 10));
  }

  private static Field bitIndex(String name, RegisterClass type, int position) {
    return between(name, 0, type.bits() - 1, bits(position, 6));
  }

  static Format conditionalSelect(RegisterClass type) {
    return new Format(Rd.def(type), Rn.use(type), Rm.use(type), condition(12)).readsFlags();
  }

  static Format conditionalCompare(RegisterClass type) {
    return conditionalCompareWith(type, Rm.use(type));
  }

  static Format conditionalCompareImmediate(RegisterClass type) {
    return conditionalCompareWith(type, unsigned("imm", 16, 5));
  }

  private static Format conditionalCompareWith(RegisterClass type, Field right) {
    return new Format(Rn.use(type), right, unsigned("nzcv", 0, 4), condition(12))
        .readsFlags()
        .setsFlags();
  }

  static Field condition(int position) {
    return unsigned("cond", position, 4)
        .writtenAs(code -> Condition.of(code).name().toLowerCase(Locale.ROOT));
  }
}
