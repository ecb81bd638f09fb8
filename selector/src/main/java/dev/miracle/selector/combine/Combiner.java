package dev.miracle.selector.combine;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.ControlFlow;
import dev.miracle.selector.mir.DeadCode;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.rules.Executor;
import dev.miracle.selector.rules.RuleFile;
import org.jspecify.annotations.Nullable;

/**
 * Applies combines to each instruction, operands first, and again to whatever they make. It also
 * forwards copies and reuses equal instructions, so that rules see equal values as one.
 */
public final class Combiner {
  /** Ends the work on one instruction when rules undo each other. */
  private static final int MAX_REWRITES = 64;

  private final Executor executor;
  private final AvailableValues available = new AvailableValues();

  private Combiner(Executor executor) {
    this.executor = executor;
  }

  /** The combines that suit every target. */
  public static RuleFile sharedRules() {
    return RuleFile.resource(Combiner.class, "combines.rules");
  }

  public static void run(MachineFunction function, Executor executor) {
    Combiner combiner = new Combiner(executor);
    DeadCode.sweep(function);
    for (Block block : ControlFlow.reversePostOrder(function)) {
      Instruction at = block.first();
      while (at != null) {
        at = combiner.settle(at, block);
      }
    }
    DeadCode.sweep(function);
  }

  /** Returns the instruction that followed {@code first}. */
  private @Nullable Instruction settle(Instruction first, Block block) {
    Instruction end = first.next();
    int rewrites = 0;
    Instruction at = first;
    while (at != null && at != end) {
      forwardCopies(at);
      Instruction previous = at.previous();
      if (rewrites < MAX_REWRITES && combine(at)) {
        rewrites++;
        Instruction made = previous == null ? block.first() : previous.next();
        dropDeadOperands(at);
        at = made;
      } else {
        Instruction next = at.next();
        available.reuseOrOffer(at);
        at = next;
      }
    }
    return end;
  }

  private boolean combine(Instruction at) {
    if (isScalarOperation(at)) {
      return executor.apply(at);
    }
    return at.block().function().properties().contains(MachineFunction.Property.LEGALIZED)
        && ExtendingLoads.absorb(at);
  }

  private static boolean isScalarOperation(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof VirtualRegister register
          && register.type().isVector()) {
        return false;
      }
    }
    return instruction.is(Trait.GENERIC);
  }

  private static void forwardCopies(Instruction user) {
    for (int i = user.defCount(); i < user.operandCount(); i++) {
      if (user.operand(i) instanceof VirtualRegister used) {
        Instruction copy = used.definition();
        VirtualRegister source = copy == null ? null : plainSource(copy);
        if (source != null) {
          user.setOperand(i, source);
          // A phi's operand may be defined further on, where the walk has yet to stand.
          if (user.opcode() != GenericOpcode.G_PHI && user.opcode() != GenericOpcode.PHI) {
            removeIfDead(used);
          }
        }
      }
    }
  }

  /** What a copy reads, if that could stand wherever its result does. */
  private static @Nullable VirtualRegister plainSource(Instruction copy) {
    return copy.opcode() == GenericOpcode.COPY
            && copy.operand(1) instanceof VirtualRegister source
            && copy.register(0).registerClass() == null
            && source.type() == copy.type(0)
        ? source
        : null;
  }

  /** Keeps use counts exact for the rules that ask for a single use. */
  private static void dropDeadOperands(Instruction removed) {
    for (int i = removed.defCount(); i < removed.operandCount(); i++) {
      if (removed.operand(i) instanceof VirtualRegister used) {
        removeIfDead(used);
      }
    }
  }

  private static void removeIfDead(VirtualRegister register) {
    Instruction definition = register.definition();
    if (definition != null && definition.isDead()) {
      definition.remove();
    }
  }
}
