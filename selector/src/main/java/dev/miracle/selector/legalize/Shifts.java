package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import java.util.Collections;

/** Splits shifts into words, and lowers bit-field extractions to shifts. */
final class Shifts {
  private Shifts() {}

  /** The amount of a shift if it is a constant in range, else -1. */
  static int constantAmount(Emitter e, Instruction shift) {
    IntConstant amount = e.values().constant(shift.register(2));
    if (amount == null || !amount.fitsLong()) {
      return -1;
    }
    long value = amount.unsigned();
    return value >= 0 && value < shift.type(0).bits() ? (int) value : -1;
  }

  /** A left shift is a right shift's mirror image, so both move words toward index 0. */
  static void narrow(Emitter e, Instruction instruction) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    VirtualRegister[] words = e.parts(instruction.register(1)).clone();
    VirtualRegister fill =
        opcode == G_ASHR ? e.signMask(words[words.length - 1]) : e.constant(e.types().word(), 0);
    mirrorIf(opcode == G_SHL, words);
    int amount = constantAmount(e, instruction);
    if (amount >= 0) {
      byConstant(e, opcode, words, fill, amount);
    } else {
      byVariable(e, opcode, words, fill, e.stable(instruction, 2));
    }
    mirrorIf(opcode == G_SHL, words);
    e.finishWithParts(instruction, words);
  }

  private static void byConstant(
      Emitter e, GenericOpcode opcode, VirtualRegister[] words, VirtualRegister fill, int amount) {
    int bits = amount % fill.bits();
    for (int i = 0; i < words.length; i++) {
      int from = i + amount / fill.bits();
      if (from >= words.length) {
        words[i] = fill;
      } else if (from == words.length - 1 || bits == 0) {
        words[i] = e.shift(opcode, words[from], bits);
      } else if (opcode == G_SHL) {
        words[i] = e.emit(G_FSHL, fill.type(), words[from], words[from + 1], e.amount(bits));
      } else {
        words[i] = e.emit(G_FSHR, fill.type(), words[from + 1], words[from], e.amount(bits));
      }
    }
  }

  /** Shifts within words, then by 1, 2, 4 ... whole words as the amount's high bits say. */
  private static void byVariable(
      Emitter e,
      GenericOpcode opcode,
      VirtualRegister[] words,
      VirtualRegister fill,
      VirtualRegister anyAmount) {
    int wordBits = fill.bits();
    VirtualRegister amount = e.resize(G_ZEXT, fill.type(), anyAmount);
    Funnels.Amounts within = Funnels.Amounts.masked(e, amount, wordBits);
    int last = words.length - 1;
    for (int i = 0; i < last; i++) {
      words[i] = Funnels.byVariable(e, opcode == G_SHL, words[i], words[i + 1], within);
    }
    words[last] = e.binary(opcode, words[last], within.amount());
    for (int step = 1; step <= last; step *= 2) {
      VirtualRegister moves =
          e.compare(IntPredicate.NE, e.binary(G_AND, amount, (long) step * wordBits), 0);
      for (int i = 0; i <= last; i++) {
        words[i] = e.select(moves, i + step <= last ? words[i + step] : fill, words[i]);
      }
    }
  }

  static void mirrorIf(boolean mirror, VirtualRegister[] words) {
    if (mirror) {
      Collections.reverse(Arrays.asList(words));
    }
  }

  static void signExtendInRegister(Emitter e, Instruction instruction) {
    int spare = laneBits(instruction.type(0)) - (int) instruction.immediate(2);
    e.finish(instruction, e.shift(G_ASHR, e.shift(G_SHL, instruction.register(1), spare), spare));
  }

  /** Moves the field to the top, then down. An empty field would shift by the whole width. */
  static void bitField(Emitter e, Instruction instruction) {
    VirtualRegister value = instruction.register(1);
    Type amountType = e.types().part(value.bits());
    VirtualRegister position = e.resize(G_ZEXT, amountType, instruction.register(2));
    VirtualRegister width = e.resize(G_ZEXT, amountType, e.stable(instruction, 3));
    VirtualRegister down = e.binary(G_SUB, e.constant(amountType, value.bits()), width);
    VirtualRegister atTop = e.binary(G_SHL, value, e.binary(G_SUB, down, position));
    VirtualRegister field = e.binary(Signedness.rightShift(instruction), atTop, down);
    VirtualRegister zero = e.constant(value.type(), 0);
    if (Definitions.constant(width) == null) {
      e.finish(instruction, e.select(e.compare(IntPredicate.EQ, width, 0), zero, field));
    } else {
      e.finish(instruction, Folding.isZero(width) ? zero : field);
    }
  }
}
