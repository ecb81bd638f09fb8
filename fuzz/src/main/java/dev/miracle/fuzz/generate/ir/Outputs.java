package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_ODD_WIDTH_STORED;
import static dev.miracle.fuzz.generate.ir.IrTypes.fillsBytes;
import static dev.miracle.fuzz.generate.ir.IrTypes.isInteger;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.rounded;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.List;

/** Gives each unused value memory of its own, so that one error cannot mask another. */
final class Outputs {
  private Outputs() {}

  static void show(FunctionDraft f, IrValue value) {
    IrType type = value.type();
    boolean isOdd = isInteger(type) && width(type) % Byte.SIZE != 0;
    IrValue shown =
        (isScalable(type) ? !fillsBytes(type) : isOdd && !f.chance(IR_ODD_WIDTH_STORED))
            ? f.arithmetic.resize(value, rounded(type), f.choices.flip())
            : value;
    int bytes = f.module.sizeOf(shown.type());
    if (bytes <= Regions.WORKING_BYTES) {
      Accesses.store(f, shown, Addresses.at(f, f.regions.first(), f.regions.nextOutput(bytes)));
    }
  }

  /** Shows what has no use since the mark {@code scope}, and takes it all out of scope. */
  static void close(FunctionDraft f, int scope) {
    f.body.unusedSince(scope).forEach(value -> show(f, value));
    f.body.leave(scope);
  }

  static void showAll(FunctionDraft f) {
    f.body.available(f.body::isUnused).forEach(value -> show(f, value));
  }

  /** Returns, after {@code beforeReturn} has seen to the values that the result does not use. */
  static void returnFrom(FunctionDraft f, Runnable beforeReturn) {
    IrType type = f.prototype.resultValueType();
    IrValue result = type == IrType.Special.VOID ? null : f.value(type);
    beforeReturn.run();
    IrValue memory = f.prototype.resultMemory();
    if (result != null && memory != null) {
      Accesses.store(
          f, result, new Addresses.Address(memory, (int) f.module.layout.alignment(type)));
    }
    f.body.end(
        IrOpcode.RET, result == null || memory != null ? List.of() : List.of(result), List.of());
  }
}
