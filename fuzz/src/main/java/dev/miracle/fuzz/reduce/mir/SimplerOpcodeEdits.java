package dev.miracle.fuzz.reduce.mir;

import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_ASSERT_ALIGN;
import static dev.miracle.selector.mir.GenericOpcode.G_ASSERT_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_ASSERT_ZEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_LSHR;
import static dev.miracle.selector.mir.GenericOpcode.G_MUL;
import static dev.miracle.selector.mir.GenericOpcode.G_PTRMASK;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT_INREG;
import static dev.miracle.selector.mir.GenericOpcode.G_SHL;
import static dev.miracle.selector.mir.GenericOpcode.G_UDIV;
import static dev.miracle.selector.mir.GenericOpcode.G_UREM;
import static java.math.BigInteger.ONE;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;

/**
 * Edits that say the same in plainer opcodes. A compiler does likewise on its way to a faulty rule,
 * so without them one bug would have a minimal case for each way in.
 */
final class SimplerOpcodeEdits {

  static final Set<Opcode> SCALINGS = Set.of(G_MUL, G_UDIV, G_UREM);

  private SimplerOpcodeEdits() {}

  static List<Edit> of(CurrentCase base) {
    return base.instructions.stream()
        .filter(at -> at.is(Trait.HINT) || SCALINGS.contains(at.opcode()))
        .filter(at -> !at.type(0).isVector())
        .<Edit>map(at -> edited -> edited.at(at, SimplerOpcodeEdits::restate))
        .toList();
  }

  private static void restate(Instruction at) {
    if (at.opcode() == G_ASSERT_SEXT) {
      at.setOpcode(G_SEXT_INREG);
    } else if (at.opcode() == G_ASSERT_ZEXT) {
      rewrite(at, G_AND, ONE.shiftLeft((int) at.immediate(2)).subtract(ONE));
    } else if (at.opcode() == G_ASSERT_ALIGN) {
      rewrite(at, at.type(0).isPointer() ? G_PTRMASK : G_AND, BigInteger.valueOf(-at.immediate(2)));
    } else if (SCALINGS.contains(at.opcode())) {
      IntConstant factor = Definitions.constant(at.register(2));
      if (factor != null && factor.bigUnsigned().bitCount() == 1) {
        byPowerOfTwo(at, factor.bigUnsigned());
      }
    }
  }

  private static void byPowerOfTwo(Instruction at, BigInteger power) {
    if (at.opcode() == G_UREM) {
      rewrite(at, G_AND, power.subtract(ONE));
    } else {
      rewrite(at, at.opcode() == G_MUL ? G_SHL : G_LSHR, BigInteger.valueOf(power.bitLength() - 1));
    }
  }

  private static void rewrite(Instruction at, GenericOpcode opcode, BigInteger number) {
    VirtualRegister constant =
        new Builder(at.block()).before(at).constant(Type.scalar(at.type(0).bits()), number);
    at.setOpcode(opcode);
    at.setOperand(2, constant);
    at.setFlags(0);
  }
}
