package dev.miracle.selector.arm.select;

import static dev.miracle.selector.arm.isa.Registers.*;

import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import java.util.Objects;

/**
 * Selects what rules cannot say: addresses that the linker fills in, the jump through a table, and
 * the words of a D or Q register.
 */
final class UnmatchedForms {
  /** ELF32 keeps the offset from a symbol in the 16 bits of MOVW or MOVT, as a signed number. */
  private static final int ADDEND_REACH = 1 << 15;

  /** "Shift left by two", as ARM's indexed loads pack it. */
  private static final Immediate TIMES_FOUR = Immediate.of(2 << 13 | 2);

  private final Arm machine;
  private final Builder builder;

  UnmatchedForms(Arm machine, Builder builder) {
    this.machine = machine;
    this.builder = builder;
  }

  boolean select(Instruction instruction) {
    if (!(instruction.opcode() instanceof GenericOpcode opcode)) {
      return false;
    }
    switch (opcode) {
      case G_GLOBAL_VALUE, G_CONSTANT_POOL, G_JUMP_TABLE ->
          builder.copy(instruction.register(0), address(instruction.operand(1)));
      case G_BRJT -> jump(word(instruction, 0), word(instruction, 2));
      case G_MERGE_VALUES -> builder.copy(instruction.register(0), merge(instruction));
      case G_UNMERGE_VALUES -> unmerge(instruction);
      default -> {
        return false;
      }
    }
    return true;
  }

  private VirtualRegister address(Operand place) {
    if (place instanceof Symbol symbol && Math.abs(symbol.offset()) >= ADDEND_REACH) {
      VirtualRegister start = address(new Symbol(symbol.name(), symbol.external(), 0));
      return make(rGPR, "ADDrr", start, address(Immediate.of(symbol.offset() & 0xFFFFFFFFL)));
    }
    return make(rGPR, "MOVi32imm", place);
  }

  /** An entry is the distance from the table to its block. */
  private void jump(VirtualRegister table, VirtualRegister index) {
    VirtualRegister distance =
        machine.isThumb()
            ? make(rGPR, "t2LDRs", table, index, Immediate.of(2))
            : make(rGPR, "LDRrs", table, index, TIMES_FOUR);
    Objects.requireNonNull(distance.definition())
        .setAccesses(List.of(MemoryAccess.load(Type.S32, Integer.BYTES)));
    VirtualRegister target = make(rGPR, "ADDrr", table, distance);
    builder.insert(machine.instructions().get("BX", "tBRIND").with(target));
  }

  private VirtualRegister merge(Instruction merge) {
    if (merge.type(0) == Type.S64) {
      return pair(merge, 1);
    }
    VirtualRegister whole = builder.function().newRegister(MQPR);
    builder.insert(GenericOpcode.IMPLICIT_DEF, 1, whole);
    for (int half = 0; half < DSUB.size(); half++) {
      VirtualRegister more = builder.function().newRegister(MQPR);
      builder.insert(
          GenericOpcode.INSERT_SUBREG, 1, more, whole, pair(merge, 1 + 2 * half), DSUB.get(half));
      whole = more;
    }
    return whole;
  }

  private VirtualRegister pair(Instruction merge, int low) {
    return make(DPR_VFP2, "VMOVDRR", word(merge, low), word(merge, low + 1));
  }

  private void unmerge(Instruction unmerge) {
    VirtualRegister source = unmerge.register(unmerge.defCount());
    boolean isQuad = source.bits() == MQPR.bits();
    VirtualRegister whole = copy(isQuad ? MQPR : DPR_VFP2, source);
    for (int half = 0; half < unmerge.defCount() / 2; half++) {
      VirtualRegister pair =
          isQuad ? copy(DPR_VFP2, new SubRegister(whole, DSUB.get(half))) : whole;
      VirtualRegister high = builder.function().newRegister(rGPR);
      builder.copy(unmerge.register(2 * half), make(rGPR, "VMOVRRD", high, pair));
      builder.copy(unmerge.register(2 * half + 1), high);
    }
  }

  private VirtualRegister word(Instruction user, int operand) {
    return copy(rGPR, user.operand(operand));
  }

  private VirtualRegister copy(RegisterClass type, Operand source) {
    return builder.copy(builder.function().newRegister(type), source).register(0);
  }

  /** An instruction whose first def is new. */
  private VirtualRegister make(RegisterClass type, String name, Operand... others) {
    Operand[] operands = new Operand[others.length + 1];
    operands[0] = builder.function().newRegister(type);
    System.arraycopy(others, 0, operands, 1, others.length);
    return builder.insert(machine.instructions().get(name).with(operands)).register(0);
  }
}
