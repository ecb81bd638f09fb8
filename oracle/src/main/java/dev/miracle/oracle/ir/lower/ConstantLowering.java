package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_FCONSTANT;
import static dev.miracle.selector.mir.GenericOpcode.G_GLOBAL_VALUE;

import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds constants where they are used. */
final class ConstantLowering {
  private ConstantLowering() {}

  /** The signed value of a constant integer; null for anything else. */
  static @Nullable BigInteger integer(IrValue value) {
    if (!(value.type() instanceof IrType.Int)) {
      return null;
    }
    return value instanceof IrValue.Bits bits
        ? bits.signed()
        : value instanceof IrValue.Zero ? BigInteger.ZERO : null;
  }

  /** A lane, element or field of a constant. */
  static IrValue member(IrValue whole, int index) {
    IrType type = whole.type().member(index);
    if (whole instanceof IrValue.Elements elements) {
      return elements.elements().get(index);
    } else if (whole instanceof IrValue.Splat splat) {
      return splat.element();
    } else if (whole instanceof IrValue.Zero) {
      return new IrValue.Zero(type);
    } else if (whole instanceof IrValue.Undef) {
      return new IrValue.Undef(type);
    } else if (whole instanceof IrValue.Poison) {
      return new IrValue.Poison(type);
    }
    throw unsupported(whole);
  }

  static List<VirtualRegister> parts(LoweringScope scope, IrValue written) {
    IrValue value = scope.shared().withoutAlias(written);
    if (value instanceof IrValue.Expression expression) {
      IrInstruction operation = expression.operation();
      return scope
          .shared()
          .nested(
              () ->
                  OperationTable.lower(
                      operation.opcode().spelling(), OperationSite.of(scope, operation)));
    }
    if (!value.type().isAggregate()) {
      return List.of(single(scope, value, scope.type(value.type())));
    }
    List<Leaf> leaves = scope.leaves(value.type());
    if (value instanceof IrValue.Elements elements) {
      return elements.elements().stream()
          .flatMap(element -> scope.parts(element).stream())
          .toList();
    }
    return leaves.stream().map(leaf -> single(scope, value, leaf.type())).toList();
  }

  private static VirtualRegister single(LoweringScope scope, IrValue value, Type type) {
    Emitter emit = scope.emit();
    if (value instanceof IrValue.Bits number) {
      return value.type() instanceof IrType.Int || FloatOperations.isBfloat(value.type())
          ? emit.constant(type, number.bits())
          : emit.build(
              G_FCONSTANT, type, new FloatConstant(IntConstant.of(type.bits(), number.bits())));
    } else if (value instanceof IrValue.Zero) {
      return emit.constant(type, 0);
    } else if (value instanceof IrValue.Undef) {
      return emit.undefined(type);
    } else if (value instanceof IrValue.Poison) {
      return emit.poison(type);
    } else if (value instanceof IrValue.Splat splat) {
      return emit.splat(type.lanes(), scope.value(splat.element()));
    } else if (value instanceof IrValue.Elements elements) {
      Map<IrValue, VirtualRegister> built = new HashMap<>();
      return emit.vector(
          elements.elements().stream()
              .map(lane -> built.computeIfAbsent(lane, scope::value))
              .toList());
    } else if (value instanceof IrValue.GlobalName global) {
      return emit.build(G_GLOBAL_VALUE, type, scope.symbol(global.name()));
    } else if (value instanceof IrValue.BlockAddress label) {
      return emit.build(
          G_GLOBAL_VALUE, type, scope.shared().blockAddress(label.function(), label.block()));
    }
    throw unsupported(value);
  }

  static UnsupportedException unsupported(IrValue value) {
    if (value instanceof IrValue.Expression expression) {
      return new UnsupportedException(
          "the constant expression " + expression.operation().opcode().spelling());
    }
    return new UnsupportedException(
        value instanceof IrValue.Other other
            ? "the constant " + other.spelling()
            : "this constant of type " + value.type());
  }
}
