package dev.miracle.oracle.judge;

import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import java.util.BitSet;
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
    if (callsRoutine(code) && exposesRegister(function)) {
      return new Verdict.Unsupported(
          "a physical register is live across an operation that may become a library call");
    }
    if (truncatesToOddLanes(function)) {
      return new Verdict.Inconclusive(1, "LLVM leaves open how a store cuts lanes to odd widths");
    }
    return null;
  }

  private static boolean truncatesToOddLanes(MachineFunction function) {
    for (Block block : function.blocks()) {
      for (Instruction at : block) {
        if (at.opcode() == GenericOpcode.G_STORE
            && at.type(0).isVector()
            && at.access().type().bits() < at.type(0).bits()
            && at.access().type().element().bits() % Byte.SIZE != 0) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean callsRoutine(MachineCode code) {
    return code.relocations().stream()
        .map(MachineCode.Relocation::symbol)
        .anyMatch(symbol -> !symbol.equals(MachineCode.SELF) && !symbol.equals(MachineCode.DATA));
  }

  /** Takes a register that enters a later block for exposed, whatever came before. */
  private static boolean exposesRegister(MachineFunction function) {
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
        if (at.is(Trait.GENERIC) && !NEVER_A_CALL.matcher(at.opcode().name()).matches()) {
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
