package dev.miracle.selector.select;

import static dev.miracle.selector.select.FlagForms.NONE;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Drops a compare when the flags already say what it would: after the same compare, or when it only
 * turns a boolean that was set from them back into flags. Each rule sets the flags that it reads,
 * which is simple and safe; this pass is what makes carry chains and overflow checks short.
 */
public final class FlagReuse {
  /** Those that change the flags without naming them: a call, or an opcode unknown here. */
  private static final int CLOBBERS = Trait.maskOf(Trait.CALL, Trait.SIDE_EFFECTS);

  /** Only the latest booleans are looked at, so that a long run of them stays linear. */
  private static final int MOST_MIRRORS = 8;

  private final FlagForms forms;
  private final PhysicalRegister flags;
  private final List<Instruction> mirrors = new ArrayList<>();
  private @Nullable Instruction setter;

  private FlagReuse(FlagForms forms) {
    this.forms = forms;
    flags = forms.flags();
  }

  public static void run(MachineFunction function, FlagForms forms) {
    FlagReuse pass = new FlagReuse(forms);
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
    if (setsFlags(instruction)) {
      if (forms.isCompare(instruction)
          && !readsFlags(instruction)
          && (repeatsSetter(instruction) || undoesMirror(instruction))) {
        instruction.remove();
      } else {
        flagsSetBy(instruction);
      }
    } else if (instruction.is(Trait.TERMINATOR)) {
      forms.branchOnFlags(instruction, this::mirrored);
    } else if ((instruction.opcode().traits() & CLOBBERS) != 0) {
      flagsSetBy(null);
    } else if (forms.oneIf(instruction) != NONE) {
      mirrors.add(instruction);
    }
  }

  private boolean setsFlags(Instruction instruction) {
    return instruction.implicitDefs().contains(flags)
        || (instruction.defCount() > 0 && instruction.operand(0) == flags);
  }

  private boolean readsFlags(Instruction instruction) {
    for (int i = instruction.defCount(); i < instruction.operandCount(); i++) {
      if (instruction.operand(i) == flags && !instruction.isLateDef(i)) {
        return true;
      }
    }
    return false;
  }

  private boolean repeatsSetter(Instruction compare) {
    Instruction earlier = setter;
    if (earlier == null
        || earlier.opcode() != compare.opcode()
        || earlier.operandCount() != compare.operandCount()) {
      return false;
    }
    for (int i = compare.defCount(); i < compare.operandCount(); i++) {
      Operand operand = compare.operand(i);
      if (mayChange(operand) || !operand.equals(earlier.operand(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean mayChange(Operand operand) {
    return operand instanceof PhysicalRegister register
        && register.role() != PhysicalRegister.Role.ZERO
        && register != PhysicalRegister.NONE;
  }

  /** The condition under which {@code value} is 1, if it was set from the current flags. */
  private int mirrored(Operand value) {
    int oldest = Math.max(0, mirrors.size() - MOST_MIRRORS);
    for (int i = mirrors.size() - 1; i >= oldest && value instanceof VirtualRegister; i--) {
      if (mirrors.get(i).operand(0) == value) {
        return forms.oneIf(mirrors.get(i));
      }
    }
    return NONE;
  }

  private boolean undoesMirror(Instruction compare) {
    FlagForms.Probe probe = mirrors.isEmpty() ? null : forms.probeOf(compare);
    int condition = probe == null ? NONE : mirrored(probe.value());
    Instruction reader = condition == NONE ? null : onlyReader(compare);
    if (probe == null || reader == null) {
      return false;
    }
    return switch (probe.question()) {
      case CARRY -> condition == ConditionCodes.HS && forms.takesCarry(reader);
      case BORROW -> condition == ConditionCodes.LO && forms.takesCarry(reader);
      case IS_ZERO -> askDirectly(reader, condition);
    };
  }

  private boolean askDirectly(Instruction reader, int whenOne) {
    int index = forms.conditionIndex(reader);
    long asked = index == NONE ? NONE : reader.immediate(index);
    if (asked != ConditionCodes.NE && asked != ConditionCodes.EQ) {
      return false;
    }
    reader.setOperand(index, Immediate.of(asked == ConditionCodes.NE ? whenOne : whenOne ^ 1));
    return true;
  }

  /** The instruction that reads the flags of {@code compare}, if there is just one. */
  private @Nullable Instruction onlyReader(Instruction compare) {
    Instruction reader = null;
    for (Instruction at = compare.next(); at != null; at = at.next()) {
      if (readsFlags(at)) {
        if (reader != null) {
          return null;
        }
        reader = at;
      }
      if (setsFlags(at)) {
        break;
      }
    }
    return reader;
  }
}
