package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrType;
import java.util.HashMap;
import java.util.Map;

/** The numbers that LLVM expects for what has no name, whatever an edit has left of them. */
final class IrNumbering {
  private final Map<String, String> numbers = new HashMap<>();

  static IrNumbering of(IrFunction function) {
    IrNumbering numbering = new IrNumbering();
    if (function.unread() == null) {
      function.parameterNames().forEach(numbering::add);
    }
    for (IrBlock block : function.blocks()) {
      numbering.add(block.name());
      for (IrInstruction instruction : block.instructions()) {
        if (instruction.name() != null && instruction.type() != IrType.Special.VOID) {
          numbering.add(instruction.name());
        }
      }
    }
    return numbering;
  }

  void add(String name) {
    if (IrNames.isNumber(name)) {
      numbers.put(name, Integer.toString(numbers.size()));
    }
  }

  String spelled(String name) {
    String number = numbers.get(name);
    return number == null ? IrNames.spelled(name) : number;
  }
}
