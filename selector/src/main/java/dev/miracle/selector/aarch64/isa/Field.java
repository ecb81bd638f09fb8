package dev.miracle.selector.aarch64.isa;

import static dev.miracle.selector.mir.OperandSpec.RegisterSpec.UNTIED;

import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OperandSpec;
import dev.miracle.selector.mir.OperandSpec.BlockSpec;
import dev.miracle.selector.mir.OperandSpec.ImmediateSpec;
import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.OperandSpec.SymbolSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterClass;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One explicit operand: what it admits, where its value goes in the word, and how it is written.
 *
 * @param text null for an operand that assembly leaves out
 */
record Field(OperandSpec spec, LongUnaryOperator place, @Nullable Function<Operand, String> text) {
  /** The register fields, with the position of their lowest bit. */
  enum Slot {
    Rd(0),
    Rt(0),
    Rn(5),
    Ra(10),
    Rt2(10),
    Rm(16);

    private final int position;

    Slot(int position) {
      this.position = position;
    }

    Field def(RegisterClass type) {
      return of(new RegisterSpec(name(), type, true, UNTIED, false, false, null));
    }

    Field use(RegisterClass type) {
      return of(new RegisterSpec(name(), type, false, UNTIED, false, false, null));
    }

    /** A def that keeps some bits of the {@link Field#previous} value in operand 1. */
    Field updated(RegisterClass type) {
      return of(new RegisterSpec(name(), type, true, 1, false, false, null));
    }

    Field of(RegisterSpec spec) {
      return new Field(spec, bits(position, 5), operand -> ((PhysicalRegister) operand).name());
    }
  }

  /** Cuts a value to {@code width} bits and moves it to {@code position}. */
  static LongUnaryOperator bits(int position, int width) {
    long mask = (1L << width) - 1;
    return value -> (value & mask) << position;
  }

  /** An operand that is tied to another, which alone is encoded and written. */
  static Field unwritten(RegisterSpec spec) {
    return new Field(spec, value -> 0, null);
  }

  static Field previous(RegisterClass type) {
    return unwritten(new RegisterSpec("src", type, false, 0, false, false, null));
  }

  static Field immediate(
      String name,
      String range,
      LongPredicate accepts,
      LongUnaryOperator place,
      LongFunction<String> text) {
    return new Field(
        new ImmediateSpec(name, range, accepts),
        place,
        operand -> text.apply(((Immediate) operand).value()));
  }

  static Field between(String name, long least, long most, LongUnaryOperator place) {
    return immediate(
        name, least + " to " + most, n -> n >= least && n <= most, place, n -> "#" + n);
  }

  static Field unsigned(String name, int position, int width) {
    return between(name, 0, (1L << width) - 1, bits(position, width));
  }

  static Field signed(String name, int position, int width) {
    return between(name, -(1L << width - 1), (1L << width - 1) - 1, bits(position, width));
  }

  /** A branch's destination, held as a signed count of instructions. */
  static Field label(int position, int width) {
    return destination(new BlockSpec("target"), position, width);
  }

  static Field symbol(int position, int width) {
    return destination(new SymbolSpec("target"), position, width);
  }

  private static Field destination(OperandSpec spec, int position, int width) {
    LongUnaryOperator place = bits(position, width);
    return new Field(spec, bytes -> place.applyAsLong(bytes >> 2), null);
  }

  /** This immediate, written another way. */
  Field writtenAs(LongFunction<String> number) {
    return new Field(spec, place, operand -> number.apply(((Immediate) operand).value()));
  }

  /** This register, written as a vector such as {@code v3.8b}. */
  Field asVector(String arrangement) {
    return new Field(
        spec, place, operand -> "v" + ((PhysicalRegister) operand).encoding() + "." + arrangement);
  }

  boolean isDestination() {
    return spec instanceof BlockSpec || spec instanceof SymbolSpec;
  }
}
