package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MachineFunction.Property;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The cases in which wrong code proves nothing against the backend. All but one are MIR that LLVM's
 * own earlier passes never hand on, so they do not apply to a backend that is given IR.
 */
final class FalseAlarmFilters {

  private FalseAlarmFilters() {}

  /** What stands in for {@code wrong}, or null if that holds. */
  static @Nullable Verdict of(
      Verdict.Miscompile wrong,
      Program program,
      MachineCode code,
      @Nullable Interpreter interpreter,
      Backend backend) {
    // The search for inputs falls back on misaligned ones. They can pass, but must not accuse.
    if (interpreter != null && interpreter.run(wrong.input()) instanceof Outcome.Undefined why) {
      return new Verdict.Inconclusive(1, "wrong only with undefined behaviour: " + why.reason());
    }
    if (program instanceof IrProgram || backend.sourceFormat().isIr()) {
      return null;
    }
    List<MachineFunction> functions = LinkUnit.of(program.function()).functions();
    for (MachineFunction each : functions) {
      if (!each.properties().contains(Property.SELECTED) && exposesRegister(each, at -> false)) {
        return new Verdict.Unsupported("a physical register is live into a later block");
      }
      if (!each.properties().contains(Property.LEGALIZED)
          && callsRoutine(code)
          && exposesRegister(each, FalseAlarmFilters::mayBecomeCall)) {
        return new Verdict.Unsupported(
            "a physical register is live across an operation that may become a library call");
      }
      for (Block block : each.blocks()) {
        for (Instruction at : block) {
          Verdict instead = of(wrong, at, /* inCallee= */ each != functions.get(0), each.machine());
          if (instead != null) {
            return instead;
          }
        }
      }
    }
    return null;
  }

  private static @Nullable Verdict of(
      Verdict.Miscompile wrong, Instruction at, boolean inCallee, Machine machine) {
    if (truncatesToOddLanes(at)) {
      return new Verdict.Inconclusive(1, "LLVM leaves open how a store cuts lanes to odd widths");
    }
    // Selected as it stands, such an access either works or faults.
    if (wrong.symptom() == Verdict.Symptom.FAULT
        && at.accesses().stream().anyMatch(FalseAlarmFilters::isUnderAlignedAtomic)) {
      return new Verdict.Unsupported(
          "an under-aligned atomic access, which LLVM makes a library call before selection");
    }
    // A function's convention is stated in its IR alone, so from MIR it gets the one of C.
    if (at.opcode().name().equals("ADJCALLSTACKUP")
        && at.explicitCount() > 1
        && at.operand(1) instanceof Immediate popped
        && popped.value() > 0) {
      return new Verdict.Unsupported("a callee that pops its arguments");
    }
    if (inCallee && at.is(Trait.RETURN) && !at.is(Trait.CALL)) {
      for (int i = at.explicitCount(); i < at.operandCount(); i++) {
        if (at.operand(i) instanceof PhysicalRegister register
            && register.role() == PhysicalRegister.Role.VALUE
            && !machine.isResultRegister(register)) {
          return new Verdict.Unsupported("a callee with a result in " + register);
        }
      }
    }
    return null;
  }

  private static boolean truncatesToOddLanes(Instruction at) {
    return at.opcode() == GenericOpcode.G_STORE
        && at.type(0).isVector()
        && at.access().type().bits() < at.type(0).bits()
        && at.access().type().element().bits() % Byte.SIZE != 0;
  }

  private static boolean isUnderAlignedAtomic(MemoryAccess access) {
    return access.isAtomic() && access.alignment() < access.type().bytes();
  }

  private static boolean mayBecomeCall(Instruction at) {
    return at.is(Trait.GENERIC) && !at.opcode().has(OpcodeFact.NEVER_A_CALL);
  }

  private static boolean callsRoutine(MachineCode code) {
    return code.relocations().stream()
        .map(MachineCode.Relocation::symbol)
        .anyMatch(symbol -> !symbol.equals(MachineCode.SELF) && !symbol.equals(MachineCode.DATA));
  }

  /** Whether a physical register is live into a later block, or across what {@code clobbers}. */
  private static boolean exposesRegister(
      MachineFunction function, Predicate<Instruction> clobbers) {
    for (Block block : function.blocks()) {
      BitSet safe = new BitSet();
      safe.set(0, function.machine().unitCount(), block == function.blocks().get(0));
      for (Instruction at : block) {
        for (int i = at.operandCount() - 1; i >= 0; i--) {
          if (at.operand(i) instanceof PhysicalRegister register
              && register.role() == PhysicalRegister.Role.VALUE) {
            if (i < at.defCount()) {
              safe.set(register.unit());
            } else if (!safe.get(register.unit())) {
              return true;
            }
          }
        }
        if (clobbers.test(at)) {
          safe.clear();
        }
        at.implicitDefs().stream()
            .filter(register -> register.role() == PhysicalRegister.Role.VALUE)
            .forEach(register -> safe.set(register.unit()));
      }
    }
    return false;
  }
}
