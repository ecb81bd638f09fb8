package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.List;

/** Tells whether edits have left each inserted or extracted vector a part of the whole one. */
final class IrSubvectors {
  private IrSubvectors() {}

  static boolean fitIn(IrModule module) {
    return module.definitions().stream()
        .flatMap(IrFunction::instructions)
        .allMatch(IrSubvectors::fits);
  }

  private static boolean fits(IrInstruction at) {
    String callee = at.callee().orElse("").replace("experimental.", "");
    if (callee.startsWith("llvm.vector.insert.")) {
      List<IrValue> operands = at.arguments();
      return fits(operands.get(1).type(), at.type(), operands.get(2));
    } else if (callee.startsWith("llvm.vector.extract.") && !callee.contains("last.active")) {
      List<IrValue> operands = at.arguments();
      return fits(at.type(), operands.get(0).type(), operands.get(1));
    }
    return true;
  }

  /** A fixed part may lie beyond the least length of a scalable whole. */
  private static boolean fits(IrType inner, IrType outer, IrValue index) {
    long first = index instanceof IrValue.Bits number ? number.bits().longValue() : 0;
    return inner instanceof IrType.Vector part
        && outer instanceof IrType.Vector whole
        && part.element().equals(whole.element())
        && first % part.lanes() == 0
        && (part.scalable() == whole.scalable()
            ? first + part.lanes() <= whole.lanes()
            : whole.scalable());
  }
}
