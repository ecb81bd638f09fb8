package dev.miracle.selector.select;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.ControlFlow;
import dev.miracle.selector.mir.DeadCode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.rules.Executor;
import dev.miracle.selector.rules.RegisterClasses;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Selects from the last instruction to the first, so that a rule still sees generic operands. */
public final class InstructionSelector {
  /** A rule may hand generic instructions to other rules, but not for ever. */
  private static final int MAX_HANDOVERS = 200;

  private final Executor executor;
  private final SelectionHooks hooks;
  private final RegisterClasses classes;
  private final Builder builder;

  private InstructionSelector(
      MachineFunction function, Executor executor, SelectionHooks hooks, RegisterClasses classes) {
    this.executor = executor;
    this.hooks = hooks;
    this.classes = classes;
    this.builder = new Builder(function.blocks().get(0));
  }

  public static void run(
      MachineFunction function, Executor executor, SelectionHooks hooks, RegisterClasses classes) {
    InstructionSelector selector = new InstructionSelector(function, executor, hooks, classes);
    List<Block> order = ControlFlow.reversePostOrder(function);
    for (int i = order.size() - 1; i >= 0; i--) {
      Instruction at = order.get(i).last();
      while (at != null) {
        Instruction previous = at.previous();
        selector.selectAll(at, previous);
        at = previous;
      }
    }
    for (Block block : order) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        selector.settleRegisters(at);
      }
    }
    hooks.finish(function);
    DeadCode.sweep(function);
    function.properties().add(MachineFunction.Property.SELECTED);
  }

  /** Selects {@code last}, and all that this puts between {@code boundary} and it. */
  private void selectAll(Instruction last, @Nullable Instruction boundary) {
    Block block = last.block();
    int handovers = 0;
    Instruction at = last;
    while (at != null && at != boundary) {
      Instruction next = at.next();
      if (at.isDead()) {
        at.remove();
      } else if (!at.is(Trait.GENERIC)) {
        at = at.previous();
        continue;
      } else if (++handovers > MAX_HANDOVERS) {
        throw new IllegalStateException("rules keep rewriting " + at.opcode().name());
      } else {
        select(at);
      }
      at = next == null ? block.last() : next.previous();
    }
  }

  private void select(Instruction instruction) {
    builder.before(instruction);
    hooks.lower(instruction, builder);
    if (selectEarly(instruction) || executor.apply(instruction)) {
      return;
    }
    if (!hooks.selectLate(instruction, builder)) {
      throw new IllegalStateException("cannot select " + describe(instruction));
    }
    instruction.remove();
  }

  private boolean selectEarly(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (opcode == G_PHI || opcode == G_IMPLICIT_DEF) {
      instruction.setOpcode(opcode == G_PHI ? PHI : IMPLICIT_DEF);
      return true;
    }
    if (isMove(instruction)) {
      builder.copy(instruction.register(0), instruction.operand(1));
    } else if (!hooks.selectEarly(instruction, builder)) {
      return false;
    }
    instruction.remove();
    return true;
  }

  private static boolean isMove(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    return instruction.is(Trait.HINT)
        || opcode == G_FREEZE
        || opcode == G_CONSTANT_FOLD_BARRIER
        || opcode == G_PTRTOINT
        || opcode == G_INTTOPTR
        || opcode == G_ADDRSPACE_CAST
        || opcode == G_BITCAST;
  }

  private static String describe(Instruction instruction) {
    StringBuilder text = new StringBuilder(instruction.opcode().name());
    for (int i = 0; i < instruction.explicitCount(); i++) {
      if (instruction.operand(i) instanceof VirtualRegister register) {
        text.append(' ').append(register.bank()).append('(').append(register.type()).append(')');
      }
    }
    return text.toString();
  }

  /** Trades the types of the defs for classes, and reads past copies that change nothing. */
  private void settleRegisters(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (!(instruction.operand(i) instanceof VirtualRegister register)) {
        continue;
      }
      RegisterClass own = classOf(register);
      Instruction definition = register.definition();
      if (i < instruction.defCount()) {
        register.setType(Type.NONE);
      } else if (definition != null
          && definition.opcode() == COPY
          && definition.operand(1) instanceof VirtualRegister source
          && classes.constrain(source, own)) {
        instruction.setOperand(i, source);
      }
    }
  }

  private RegisterClass classOf(VirtualRegister register) {
    if (register.registerClass() == null) {
      register.setRegisterClass(classes.defaultClass(register.bank(), register.bits()));
    }
    return Objects.requireNonNull(register.registerClass());
  }
}
