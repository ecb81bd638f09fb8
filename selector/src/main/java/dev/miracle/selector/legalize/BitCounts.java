package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;

/** Expands the counts of leading zeros, trailing zeros and ones. */
final class BitCounts {
  private BitCounts() {}

  static void widenLeading(Emitter e, Instruction instruction, Type wide) {
    VirtualRegister value = instruction.register(1);
    int added = laneBits(wide) - laneBits(value);
    if (instruction.opcode() == G_CTLZ) {
      VirtualRegister count = count(e, G_CTLZ, e.resize(G_ZEXT, wide, value));
      e.finish(instruction, e.binary(G_SUB, count, added));
    } else {
      e.finish(
          instruction, count(e, G_CTLZ, e.shift(G_SHL, e.resize(G_ANYEXT, wide, value), added)));
    }
  }

  static void widenTrailing(Emitter e, Instruction instruction, Type wide) {
    VirtualRegister value = e.resize(G_ANYEXT, wide, instruction.register(1));
    if (instruction.opcode() == G_CTTZ || !e.isStable(value)) {
      value = e.binary(G_OR, value, e.onesFrom(wide, laneBits(instruction.type(1))));
    }
    e.finish(instruction, count(e, G_CTTZ, value));
  }

  static void narrowLeading(Emitter e, Instruction instruction) {
    narrowZeros(e, instruction, G_CTLZ);
  }

  static void narrowTrailing(Emitter e, Instruction instruction) {
    narrowZeros(e, instruction, G_CTTZ);
  }

  /** Starts at the far end; each nearer word that is not zero takes over. */
  private static void narrowZeros(Emitter e, Instruction instruction, GenericOpcode opcode) {
    VirtualRegister[] words = e.parts(e.stable(instruction, 1)).clone();
    Shifts.mirrorIf(opcode == G_CTLZ, words);
    VirtualRegister count = zerosUpTo(e, opcode, words, words.length - 1);
    for (int i = words.length - 2; i >= 0; i--) {
      VirtualRegister nearer = zerosUpTo(e, opcode, words, i);
      count = e.select(e.compare(IntPredicate.NE, words[i], 0), nearer, count);
    }
    e.finish(instruction, count);
  }

  private static VirtualRegister zerosUpTo(
      Emitter e, GenericOpcode opcode, VirtualRegister[] words, int index) {
    return e.binary(G_ADD, e.unary(opcode, words[index]), (long) index * words[index].bits());
  }

  static void narrowPopulation(Emitter e, Instruction instruction) {
    VirtualRegister count = e.constant(e.types().word(), 0);
    for (VirtualRegister word : e.parts(instruction.register(1))) {
      count = e.binary(G_ADD, count, Folding.isZero(word) ? word : e.unary(G_CTPOP, word));
    }
    e.finish(instruction, count);
  }

  static void leading(Emitter e, Instruction instruction) {
    e.finish(instruction, count(e, G_CTLZ, instruction.register(1)));
  }

  static void trailing(Emitter e, Instruction instruction) {
    e.finish(instruction, count(e, G_CTLZ, e.unary(G_BITREVERSE, instruction.register(1))));
  }

  /** Adds up bits in pairs, nibbles and bytes of a register, and the bytes by a multiplication. */
  static void population(Emitter e, Instruction instruction) {
    VirtualRegister value = e.stable(instruction, 1);
    VirtualRegister odd = e.binary(G_AND, e.shift(G_LSHR, value, 1), everyByte(0x55));
    VirtualRegister pairs = e.binary(G_SUB, value, odd);
    VirtualRegister nibbles =
        e.binary(
            G_ADD,
            e.binary(G_AND, pairs, everyByte(0x33)),
            e.binary(G_AND, e.shift(G_LSHR, pairs, 2), everyByte(0x33)));
    VirtualRegister count =
        e.binary(G_AND, e.binary(G_ADD, nibbles, e.shift(G_LSHR, nibbles, 4)), everyByte(0x0f));
    if (e.facts().unsignedBits(value) > Byte.SIZE) {
      count = e.shift(G_LSHR, e.binary(G_MUL, count, everyByte(1)), value.bits() - Byte.SIZE);
    }
    e.finish(instruction, count);
  }

  private static VirtualRegister count(Emitter e, GenericOpcode opcode, VirtualRegister value) {
    return e.emit(
        opcode, value.type().isVector() ? value.type() : e.types().part(value.bits()), value);
  }

  static long everyByte(int pattern) {
    return pattern * 0x0101010101010101L;
  }
}
