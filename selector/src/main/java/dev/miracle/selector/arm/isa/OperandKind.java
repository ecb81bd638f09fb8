package dev.miracle.selector.arm.isa;

import static dev.miracle.selector.mir.OperandSpec.RegisterSpec.UNTIED;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OperandSpec;
import dev.miracle.selector.mir.OperandSpec.ImmediateSpec;
import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.RegisterClass;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a table's operand admits, and how it is encoded and written. Both see it as a number: a
 * register's encoding, an immediate, or the distance to a label.
 *
 * @param usual what the operand is when it is left out
 * @param offset set for the operand that says how far an access lies from its base
 */
record OperandKind(
    OperandSpec spec,
    Encoder encoder,
    Writer writer,
    @Nullable Operand usual,
    @Nullable Offset offset) {
  /** Gives the bits for the operand's letter in a pattern, joined by {@link #split} to others. */
  interface Encoder {
    long bits(long value, Instruction instruction, int index);
  }

  interface Writer {
    String text(long value, Instruction instruction, int index);
  }

  /** Converts between an immediate and the bytes that it stands for. */
  record Offset(LongUnaryOperator toBytes, LongUnaryOperator fromBytes) {}

  /** The bits for a letter in lower case, and those for the same letter in upper case. */
  static long split(long lower, long upper) {
    return upper << Integer.SIZE | lower & 0xFFFFFFFFL;
  }

  static OperandKind of(OperandSpec spec, LongUnaryOperator bits, Writer writer) {
    return new OperandKind(spec, (value, at, index) -> bits.applyAsLong(value), writer, null, null);
  }

  static RegisterSpec registerIn(RegisterClass type, boolean lateDef) {
    return new RegisterSpec("", type, lateDef, UNTIED, false, false, null);
  }

  static OperandKind register(RegisterClass type, LongUnaryOperator bits) {
    return of(registerIn(type, false), bits, (value, at, index) -> registerName(at, index));
  }

  static String registerName(Instruction instruction, int index) {
    return instruction.operand(index).toString().substring(1);
  }

  static OperandKind immediate(
      String range, LongPredicate accepts, LongUnaryOperator bits, LongFunction<String> text) {
    return of(new ImmediateSpec("", range, accepts), bits, (value, at, index) -> text.apply(value));
  }

  /** A number that is encoded as it is, and written in decimal. */
  static OperandKind between(long least, long most) {
    return immediate(
        least + " to " + most, n -> n >= least && n <= most, n -> split(n, 0), n -> "#" + n);
  }

  /** An offset in bytes, encoded as a count of {@code unit}s and a bit that is set to add them. */
  static OperandKind signedOffset(int most, int unit) {
    return immediate(
            (unit == 1 ? "" : "a multiple of " + unit + " from ")
                + -most * unit
                + " to "
                + most * unit,
            n -> n % unit == 0 && n >= (long) -most * unit && n <= (long) most * unit,
            n -> split(Math.abs(n) / unit, n < 0 ? 0 : 1),
            n -> "#" + n)
        .asOffset(n -> n, n -> n);
  }

  OperandKind encodedBy(Encoder other) {
    return new OperandKind(spec, other, writer, usual, offset);
  }

  OperandKind encodedAs(LongUnaryOperator bits) {
    return encodedBy((value, at, index) -> bits.applyAsLong(value));
  }

  OperandKind writtenBy(Writer other) {
    return new OperandKind(spec, encoder, other, usual, offset);
  }

  OperandKind writtenAs(LongFunction<String> text) {
    return writtenBy((value, at, index) -> text.apply(value));
  }

  OperandKind usually(Operand value) {
    return new OperandKind(spec, encoder, writer, value, offset);
  }

  OperandKind asOffset(LongUnaryOperator toBytes, LongUnaryOperator fromBytes) {
    return new OperandKind(spec, encoder, writer, usual, new Offset(toBytes, fromBytes));
  }
}
