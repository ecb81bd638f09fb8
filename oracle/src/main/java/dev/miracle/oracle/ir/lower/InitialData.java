package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.UnsupportedException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lays out the initializer of a variable. Padding and undefined parts are zero, as llc emits them.
 */
final class InitialData {
  private static final int WIDE = 16;

  private static final int MOST_BYTES = 1 << 24;

  /** What a linker can compute: a number, plus the address of {@code base} if there is one. */
  private record Linked(@Nullable String base, BigInteger number) {
    Linked plus(BigInteger more) {
      return new Linked(base, number.add(more));
    }
  }

  private final ModuleScope scope;
  private final DataLayout layout;
  private final byte[] bytes;
  private final List<Data.Slot> slots = new ArrayList<>();

  private InitialData(ModuleScope scope, int size) {
    this.scope = scope;
    layout = scope.layout();
    bytes = new byte[size];
  }

  static Data of(ModuleScope scope, IrVariable variable, IrValue initializer) {
    long size = scope.layout().allocationSize(variable.type());
    if (size < 0 || size > MOST_BYTES) {
      throw new UnsupportedException("a global of more than " + MOST_BYTES + " bytes");
    }
    InitialData data = new InitialData(scope, (int) size);
    data.write(initializer, 0);
    return new Data(
        data.bytes,
        variable.alignment() == 0
            ? chosenAlignment(variable, scope.layout())
            : variable.alignment(),
        data.slots);
  }

  /** llc gives more than the ABI asks to a vector of 16 bytes, and to anything larger. */
  private static long chosenAlignment(IrVariable variable, DataLayout layout) {
    IrType type = variable.type();
    long size = layout.allocationSize(type);
    boolean isRaised =
        variable.clauses().isEmpty()
            && (size > WIDE || (size == WIDE && type instanceof IrType.Vector));
    return Math.max(layout.alignment(type), isRaised ? WIDE : 1);
  }

  private static boolean isBlank(IrValue value) {
    return value instanceof IrValue.Zero
        || value instanceof IrValue.Undef
        || value instanceof IrValue.Poison;
  }

  private void write(IrValue value, long offset) {
    IrType type = value.type();
    if (isBlank(value)) {
      return;
    }
    if (type instanceof IrType.Struct struct) {
      long[] offsets = layout.offsets(struct);
      for (int i = 0; i < struct.fields().size(); i++) {
        write(ConstantLowering.member(value, i), offset + offsets[i]);
      }
    } else if (type instanceof IrType.Array array) {
      writeAll(value, array.length(), offset, layout.allocationSize(array.element()));
    } else if (type instanceof IrType.Vector vector
        && layout.bits(vector.element()) % Byte.SIZE == 0) {
      writeAll(value, layout.lanes(vector), offset, layout.storeSize(vector.element()));
    } else {
      writeScalar(evaluate(value), type, (int) offset);
    }
  }

  private void writeAll(IrValue value, long count, long offset, long stride) {
    for (int i = 0; i < count; i++) {
      write(ConstantLowering.member(value, i), offset + i * stride);
    }
  }

  private void writeScalar(Linked value, IrType type, int offset) {
    if (value.base() != null) {
      if (layout.bits(type) != layout.pointerBits()) {
        throw new UnsupportedException("an address as " + type + " in an initializer");
      }
      slots.add(
          new Data.Slot(
              offset,
              new Symbol(
                  value.base(),
                  false,
                  IntConstant.of(layout.pointerBits(), value.number()).signed())));
      return;
    }
    byte[] digits = unsigned(value.number(), type).toByteArray();
    int size = (int) layout.storeSize(type);
    for (int i = 0; i < Math.min(size, digits.length); i++) {
      bytes[offset + (layout.isBigEndian() ? size - 1 - i : i)] = digits[digits.length - 1 - i];
    }
  }

  private BigInteger unsigned(BigInteger number, IrType type) {
    int bits = (int) layout.bits(type);
    return number.signum() >= 0 && number.bitLength() <= bits
        ? number
        : number.mod(BigInteger.ONE.shiftLeft(bits));
  }

  private Linked evaluate(IrValue written) {
    IrValue value = scope.withoutAlias(written);
    if (value instanceof IrValue.Bits number) {
      return new Linked(null, number.bits());
    } else if (isBlank(value)) {
      return new Linked(null, BigInteger.ZERO);
    } else if (value instanceof IrValue.GlobalName global) {
      return new Linked(scope.symbol(global.name()).name(), BigInteger.ZERO);
    } else if (value instanceof IrValue.BlockAddress label) {
      return new Linked(
          scope.blockAddress(label.function(), label.block()).name(), BigInteger.ZERO);
    } else if (value.type() instanceof IrType.Vector vector) {
      return packed(value, vector);
    } else if (value instanceof IrValue.Expression expression) {
      return scope.nested(() -> evaluate(expression));
    }
    throw ConstantLowering.unsupported(value);
  }

  /** The first lane is the lowest, or on a big-endian target the highest. */
  private Linked packed(IrValue value, IrType.Vector type) {
    int lanes = layout.lanes(type);
    BigInteger all = BigInteger.ZERO;
    for (int i = 0; i < lanes; i++) {
      IrValue lane = ConstantLowering.member(value, layout.isBigEndian() ? i : lanes - 1 - i);
      all = all.shiftLeft((int) layout.bits(type.element())).or(number(lane));
    }
    return new Linked(null, all);
  }

  private BigInteger number(IrValue value) {
    Linked linked = evaluate(value);
    if (linked.base() != null) {
      throw new UnsupportedException("arithmetic on addresses in an initializer");
    }
    return unsigned(linked.number(), value.type());
  }

  private Linked evaluate(IrValue.Expression expression) {
    IrInstruction operation = expression.operation();
    IrValue first = operation.operand(0);
    return switch (operation.opcode()) {
      case BITCAST, PTRTOINT, PTRTOADDR, INTTOPTR, TRUNC, ZEXT ->
          layout.bits(first.type()) == layout.bits(operation.type())
              ? evaluate(first)
              : new Linked(null, number(first));
      case ADD -> evaluate(first).plus(number(operation.operand(1)));
      case SUB -> evaluate(first).plus(number(operation.operand(1)).negate());
      case GETELEMENTPTR -> {
        Linked address = evaluate(first);
        for (ElementAddresses.Term term : ElementAddresses.terms(operation, layout)) {
          BigInteger index =
              IntConstant.of((int) layout.bits(term.index().type()), number(term.index()))
                  .bigSigned();
          address = address.plus(index.multiply(BigInteger.valueOf(term.stride())));
        }
        yield address;
      }
      default -> throw ConstantLowering.unsupported(expression);
    };
  }
}
