package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.Arrays;

/** Splits the operations that go word by word, with at most a carry between words. */
final class Narrowing {
  private Narrowing() {}

  static void constant(Emitter e, Instruction instruction) {
    BigInteger value = ((IntConstant) instruction.operand(1)).bigSigned();
    Type word = e.types().word();
    VirtualRegister[] words = resultWords(e, instruction);
    Arrays.setAll(words, i -> e.constant(word, value.shiftRight(i * word.bits()).longValue()));
    e.finishWithParts(instruction, words);
  }

  static void undefined(Emitter e, Instruction instruction) {
    VirtualRegister[] words = resultWords(e, instruction);
    Arrays.fill(words, e.emit(G_IMPLICIT_DEF, e.types().word()));
    e.finishWithParts(instruction, words);
  }

  static void unary(Emitter e, Instruction instruction) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    boolean reverses = opcode == G_BSWAP || opcode == G_BITREVERSE;
    VirtualRegister[] source = e.parts(instruction.register(1));
    VirtualRegister[] words = resultWords(e, instruction);
    Arrays.setAll(words, i -> e.unary(opcode, source[reverses ? words.length - 1 - i : i]));
    e.finishWithParts(instruction, words);
  }

  static void bitwise(Emitter e, Instruction instruction) {
    VirtualRegister[] left = e.parts(instruction.register(1));
    VirtualRegister[] right = e.parts(instruction.register(2));
    VirtualRegister[] words = resultWords(e, instruction);
    Arrays.setAll(words, i -> e.binary((GenericOpcode) instruction.opcode(), left[i], right[i]));
    e.finishWithParts(instruction, words);
  }

  static void select(Emitter e, Instruction instruction) {
    VirtualRegister condition = e.stable(instruction, 1);
    VirtualRegister[] yes = e.parts(instruction.register(2));
    VirtualRegister[] no = e.parts(instruction.register(3));
    VirtualRegister[] words = resultWords(e, instruction);
    Arrays.setAll(words, i -> e.select(condition, yes[i], no[i]));
    e.finishWithParts(instruction, words);
  }

  static void signExtendInRegister(Emitter e, Instruction instruction) {
    int bits = (int) instruction.immediate(2);
    e.finish(instruction, e.extendInPlace(G_SEXT, instruction.register(1), bits));
  }

  static void addOrSubtract(Emitter e, Instruction instruction) {
    VirtualRegister[] left = e.parts(instruction.register(1));
    VirtualRegister[] right = e.parts(instruction.register(2));
    e.finishWithParts(
        instruction, CarryChain.wrapping(e, Signedness.subtracts(instruction), left, right));
  }

  static void overflow(Emitter e, Instruction instruction) {
    VirtualRegister[] left = e.parts(instruction.register(2));
    VirtualRegister[] right = e.parts(instruction.register(3));
    boolean takesCarry = ((GenericOpcode) instruction.opcode()).form() == Form.CARRY;
    VirtualRegister carry =
        takesCarry ? e.resize(G_ZEXT, e.types().condition(), instruction.register(4)) : null;
    CarryChain chain = new CarryChain(e, Signedness.subtracts(instruction), carry);
    VirtualRegister[] words = resultWords(e, instruction);
    for (int i = 0; i < words.length; i++) {
      words[i] =
          i == words.length - 1 && Signedness.isSigned(instruction)
              ? chain.lastSigned(left[i], right[i])
              : chain.next(left[i], right[i]);
    }
    e.finish(instruction, e.values().join(instruction.type(0), words), chain.carry());
  }

  static void compare(Emitter e, Instruction instruction) {
    IntPredicate predicate = (IntPredicate) instruction.operand(1);
    VirtualRegister[] left = e.parts(instruction.register(2));
    VirtualRegister[] right = e.parts(instruction.register(3));
    e.finish(
        instruction,
        switch (predicate) {
          case EQ, NE -> equality(e, predicate, left, right);
          case ULT, SLT, UGE, SGE -> order(e, predicate, left, right);
          case UGT, SGT, ULE, SLE -> order(e, predicate.swapped(), right, left);
        });
  }

  private static VirtualRegister equality(
      Emitter e, IntPredicate predicate, VirtualRegister[] left, VirtualRegister[] right) {
    VirtualRegister difference = e.constant(e.types().word(), 0);
    for (int i = 0; i < left.length; i++) {
      if (left[i] != right[i]) {
        difference = e.binary(G_OR, difference, e.binary(G_XOR, left[i], right[i]));
      }
    }
    return e.compare(predicate, difference, 0);
  }

  /** Less-than is the borrow of a subtraction, once the sign bits of signed numbers are flipped. */
  private static VirtualRegister order(
      Emitter e, IntPredicate predicate, VirtualRegister[] left, VirtualRegister[] right) {
    int top = left.length - 1;
    long flip = predicate.isSigned() ? 1L << (left[top].bits() - 1) : 0;
    // Before the chain, which nothing should interrupt.
    VirtualRegister leftTop = e.binary(G_XOR, left[top], flip);
    VirtualRegister rightTop = e.binary(G_XOR, right[top], flip);
    CarryChain chain = new CarryChain(e, true, null);
    for (int i = 0; i < top; i++) {
      chain.next(left[i], right[i]);
    }
    if (!chain.mayCarry()) {
      return e.compare(predicate, left[top], right[top]);
    }
    chain.next(leftTop, rightTop);
    boolean less = predicate == IntPredicate.ULT || predicate == IntPredicate.SLT;
    return e.binary(G_XOR, chain.carry(), less ? 0 : 1);
  }

  private static VirtualRegister[] resultWords(Emitter e, Instruction instruction) {
    return new VirtualRegister[e.types().partCount(instruction.type(0).bits())];
  }
}
