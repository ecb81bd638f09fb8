package dev.miracle.selector.aarch64.select;

import static dev.miracle.selector.aarch64.isa.AArch64Opcode.*;
import static dev.miracle.selector.aarch64.isa.Registers.NZCV;
import static dev.miracle.selector.aarch64.isa.Registers.WZR;
import static dev.miracle.selector.aarch64.isa.Registers.XZR;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.select.ConditionCodes;
import dev.miracle.selector.select.FlagForms;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A compare writes the zero register, and {@code cset} is a CSINC of it. */
final class AArch64Flags implements FlagForms {
  private static final Set<Opcode> CONDITIONAL =
      Set.of(CSELWr, CSELXr, CSINCWr, CSINCXr, CSINVWr, CSINVXr, CSNEGWr, CSNEGXr);
  private static final Set<Opcode> WITH_CARRY = Set.of(ADCSWr, ADCSXr, SBCSWr, SBCSXr);
  private static final int CONDITION = 3;

  @Override
  public PhysicalRegister flags() {
    return NZCV;
  }

  @Override
  public boolean isCompare(Instruction setter) {
    return setter.defCount() == 1 && (setter.operand(0) == WZR || setter.operand(0) == XZR);
  }

  @Override
  public @Nullable Probe probeOf(Instruction compare) {
    if (compare.opcode() == SUBSWrr && compare.operand(1) == WZR) {
      return new Probe(Question.BORROW, compare.operand(2));
    }
    if (compare.opcode() != SUBSWri || compare.immediate(2) > 1 || compare.immediate(3) != 0) {
      return null;
    }
    return new Probe(
        compare.immediate(2) == 0 ? Question.IS_ZERO : Question.CARRY, compare.operand(1));
  }

  @Override
  public int oneIf(Instruction at) {
    boolean isSet = at.opcode() == CSINCWr && at.operand(1) == WZR && at.operand(2) == WZR;
    return isSet && at.immediate(CONDITION) < ConditionCodes.ALWAYS
        ? (int) at.immediate(CONDITION) ^ 1
        : NONE;
  }

  @Override
  public boolean takesCarry(Instruction reader) {
    return WITH_CARRY.contains(reader.opcode());
  }

  @Override
  public int conditionIndex(Instruction reader) {
    Opcode opcode = reader.opcode();
    return CONDITIONAL.contains(opcode) || opcode.name().startsWith("FCSEL") ? CONDITION : NONE;
  }

  @Override
  public void branchOnFlags(Instruction terminator, ToIntFunction<Operand> oneIf) {
    Opcode opcode = terminator.opcode();
    int condition =
        opcode == CBNZW || opcode == CBZW ? oneIf.applyAsInt(terminator.operand(0)) : NONE;
    if (condition != NONE) {
      Immediate taken = Immediate.of(opcode == CBNZW ? condition : condition ^ 1);
      new Builder(terminator.block())
          .before(terminator)
          .insert(Bcc, 0, taken, terminator.operand(1));
      terminator.remove();
    }
  }
}
