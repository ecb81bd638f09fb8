package dev.miracle.fuzz.reduce.mir;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/** A copy of a {@link CurrentCase} that edits change. */
final class EditedCase {
  final MachineFunction function;
  Input input;

  /** What becomes of the target. */
  Function<Target, Target> retargeting = Function.identity();

  private final IdentityHashMap<Instruction, Instruction> copies = new IdentityHashMap<>();

  EditedCase(CurrentCase base) {
    function = base.function.copy();
    input = base.input;
    List<Instruction> copied = FunctionViews.instructions(function);
    for (int i = 0; i < copied.size(); i++) {
      copies.put(base.instructions.get(i), copied.get(i));
    }
  }

  /** Changes the copy of {@code original}, unless an earlier edit has removed it. */
  void at(Instruction original, Consumer<Instruction> change) {
    Instruction copy = Objects.requireNonNull(copies.get(original));
    if (copy.isInBlock()) {
      change.accept(copy);
    }
  }

  VirtualRegister copyOf(VirtualRegister original) {
    return function.register(original.id());
  }

  Block entry() {
    return function.blocks().get(0);
  }

  /** A builder at the first place where the results of {@code definition} can be used. */
  static Builder after(Instruction definition) {
    Builder builder = new Builder(definition.block());
    return definition.isPhi()
        ? builder.at(definition.block(), definition.block().firstNonPhi())
        : builder.after(definition);
  }

  void replaceUses(VirtualRegister old, VirtualRegister replacement) {
    for (Instruction user : FunctionViews.instructions(function)) {
      for (int i = user.defCount(); i < user.operandCount(); i++) {
        if (user.operand(i) == old) {
          user.setOperand(i, replacement);
        }
      }
    }
  }

  void setInput(RegisterValue value) {
    List<RegisterValue> registers = new ArrayList<>(input.registers());
    registers.add(value);
    input = new Input(registers, input.patches());
  }
}
