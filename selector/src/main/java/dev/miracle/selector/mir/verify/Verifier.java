package dev.miracle.selector.mir.verify;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MachineFunction.Property;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Register;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Decides whether a function is well formed, so that the interpreter and passes may trust it. */
public final class Verifier {
  private Verifier() {}

  /** Every broken rule, in the order of the source; none for a valid function. */
  public static List<Violation> verify(MachineFunction function) {
    Subject subject = new Subject();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        subject.moveTo(at);
        checkRegisters(subject, function.properties());
        checkAccesses(subject);
        if (at.opcode() instanceof GenericOpcode opcode) {
          FormChecks.check(subject, opcode);
        } else if (at.opcode() instanceof TargetOpcode opcode) {
          TargetChecks.check(subject, opcode);
        }
      }
    }
    List<Violation> violations = subject.violations();
    new FlowChecks(function, violations).check();
    violations.sort(Comparator.comparingInt(Violation::line));
    return violations;
  }

  private static void checkRegisters(Subject subject, Set<Property> properties) {
    Instruction instruction = subject.instruction();
    boolean selected = properties.contains(Property.SELECTED);
    subject.forbid(
        selected && instruction.is(Trait.GENERIC),
        "Unexpected generic instruction in a Selected function");
    for (int i = 0; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      boolean isRegister = operand instanceof Register || operand instanceof SubRegister;
      subject.require(
          isRegister || i >= instruction.defCount(), "Explicit definition must be a register");
      VirtualRegister register = instruction.virtualAt(i);
      if (register == null) {
        continue;
      }
      if (register.registerClass() == null) {
        subject.forbid(selected, "Generic virtual register invalid in a Selected function");
        subject.require(
            register.type() != Type.NONE, "Generic virtual register must have a valid type");
        subject.forbid(
            register.bank() == null && properties.contains(Property.REG_BANK_SELECTED),
            "Generic virtual register must have a bank in a RegBankSelected function");
        subject.forbid(
            operand instanceof SubRegister,
            "Generic virtual register does not allow subregister index");
      } else if (operand instanceof SubRegister part && register.bits() > 0) {
        subject.require(
            part.index().offset() + part.index().bits() <= register.bits(),
            "Invalid subregister index for virtual register");
      }
    }
  }

  private static void checkAccesses(Subject subject) {
    Instruction instruction = subject.instruction();
    for (MemoryAccess access : instruction.accesses()) {
      subject.forbid(
          access.has(MemoryAccess.Attribute.LOAD) && !instruction.is(Trait.LOADS),
          "Missing mayLoad flag");
      subject.forbid(
          access.has(MemoryAccess.Attribute.STORE) && !instruction.is(Trait.STORES),
          "Missing mayStore flag");
    }
  }
}
