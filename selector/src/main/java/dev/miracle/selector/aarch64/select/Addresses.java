package dev.miracle.selector.aarch64.select;

import static dev.miracle.selector.aarch64.isa.AArch64Opcode.*;
import static dev.miracle.selector.aarch64.isa.Registers.GPR64;
import static dev.miracle.selector.aarch64.isa.Registers.GPR64common;

import dev.miracle.selector.aarch64.isa.AArch64Opcode;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.ConstantPoolIndex;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.JumpTableIndex;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;

/**
 * Selects the addresses that the linker fills in, under the small code model, and the jump through
 * a table. Rules can neither flag a symbol nor load what their pattern did not.
 */
public final class Addresses {
  private static final String PAGE = "aarch64-page";
  private static final String WITHIN_PAGE = "aarch64-pageoff, aarch64-nc";
  private static final Immediate ZERO = Immediate.of(0);

  private Addresses() {}

  static boolean select(Instruction instruction, Builder builder) {
    if (!(instruction.opcode() instanceof GenericOpcode opcode)) {
      return false;
    }
    switch (opcode) {
      case G_GLOBAL_VALUE, G_CONSTANT_POOL, G_JUMP_TABLE ->
          builder.copy(instruction.register(0), of(instruction.operand(1), builder));
      case G_ADD_LOW -> {
        Operand low = flagged(instruction.operand(2), WITHIN_PAGE);
        builder.copy(
            instruction.register(0),
            make(builder, ADDXri, copy(builder, instruction, 1), low, ZERO));
      }
      case G_BRJT -> jump(copy(builder, instruction, 0), copy(builder, instruction, 2), builder);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** The address of a symbol, a jump table or a constant. */
  public static VirtualRegister of(Operand place, Builder builder) {
    AArch64Opcode opcode =
        place instanceof Symbol ? MOVaddr : place instanceof JumpTableIndex ? MOVaddrJT : MOVaddrCP;
    return make(builder, opcode, flagged(place, PAGE), flagged(place, WITHIN_PAGE));
  }

  private static Operand flagged(Operand place, String flags) {
    if (place instanceof Symbol symbol) {
      return new Symbol(symbol.name(), symbol.external(), symbol.offset(), flags);
    }
    return place instanceof ConstantPoolIndex constant
        ? new ConstantPoolIndex(constant.id(), constant.offset(), flags)
        : new JumpTableIndex(((JumpTableIndex) place).id(), flags);
  }

  /** An entry is the distance from the table to its block. */
  private static void jump(VirtualRegister table, VirtualRegister index, Builder builder) {
    VirtualRegister distance = builder.function().newRegister(GPR64);
    builder
        .insert(LDRSWroX, 1, distance, table, index, ZERO, Immediate.of(1))
        .setAccesses(List.of(MemoryAccess.load(Type.S32, Integer.BYTES)));
    builder.insert(BR, 0, make(builder, ADDXrr, table, distance));
  }

  private static VirtualRegister copy(Builder builder, Instruction user, int operand) {
    VirtualRegister result = builder.function().newRegister(GPR64common);
    builder.copy(result, user.operand(operand));
    return result;
  }

  private static VirtualRegister make(Builder builder, AArch64Opcode opcode, Operand... uses) {
    Operand[] operands = new Operand[uses.length + 1];
    VirtualRegister result = builder.function().newRegister(GPR64common);
    operands[0] = result;
    System.arraycopy(uses, 0, operands, 1, uses.length);
    builder.insert(opcode, 1, operands);
    return result;
  }
}
