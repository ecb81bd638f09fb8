package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrVariable;
import java.util.List;

/** LLVM 14 reads {@code ptr} only with a flag, which also changes the code for typed pointers. */
final class OpaquePointers {
  private OpaquePointers() {}

  static List<String> flagsFor(IrModule module, int major) {
    return major == LlcProgram.OLDEST_RELEASE
            && module.symbols().values().stream().anyMatch(OpaquePointers::hasOne)
        ? List.of("-opaque-pointers")
        : List.of();
  }

  private static boolean hasOne(IrSymbol symbol) {
    if (symbol instanceof IrFunction function) {
      return isOpaque(function.signature())
          || function
              .instructions()
              .anyMatch(
                  at ->
                      isOpaque(at.type())
                          || at.operands().stream()
                              .skip(at.callee().isPresent() ? 1 : 0)
                              .anyMatch(value -> isOpaque(value.type())));
    }
    return symbol instanceof IrVariable variable && isOpaque(variable.type());
  }

  private static boolean isOpaque(IrType type) {
    if (type instanceof IrType.Signature it) {
      return isOpaque(it.result()) || it.parameters().stream().anyMatch(OpaquePointers::isOpaque);
    } else if (type instanceof IrType.Struct it) {
      return it.fields().stream().anyMatch(OpaquePointers::isOpaque);
    } else if (type instanceof IrType.Array it) {
      return isOpaque(it.element());
    }
    return type.scalar() instanceof IrType.Pointer pointer && pointer.pointee() == null;
  }
}
