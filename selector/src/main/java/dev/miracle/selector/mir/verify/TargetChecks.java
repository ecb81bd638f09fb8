package dev.miracle.selector.mir.verify;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.ConstantPoolIndex;
import dev.miracle.selector.mir.JumpTableIndex;
import dev.miracle.selector.mir.OpaqueOperand;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OperandSpec;
import dev.miracle.selector.mir.OperandSpec.BlockSpec;
import dev.miracle.selector.mir.OperandSpec.ImmediateSpec;
import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.RegisterMask;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;

/** Holds a machine instruction to its opcode's {@link OperandSpec}s. */
final class TargetChecks {
  private TargetChecks() {}

  static void check(Subject s, TargetOpcode opcode) {
    List<OperandSpec> specs = opcode.operands();
    int defs = s.instruction().defCount();
    s.require(s.count() >= specs.size(), "Too few operands");
    s.forbid(defs < Math.min(opcode.defCount(), s.count()), "Explicit definition marked as use");
    s.forbid(defs > opcode.defCount(), "Explicit operand marked as def");
    for (int i = 0; i < s.count(); i++) {
      if (i >= specs.size() && opcode.isVariadic()) {
        register(s, i, (RegisterSpec) specs.get(specs.size() - 1));
      } else if (i >= specs.size()) {
        // A call's register mask follows its operands.
        s.require(
            opcode.is(Trait.CALL)
                && (s.operand(i) instanceof RegisterMask || s.operand(i) instanceof OpaqueOperand),
            "Extra explicit operand on non-variadic instruction");
      } else if (specs.get(i) instanceof RegisterSpec spec) {
        register(s, i, spec);
      } else if (specs.get(i) instanceof ImmediateSpec spec) {
        immediate(s, i, spec);
      } else if (specs.get(i) instanceof BlockSpec) {
        s.require(s.operand(i) instanceof Block, "Expected a basic block operand.");
      } else {
        s.require(isAddress(s.operand(i)), "Expected a symbol operand.");
      }
    }
  }

  private static boolean isAddress(Operand operand) {
    return operand instanceof Symbol
        || operand instanceof JumpTableIndex
        || operand instanceof ConstantPoolIndex
        || operand instanceof OpaqueOperand;
  }

  private static void register(Subject s, int index, RegisterSpec spec) {
    Operand operand = s.operand(index);
    RegisterClass required = spec.registerClass();
    if (operand instanceof PhysicalRegister register) {
      s.require(required.contains(register), "Illegal physical register for instruction");
      int tiedTo = spec.tiedTo();
      s.forbid(
          tiedTo != RegisterSpec.UNTIED
              && tiedTo < s.count()
              && s.operand(tiedTo) instanceof PhysicalRegister other
              && other != register,
          "Tied physical registers must match.");
    } else if (operand instanceof VirtualRegister register) {
      RegisterClass actual = register.registerClass();
      if (actual == null) {
        s.require(false, "Virtual register does not match instruction constraint");
      } else {
        s.require(isSubclass(actual, required), "Illegal virtual register for instruction");
      }
    } else if (operand instanceof SubRegister part) {
      s.require(
          part.index().bits() == required.bits() || part.index().bits() == 0,
          "Illegal virtual register for instruction");
    } else {
      s.require(
          operand instanceof StackObject && spec.takesStackObject(),
          "Expected a register operand.");
    }
  }

  /** A class that is known by name only has no width, and passes. */
  private static boolean isSubclass(RegisterClass actual, RegisterClass required) {
    return actual == required
        || actual.bits() == 0
        || actual.members().stream().allMatch(required::contains);
  }

  private static void immediate(Subject s, int index, ImmediateSpec spec) {
    if (!s.isImmediate(index)) {
      // The linker fills in the part of an address that a symbol stands for.
      s.require(
          isAddress(s.operand(index)),
          s.isRegister(index)
              ? "Expected a non-register operand."
              : "Expected an immediate operand.");
    } else if (!spec.accepts().test(s.immediate(index))) {
      s.requireOfOpcode(false, "operand " + spec.name() + " must be " + spec.range());
    }
  }
}
