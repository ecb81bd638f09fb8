package dev.miracle.oracle.judge;

import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The cases in which wrong code proves nothing against the backend. */
final class Alibis {
  /** What LLVM's own call lowering puts between the copies of physical registers. */
  private static final Pattern NEVER_A_CALL =
      Pattern.compile(
          "G_(F?CONSTANT|(ANY|[SZ])EXT|TRUNC|(UN)?MERGE_VALUES|BUILD_VECTOR|CONCAT_VECTORS|BITCAST"
              + "|PTR_ADD|INTTOPTR|PTRTOINT|([SZ]EXT)?LOAD|STORE|FRAME_INDEX|GLOBAL_VALUE"
              + "|IMPLICIT_DEF|ASSERT_\\w+|BR\\w*)|COPY");

  private Alibis() {}

  /** What stands in for {@code wrong}, or null if that holds. */
  static @Nullable Verdict of(
      Verdict.Miscompile wrong,
      MachineFunction function,
      MachineCode code,
      @Nullable Interpreter interpreter) {
    // The search for inputs falls back on misaligned ones. They can pass, but must not accuse.
    if (interpreter != null && interpreter.run(wrong.input()) instanceof Outcome.Undefined why) {
      return new Verdict.Inconclusive(1, "wrong only with undefined behaviour: " + why.reason());
    }
    for (MachineFunction each : LinkUnit.of(function).functions()) {
      if (!each.properties().contains(MachineFunction.Property.SELECTED)
          && exposesRegister(each, at -> false)) {
        return new Verdict.Unsupported("a physical register is live into a later block");
      }
      if (callsRoutine(code) && exposesRegister(each, Alibis::mayBecomeCall)) {
        return new Verdict.Unsupported(
            "a physical register is live across an operation that may become a library call");
      }
      for (Block block : each.blocks()) {
        for (Instruction at : block) {
          Verdict alibi = of(at);
          if (alibi != null) {
            return alibi;
          }
        }
      }
    }
    return null;
  }

  private static @Nullable Verdict of(Instruction at) {
    if (truncatesToOddLanes(at)) {
      return new Verdict.Inconclusive(1, "LLVM leaves open how a store cuts lanes to odd widths");
    }
    if (at.accesses().stream().anyMatch(Alibis::isUnderAlignedAtomic)) {
      return new Verdict.Unsupported(
          "an under-aligned atomic access, which LLVM makes a library call before selection");
    }
    // The callee's convention is stated in the IR alone, which no backend is given.
    if (at.opcode().name().equals("ADJCALLSTACKUP")
        && at.explicitCount() > 1
        && at.operand(1) instanceof Immediate popped
        && popped.value() > 0) {
      return new Verdict.Unsupported("a callee that pops its arguments");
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
    return at.is(Trait.GENERIC) && !NEVER_A_CALL.matcher(at.opcode().name()).matches();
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
