package dev.miracle.selector.aarch64.select;

import static dev.miracle.selector.aarch64.isa.AArch64Opcode.*;
import static dev.miracle.selector.aarch64.isa.Registers.NZCV;
import static dev.miracle.selector.aarch64.isa.Registers.WZR;
import static dev.miracle.selector.aarch64.isa.Registers.XZR;

import dev.miracle.selector.aarch64.isa.Condition;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Drops a compare when the flags already say what it would: after the same compare, or when it only
 * turns a {@code cset} back into flags. Each rule sets the flags that it reads, which is simple and
 * safe; this pass is what makes carry chains and overflow checks short.
 */
final class FlagReuse {
  private static final Set<Opcode> CONDITIONAL =
      Set.of(CSELWr, CSELXr, CSINCWr, CSINCXr, CSINVWr, CSINVXr, CSNEGWr, CSNEGXr);

  /** Those that change the flags without naming them: a call, or an opcode unknown here. */
  private static final int CLOBBERS = Trait.maskOf(Trait.CALL, Trait.SIDE_EFFECTS);

  private final List<Instruction> mirrors = new ArrayList<>();
  private @Nullable Instruction setter;

  private FlagReuse() {}

  static void run(MachineFunction function) {
    FlagReuse pass = new FlagReuse();
    for (Block block : function.blocks()) {
      pass.flagsSetBy(null);
      for (Instruction instruction : block) {
        pass.visit(instruction);
      }
    }
  }

  private void flagsSetBy(@Nullable Instruction instruction) {
    setter = instruction;
    mirrors.clear();
  }

  private void visit(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (setsFlags(instruction)) {
      if (isCompare(instruction) && (repeatsSetter(instruction) || undoesMirror(instruction))) {
        instruction.remove();
      } else {
        flagsSetBy(instruction);
      }
    } else if (opcode == CBNZW || opcode == CBZW) {
      Condition condition = mirrored(instruction.operand(0));
      if (condition != null) {
        new Builder(instruction.block())
            .before(instruction)
            .insert(Bcc, 0, code(condition, opcode == CBNZW), instruction.operand(1));
        instruction.remove();
      }
    } else if ((opcode.traits() & CLOBBERS) != 0) {
      flagsSetBy(null);
    } else if (opcode == CSINCWr
        && instruction.operand(1) == WZR
        && instruction.operand(2) == WZR) {
      mirrors.add(instruction);
    }
  }

  private static boolean setsFlags(Instruction instruction) {
    return instruction.implicitDefs().contains(NZCV)
        || (instruction.defCount() > 0 && instruction.operand(0) == NZCV);
  }

  private static boolean readsFlags(Instruction instruction) {
    for (int i = instruction.defCount(); i < instruction.operandCount(); i++) {
      if (instruction.operand(i) == NZCV) {
        return true;
      }
    }
    return false;
  }

  private static boolean isCompare(Instruction instruction) {
    return instruction.defCount() == 1
        && (instruction.operand(0) == WZR || instruction.operand(0) == XZR)
        && !readsFlags(instruction);
  }

  private boolean repeatsSetter(Instruction compare) {
    Instruction earlier = setter;
    if (earlier == null || earlier.opcode() != compare.opcode()) {
      return false;
    }
    for (int i = 1; i < compare.operandCount(); i++) {
      Operand operand = compare.operand(i);
      boolean mayChange =
          operand instanceof PhysicalRegister register
              && register.role() != PhysicalRegister.Role.ZERO;
      if (mayChange || !operand.equals(earlier.operand(i))) {
        return false;
      }
    }
    return true;
  }

  /** The condition under which {@code value} is 1, if it was set from the current flags. */
  private @Nullable Condition mirrored(Operand value) {
    if (!(value instanceof VirtualRegister)) {
      return null;
    }
    // Only the latest few, so that a long run of them stays linear.
    for (int i = mirrors.size() - 1; i >= Math.max(0, mirrors.size() - 8); i--) {
      if (mirrors.get(i).operand(0) == value) {
        Condition whenZero = Condition.of(mirrors.get(i).immediate(3));
        return whenZero.holdsAlways() ? null : whenZero.inverted();
      }
    }
    return null;
  }

  private boolean undoesMirror(Instruction compare) {
    Instruction reader = onlyReader(compare);
    if (reader == null) {
      return false;
    }
    Opcode use = reader.opcode();
    if (compare.opcode() == SUBSWrr && compare.operand(1) == WZR) {
      return (use == SBCSWr || use == SBCSXr) && mirrored(compare.operand(2)) == Condition.LO;
    }
    Condition condition = mirrored(compare.operand(1));
    if (compare.opcode() != SUBSWri || condition == null || compare.immediate(3) != 0) {
      return false;
    }
    if (use == ADCSWr || use == ADCSXr) {
      return compare.immediate(2) == 1 && condition == Condition.HS;
    }
    boolean isSelect = CONDITIONAL.contains(use) || use.name().startsWith("FCSEL");
    if (!isSelect || compare.immediate(2) != 0) {
      return false;
    }
    Condition tested = Condition.of(reader.immediate(3));
    if (tested != Condition.NE && tested != Condition.EQ) {
      return false;
    }
    reader.setOperand(3, code(condition, tested == Condition.NE));
    return true;
  }

  /** The instruction after {@code compare}, if nothing else can read its flags. */
  private static @Nullable Instruction onlyReader(Instruction compare) {
    Instruction reader = compare.next();
    if (reader == null || !readsFlags(reader)) {
      return null;
    }
    Instruction at = reader;
    while (!setsFlags(at)) {
      at = at.next();
      if (at == null) {
        return reader;
      }
      if (readsFlags(at)) {
        return null;
      }
    }
    return reader;
  }

  private static Immediate code(Condition condition, boolean holds) {
    return Immediate.of((holds ? condition : condition.inverted()).code());
  }
}
