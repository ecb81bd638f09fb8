package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;

/**
 * What each legal register is known to hold unless it is poison: how few bits its value needs, and
 * whether every use sees the same value. One step for each instruction, from its operands' facts.
 */
final class Facts {
  /** Enough for the count of any word's bits. */
  private static final int COUNT_BITS = 7;

  /** Other operations on floats and vectors may leave bits open, as of a NaN or above a lane. */
  private static final Set<GenericOpcode> KEEP_BITS =
      EnumSet.of(G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC, G_CONCAT_VECTORS, G_FNEG, G_FABS, G_FCMP);

  private byte[] leadingZeros;
  private byte[] signCopies;
  private boolean[] stable;

  Facts(int expectedRegisters) {
    leadingZeros = new byte[expectedRegisters];
    signCopies = new byte[expectedRegisters];
    stable = new boolean[expectedRegisters];
  }

  int unsignedBits(VirtualRegister word) {
    return laneBits(word) - (word.id() < stable.length ? leadingZeros[word.id()] : 0);
  }

  int signedBits(VirtualRegister word) {
    return laneBits(word) - (word.id() < stable.length ? signCopies[word.id()] : 0);
  }

  /** Whether {@code word} is the {@code G_ZEXT} or {@code G_SEXT} of its low {@code bits}. */
  boolean isExtended(GenericOpcode kind, VirtualRegister word, int bits) {
    return (kind == G_ZEXT ? unsignedBits(word) : signedBits(word)) <= bits;
  }

  /** Whether {@code word} certainly has no undefined bit. */
  boolean isStable(VirtualRegister word) {
    return word.id() < stable.length && stable[word.id()];
  }

  /**
   * Adds that {@code word} fits so many bits as an unsigned number, and so many as a signed one.
   */
  void bound(VirtualRegister word, int unsigned, int signed) {
    reserve(word);
    int fewestUnsigned = Math.max(0, Math.min(unsigned, unsignedBits(word)));
    int fewestSigned = Math.max(1, Math.min(signed, signedBits(word)));
    leadingZeros[word.id()] = (byte) (laneBits(word) - fewestUnsigned);
    signCopies[word.id()] = (byte) (laneBits(word) - Math.min(fewestSigned, fewestUnsigned + 1));
  }

  void boundUnsigned(VirtualRegister word, int bits) {
    bound(word, bits, laneBits(word));
  }

  void learn(Instruction legal) {
    if (legal.defCount() == 0
        || !(legal.opcode() instanceof GenericOpcode opcode)
        || !(legal.operand(0) instanceof VirtualRegister result)) {
      return;
    }
    boolean isStable = opcode == G_FREEZE || hasStableResults(legal, opcode);
    for (int i = 0; i < legal.defCount(); i++) {
      reserve(legal.register(i));
      stable[legal.register(i).id()] = isStable;
    }
    if (opcode.form() == Form.OVERFLOW || opcode.form() == Form.CARRY) {
      boundUnsigned(legal.register(1), 1);
    } else if (!result.type().isPointer()
        && result.type() != Type.NONE
        && laneBits(result) <= Long.SIZE) {
      learnBounds(legal, opcode, result);
    }
  }

  private boolean hasStableResults(Instruction legal, GenericOpcode opcode) {
    if (opcode == G_IMPLICIT_DEF
        || opcode == GenericOpcode.IMPLICIT_DEF
        || opcode == G_ANYEXT
        || (opcode.domain() != Domain.INTEGER
            && opcode != G_FCONSTANT
            && !KEEP_BITS.contains(opcode))
        || opcode.is(Trait.LOADS)) {
      return false;
    }
    for (int i = legal.defCount(); i < legal.operandCount(); i++) {
      VirtualRegister used = legal.virtualAt(i);
      if (used != null && !isStable(used)) {
        return false;
      }
    }
    return true;
  }

