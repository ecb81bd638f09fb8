package dev.miracle.selector.mir.verify;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.ControlFlow;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks what lies between instructions: edges, phis, single definitions and dominance. */
final class FlowChecks {
  private final MachineFunction function;
  private final List<Violation> violations;
  private final boolean[] inLayout;

  /** By register id. */
  private final @Nullable Instruction[] definitions;

  private final boolean[] alreadyDefined;

  /** By block id: the latest block or phi that has the block as a successor, predecessor, input. */
  private final @Nullable Block[] successorOf;

  private final @Nullable Block[] predecessorOf;
  private final @Nullable Instruction[] inputOf;

  FlowChecks(MachineFunction function, List<Violation> violations) {
    this.function = function;
    this.violations = violations;
    inLayout = new boolean[function.blockIdLimit()];
    successorOf = new Block[inLayout.length];
    predecessorOf = new Block[inLayout.length];
    inputOf = new Instruction[inLayout.length];
    definitions = new Instruction[function.registerCount()];
    alreadyDefined = new boolean[definitions.length];
  }

  void check() {
    List<Block> layout = function.blocks();
    require(!layout.isEmpty(), "Function has no basic block", null);
    for (Block block : layout) {
      inLayout[block.id()] = true;
      recordDefinitions(block);
    }
    boolean closed = true;
    for (int i = 0; i < layout.size(); i++) {
      closed &= checkEdges(layout.get(i), i + 1 < layout.size() ? layout.get(i + 1) : null);
    }
    if (closed) {
      ControlFlow flow = new ControlFlow(function);
      for (Block block : layout) {
        checkUses(block, flow);
      }
    }
  }

  private boolean require(boolean holds, String message, @Nullable Instruction instruction) {
    if (!holds) {
      violations.add(new Violation(message, instruction));
    }
    return holds;
  }

  private void recordDefinitions(Block block) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      for (int i = 0; i < at.defCount(); i++) {
        VirtualRegister register = at.virtualAt(i);
        if (register != null
            && require(
                definitions[register.id()] == null,
                "Multiple virtual register defs in SSA form",
                at)) {
          definitions[register.id()] = at;
        }
      }
    }
  }

  /** Whether all successors are in the function. */
  private boolean checkEdges(Block block, @Nullable Block next) {
    Instruction last = block.last();
    boolean closed = true;
    for (Block successor : block.successors()) {
      closed &=
          require(
              inLayout[successor.id()], "MBB has successor that isn't part of the function.", last);
      require(
          successorOf[successor.id()] != block,
          "MBB has duplicate entries in its successor list.",
          last);
      successorOf[successor.id()] = block;
    }
    boolean terminated = false;
    for (Instruction at = block.firstNonPhi(); at != null; at = at.next()) {
      require(!at.isPhi(), "Found PHI instruction after non-PHI", at);
      require(
          !terminated || at.is(Trait.TERMINATOR),
          "Non-terminator instruction after the first terminator",
          at);
      terminated |= at.is(Trait.TERMINATOR);
      for (int i = 0; i < at.explicitCount() && !at.isPhi(); i++) {
        if (at.operand(i) instanceof Block target) {
          require(
              successorOf[target.id()] == block,
              "MBB exits via jump or conditional branch, but its target isn't a CFG successor!",
              at);
        }
      }
    }
    boolean fallsThrough = next != null && successorOf[next.id()] == block;
    require(
        terminated || block.successors().size() == (fallsThrough ? 1 : 0),
        "MBB has unexpected successors which are not branch targets, fallthrough, EHPads, or"
            + " inlineasm_br targets.",
        last);
    return closed;
  }

  private void checkUses(Block block, ControlFlow flow) {
    for (Block predecessor : flow.predecessors(block)) {
      predecessorOf[predecessor.id()] = block;
    }
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (at.isPhi()) {
        checkPhi(at, flow);
      } else {
        for (int i = at.defCount(); i < at.operandCount(); i++) {
          checkUse(at, at.virtualAt(i), flow);
        }
      }
      for (int i = 0; i < at.defCount(); i++) {
        VirtualRegister register = at.virtualAt(i);
        if (register != null) {
          alreadyDefined[register.id()] = true;
        }
      }
    }
  }

  private void checkUse(Instruction user, @Nullable VirtualRegister register, ControlFlow flow) {
    Block home = register == null ? null : home(register, user);
    if (register != null && home != null) {
      boolean dominates =
          home == user.block() ? alreadyDefined[register.id()] : flow.dominates(home, user.block());
      require(dominates, "Virtual register defs don't dominate all uses.", user);
    }
  }

  /** The block that defines {@code register}; null, and reported, if none does. */
  private @Nullable Block home(VirtualRegister register, Instruction user) {
    Instruction definition = definitions[register.id()];
    require(definition != null, "Reading virtual register without a def", user);
    return definition == null ? null : definition.block();
  }

  private void checkPhi(Instruction phi, ControlFlow flow) {
    Block block = phi.block();
    require(
        phi.defCount() == 1 && phi.operand(0) instanceof VirtualRegister,
        "Expected first PHI operand to be a virtual register",
        phi);
    for (int i = 1; i < phi.explicitCount(); i += 2) {
      VirtualRegister value = phi.virtualAt(i);
      if (value == null) {
        require(false, "Expected PHI operand to be a register", phi);
      } else if (!(i + 1 < phi.explicitCount() && phi.operand(i + 1) instanceof Block from)) {
        require(false, "Expected PHI operand to be a basic block", phi);
      } else if (require(
          predecessorOf[from.id()] == block, "PHI input is not a predecessor block", phi)) {
        inputOf[from.id()] = phi;
        Block home = home(value, phi);
        require(
            home == null || flow.dominates(home, from),
            "PHI operand is not live-out from predecessor",
            phi);
      }
    }
    if (flow.isReachable(block)) {
      for (Block predecessor : flow.predecessors(block)) {
        if (!require(inputOf[predecessor.id()] == phi, "Missing PHI operand", phi)) {
          break;
        }
      }
    }
  }
}
