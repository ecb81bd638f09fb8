package dev.miracle.selector.aarch64.isa;

import static dev.miracle.selector.aarch64.isa.Field.*;
import static dev.miracle.selector.aarch64.isa.Field.Slot.*;
import static dev.miracle.selector.aarch64.isa.Registers.GPR64sp;
import static dev.miracle.selector.mir.OperandSpec.RegisterSpec.UNTIED;

import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.Trait;

/** What a load or store moves. Its methods are the Arm manual's "Loads and Stores" classes. */
record Transfer(Trait direction, RegisterClass type, int bytes) {
  static Transfer load(RegisterClass type, int bytes) {
    return new Transfer(Trait.LOADS, type, bytes);
  }

  static Transfer store(RegisterClass type, int bytes) {
    return new Transfer(Trait.STORES, type, bytes);
  }

  Format scaled() {
    return withOffset(unsigned("offset", 10, 12), bytes);
  }

  Format unscaled() {
    return withOffset(signed("offset", 12, 9), 1);
  }

  private Format withOffset(Field offset, int scale) {
    Field base = Rn.of(new RegisterSpec("Rn", GPR64sp, false, UNTIED, false, true, null));
    return new Format(data(Rt), base, offset.writtenAs(n -> "#" + n * scale))
        .written(" %s, [%s, %s]")
        .offsetIn(scale)
        .with(direction);
  }

  Format indexedBy(RegisterClass index) {
    String zeroExtension = index.bits() == 32 ? "uxtw" : "lsl";
    String signExtension = index.bits() == 32 ? "sxtw" : "sxtx";
    int shift = Integer.numberOfTrailingZeros(bytes);
    return new Format(
            data(Rt),
            Rn.use(GPR64sp),
            Rm.use(index),
            unsigned("signed", 15, 1).writtenAs(n -> n == 0 ? zeroExtension : signExtension),
            unsigned("scaled", 12, 1).writtenAs(n -> n == 0 ? "" : " #" + shift))
        // An LSL without an amount is not written.
        .written(texts -> " %s, [%s, %s, %s%s]".formatted(texts.toArray()).replace(", lsl]", "]"))
        .with(direction);
  }

  Format preIndexed() {
    return writingBack().written(" %s, [%s, %s]!");
  }

  Format postIndexed() {
    return writingBack().written(" %s, [%s], %s");
  }

  Format pairPreIndexed() {
    return pairWritingBack().written(" %s, %s, [%s, %s]!");
  }

  Format pairPostIndexed() {
    return pairWritingBack().written(" %s, %s, [%s], %s");
  }

  private Format writingBack() {
    return new Format(newBase(2), data(Rt), oldBase(), signed("offset", 12, 9))
        .offsetIn(1)
        .with(direction);
  }

  private Format pairWritingBack() {
    Field offset = signed("offset", 15, 7).writtenAs(n -> "#" + n * bytes);
    return new Format(newBase(3), data(Rt), data(Rt2), oldBase(), offset)
        .offsetIn(bytes)
        .with(direction);
  }

  /** An early clobber, since writing back to a transferred register is unpredictable. */
  private static Field newBase(int oldBaseIndex) {
    return unwritten(new RegisterSpec("wback", GPR64sp, true, oldBaseIndex, true, false, null));
  }

  private static Field oldBase() {
    return Rn.of(new RegisterSpec("Rn", GPR64sp, false, 0, false, false, null));
  }

  private Field data(Field.Slot slot) {
    return direction == Trait.LOADS ? slot.def(type) : slot.use(type);
  }
}