  private void learnBounds(Instruction at, GenericOpcode opcode, VirtualRegister result) {
    int all = laneBits(result);
    switch (opcode) {
      case G_CONSTANT -> {
        IntConstant value = (IntConstant) at.operand(1);
        bound(result, length(value.unsigned()), length(value.signed() ^ value.signed() >> 63) + 1);
      }
      case COPY -> {
        if (at.operand(1) instanceof VirtualRegister source && source.type() == result.type()) {
          bound(result, unsignedBits(source), signedBits(source));
        }
      }
      case G_TRUNC -> bound(result, unsigned(at, 1), signed(at, 1));
      case G_ZEXT, G_UDIV -> boundUnsigned(result, unsigned(at, 1));
      case G_SEXT -> bound(result, all, signed(at, 1));
      case G_ASSERT_ZEXT -> boundUnsigned(result, Math.min(unsigned(at, 1), (int) at.immediate(2)));
      case G_ASSERT_SEXT, G_SEXT_INREG ->
          bound(result, all, Math.min(signed(at, 1), (int) at.immediate(2)));
      case G_ZEXTLOAD, G_INDEXED_ZEXTLOAD -> boundUnsigned(result, laneBits(at.access().type()));
      case G_SEXTLOAD, G_INDEXED_SEXTLOAD -> bound(result, all, laneBits(at.access().type()));
      case G_ICMP, G_FCMP ->
          bound(result, result.type().isVector() ? all : 1, result.type().isVector() ? 1 : all);
      case G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC -> {
        int unsigned = 0;
        int signed = 1;
        for (int i = 1; i < at.operandCount(); i++) {
          unsigned = Math.max(unsigned, unsigned(at, i));
          signed = Math.max(signed, signed(at, i));
        }
        bound(result, unsigned, signed);
      }
      case G_CTLZ -> boundUnsigned(result, COUNT_BITS);
      case G_AND -> bound(result, Math.min(unsigned(at, 1), unsigned(at, 2)), widerSigned(at, 1));
      case G_OR, G_XOR, G_CONCAT_VECTORS -> bound(result, widerUnsigned(at, 1), widerSigned(at, 1));
      case G_SELECT -> bound(result, widerUnsigned(at, 2), widerSigned(at, 2));
      case G_ADD -> bound(result, widerUnsigned(at, 1) + 1, widerSigned(at, 1) + 1);
      case G_SUB -> bound(result, all, widerSigned(at, 1) + 1);
      case G_MUL -> bound(result, unsigned(at, 1) + unsigned(at, 2), signed(at, 1) + signed(at, 2));
      case G_SHL -> {
        int amount = amount(at, 2, all);
        bound(result, unsigned(at, 1) + amount, signed(at, 1) + amount);
      }
      case G_LSHR -> boundUnsigned(result, unsigned(at, 1) - amount(at, 2, 0));
      case G_ASHR -> bound(result, all, signed(at, 1) - amount(at, 2, 0));
      case G_UBFX -> boundUnsigned(result, amount(at, 3, all));
      case G_SBFX -> bound(result, all, amount(at, 3, all));
      default -> {}
    }
  }

  private int unsigned(Instruction at, int operand) {
    return unsignedBits(at.register(operand));
  }

  private int signed(Instruction at, int operand) {
    return signedBits(at.register(operand));
  }

  private int widerUnsigned(Instruction at, int first) {
    return Math.max(unsigned(at, first), unsigned(at, first + 1));
  }

  private int widerSigned(Instruction at, int first) {
    return Math.max(signed(at, first), signed(at, first + 1));
  }

  private static int amount(Instruction at, int operand, int otherwise) {
    IntConstant amount = Definitions.constant(at.register(operand));
    boolean inRange =
        amount != null && amount.signed() >= 0 && amount.signed() < laneBits(at.type(0));
    return amount != null && inRange ? (int) amount.signed() : otherwise;
  }

  private static int length(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(value);
  }

  private void reserve(VirtualRegister word) {
    if (word.id() >= stable.length) {
      int capacity = 2 * word.id() + 1;
      leadingZeros = Arrays.copyOf(leadingZeros, capacity);
      signCopies = Arrays.copyOf(signCopies, capacity);
      stable = Arrays.copyOf(stable, capacity);
    }
  }
}
