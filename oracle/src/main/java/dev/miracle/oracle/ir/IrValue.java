package dev.miracle.oracle.ir;

import java.math.BigInteger;
import java.util.List;

/** An operand. Names are kept without sigil, quotes or escapes; a numbered one is its digits. */
public sealed interface IrValue {
  IrType type();

  /** A parameter, or the result of an instruction. */
  record Local(IrType type, String name) implements IrValue {}

  /** The address of a variable, a function or an alias. */
  record GlobalName(IrType type, String name) implements IrValue {}

  /** An integer or a float, as its unsigned bits. */
  record Bits(IrType type, BigInteger bits) implements IrValue {
    public Bits {
      int width = type instanceof IrType.Int it ? it.bits() : ((IrType.Floating) type).bits();
      if (bits.signum() < 0 || bits.bitLength() > width) {
        bits = bits.mod(BigInteger.ONE.shiftLeft(width));
      }
    }

    public Bits(IrType type, long bits) {
      this(type, BigInteger.valueOf(bits));
    }

    /** For an integer. */
    public BigInteger signed() {
      int width = ((IrType.Int) type).bits();
      return bits.testBit(width - 1) ? bits.subtract(BigInteger.ONE.shiftLeft(width)) : bits;
    }
  }

  /** {@code null} or {@code zeroinitializer}. */
  record Zero(IrType type) implements IrValue {}

  record Undef(IrType type) implements IrValue {}

  record Poison(IrType type) implements IrValue {}

  /** A constant vector, array, string or struct. */
  record Elements(IrType type, List<IrValue> elements) implements IrValue {
    public Elements {
      elements = List.copyOf(elements);
    }
  }

  record Splat(IrType type, IrValue element) implements IrValue {}

  /** A constant expression, as an instruction without a name. */
  record Expression(IrInstruction operation) implements IrValue {
    @Override
    public IrType type() {
      return operation.type();
    }
  }

  record BlockAddress(IrType type, String function, String block) implements IrValue {}

  /** A callee. Its {@code keywords} are {@code sideeffect} and the like. */
  record InlineAssembly(IrType type, List<String> keywords, String text, String constraints)
      implements IrValue {}

  /** An argument of the type {@code metadata}. */
  record MetadataArgument(IrMetadata metadata) implements IrValue {
    @Override
    public IrType type() {
      return IrType.Special.METADATA;
    }
  }

  /** A constant without a meaning here, such as {@code none} or {@code ptrauth (...)}. */
  record Other(IrType type, String spelling) implements IrValue {}
}
