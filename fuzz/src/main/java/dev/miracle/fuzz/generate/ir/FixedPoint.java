package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Saturating products of fixed-point numbers. The others are poison for most inputs. */
final class FixedPoint {
  private FixedPoint() {}

  static @Nullable IrValue product(FunctionDraft f, IrType type) {
    if (isScalable(type)
        || width(type) < 2
        || width(type) > Long.SIZE
        || f.config.isForBasicSelector()) {
      return null;
    }
    boolean isSigned = f.choices.flip();
    int scale = f.choices.below(4) == 0 ? 0 : f.choices.below(width(type) + (isSigned ? 0 : 1));
    return f.intrinsic(
        isSigned ? "smul.fix.sat" : "umul.fix.sat",
        type,
        List.of(type),
        f.value(type),
        f.operand(type),
        IrConstants.of(IrType.I32, scale));
  }
}
