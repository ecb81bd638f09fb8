package dev.miracle.selector.mir.verify;

import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Register;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The instruction being checked, with accessors that tolerate operands of the wrong kind. */
final class Subject {
  private final List<Violation> violations = new ArrayList<>();
  private @Nullable Instruction instruction;
  private int firstOwn;

  void moveTo(Instruction next) {
    instruction = next;
    firstOwn = violations.size();
  }

  Instruction instruction() {
    return Objects.requireNonNull(instruction);
  }

  List<Violation> violations() {
    return violations;
  }

  /** Whether this instruction has broken no rule so far. */
  boolean isClean() {
    return violations.size() == firstOwn;
  }

  /** Reports {@code message}, once for each instruction, unless {@code holds}; which it returns. */
  boolean require(boolean holds, String message) {
    if (!holds) {
      Violation violation = new Violation(message, instruction);
      if (!violations.subList(firstOwn, violations.size()).contains(violation)) {
        violations.add(violation);
      }
    }
    return holds;
  }

  /** Like {@link #require}, for a message that follows the opcode's name. */
  boolean requireOfOpcode(boolean holds, String rest) {
    return holds || require(false, instruction().opcode().name() + " " + rest);
  }

  /** Whether all is well, that is, not {@code faulty}. */
  boolean forbid(boolean faulty, String message) {
    return require(!faulty, message);
  }

  int count() {
    return instruction().explicitCount();
  }

  Operand operand(int index) {
    return instruction().operand(index);
  }

  /** {@link Type#NONE} for anything but a typed register. */
  Type type(int index) {
    return operand(index) instanceof VirtualRegister register ? register.type() : Type.NONE;
  }

  boolean isRegister(int index) {
    return operand(index) instanceof Register || operand(index) instanceof SubRegister;
  }

  boolean isImmediate(int index) {
    return operand(index) instanceof Immediate;
  }

  boolean isImmediateUpTo(int index, long most) {
    return operand(index) instanceof Immediate immediate
        && immediate.value() >= 0
        && immediate.value() <= most;
  }

  long immediate(int index) {
    return instruction().immediate(index);
  }

  /** Whether the operands from {@code from} up to but not including {@code to} have one type. */
  boolean haveOneType(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      if (type(i) != type(from)) {
        return false;
      }
    }
    return true;
  }

  /** Whether two operands are both no vectors, or vectors with as many lanes. */
  boolean haveSameLanes(int first, int second) {
    return type(first).lanes() == type(second).lanes()
        && type(first).isVector() == type(second).isVector()
        && type(first).isScalable() == type(second).isScalable();
  }

  void requireSameLanes(int first, int second) {
    if (require(
        type(first).isVector() == type(second).isVector(),
        "operand types must be all-vector or all-scalar")) {
      require(
          haveSameLanes(first, second), "operand types must preserve number of vector elements");
    }
  }
}
