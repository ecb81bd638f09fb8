package dev.miracle.selector.arm.mve;

import static dev.miracle.selector.arm.isa.Registers.VCCR;
import static dev.miracle.selector.arm.isa.Registers.VCCRB;
import static dev.miracle.selector.arm.isa.Registers.rGPR;
import static dev.miracle.selector.mir.GenericOpcode.COPY;
import static dev.miracle.selector.mir.GenericOpcode.IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.PHI;

import dev.miracle.selector.arm.isa.ArmOpcode;
import dev.miracle.selector.arm.isa.InstructionSet;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Rules select as if predicate registers were many, but there is one. So a predicate that must
 * outlast another, a call or its block gets a general register for a home, and is fetched from
 * there. Afterwards no two predicates are live at once.
 */
final class PredicateHomes {
  private final MachineFunction function;
  private final InstructionSet instructions;
  private final ArmOpcode read;
  private final ArmOpcode write;
  private final Builder builder;
  private final Map<VirtualRegister, VirtualRegister> homes = new HashMap<>();

  /** The predicate that VPR holds, and the name under which it got there. */
  private @Nullable VirtualRegister held;

  private @Nullable VirtualRegister heldAs;

  private PredicateHomes(MachineFunction function, InstructionSet instructions) {
    this.function = function;
    this.instructions = instructions;
    read = instructions.get("VMRS_P0");
    write = instructions.get("VMSR_P0");
    builder = new Builder(function.blocks().get(0));
  }

  static void run(MachineFunction function, InstructionSet instructions) {
    for (int id = 0; id < function.registerCount(); id++) {
      if (isPredicate(function.register(id))) {
        new PredicateHomes(function, instructions).rewrite();
        return;
      }
    }
  }

  private void rewrite() {
    List<Instruction> original = new ArrayList<>();
    function.blocks().forEach(block -> block.forEach(original::add));
    List<Instruction> phis =
        original.stream().filter(at -> at.isPhi() && isPredicate(at.operand(0))).toList();
    phis.forEach(phi -> homes.put(phi.register(0), function.newRegister(rGPR)));
    phis.forEach(this::addPhiOfHomes);
    Block block = null;
    for (Instruction at : original) {
      if (at.block() != block || at.is(Trait.CALL)) {
        block = at.block();
        held = null;
      }
      visit(at);
    }
    phis.forEach(Instruction::remove);
  }

  private void addPhiOfHomes(Instruction phi) {
    Operand[] operands = new Operand[phi.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = isPredicate(phi.operand(i)) ? home(phi.register(i)) : phi.operand(i);
    }
    builder.before(phi).insert(PHI, 1, operands);
  }

  private void visit(Instruction at) {
    if (at.opcode() == read && isPredicate(at.operand(1))) {
      VirtualRegister home = home(at.register(1));
      builder.before(at).copy(at.register(0), home);
      at.remove();
    } else if (!at.isPhi() && !isRenaming(at)) {
      for (int i = at.defCount(); i < at.operandCount(); i++) {
        if (isPredicate(at.operand(i))) {
          at.setOperand(i, fetched(origin(at.register(i)), at));
        }
      }
      // The other definitions are left without a use, and go.
      boolean computes = at.opcode() != write && at.opcode() != IMPLICIT_DEF;
      if (computes && at.defCount() > 0 && isPredicate(at.operand(0))) {
        held = at.register(0);
        heldAs = held;
      }
    }
  }

  private VirtualRegister fetched(VirtualRegister predicate, Instruction user) {
    if (held != predicate) {
      VirtualRegister home = home(predicate);
      held = predicate;
      heldAs = function.newRegister(VCCR);
      builder.before(user).insert(write.with(heldAs, home));
    }
    return Objects.requireNonNull(heldAs);
  }

  private VirtualRegister home(VirtualRegister predicate) {
    return homes.computeIfAbsent(origin(predicate), this::newHome);
  }

  private VirtualRegister newHome(VirtualRegister predicate) {
    Instruction definition = Objects.requireNonNull(predicate.definition());
    if (definition.opcode() == write) {
      return definition.register(1);
    }
    VirtualRegister home = function.newRegister(rGPR);
    // Even an undefined predicate must be the same in all the bytes of a lane.
    builder
        .after(definition)
        .insert(
            definition.opcode() == IMPLICIT_DEF
                ? instructions.get("MOVi").with(home, Immediate.of(0))
                : read.with(home, predicate));
    return home;
  }

  private static VirtualRegister origin(VirtualRegister predicate) {
    VirtualRegister at = predicate;
    for (Instruction copy = at.definition();
        copy != null && isRenaming(copy);
        copy = at.definition()) {
      at = copy.register(1);
    }
    return at;
  }

  private static boolean isRenaming(Instruction at) {
    return at.opcode() == COPY && isPredicate(at.operand(0)) && isPredicate(at.operand(1));
  }

  private static boolean isPredicate(Operand operand) {
    return operand instanceof VirtualRegister register && register.bank() == VCCRB;
  }
}
