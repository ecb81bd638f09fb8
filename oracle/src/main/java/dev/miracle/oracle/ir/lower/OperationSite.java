package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One use of an instruction or an intrinsic.
 *
 * @param source has the flags, details and metadata
 * @param operands those of an instruction, or the arguments of a call
 */
record OperationSite(
    LoweringScope scope, IrInstruction source, IrType result, List<IrValue> operands) {
  private static final int[] MASKS =
      Stream.of(IrFlag.values())
          .mapToInt(
              flag ->
                  Stream.of(Flag.values())
                      .filter(same -> same.name().equals(flag.name()))
                      .mapToInt(Flag::mask)
                      .sum())
          .toArray();

  static OperationSite of(LoweringScope scope, IrInstruction instruction) {
    return new OperationSite(scope, instruction, instruction.type(), instruction.operands());
  }

  /** Another operation that is a part of this one. */
  OperationSite with(IrType otherResult, IrValue... others) {
    return new OperationSite(scope, source, otherResult, List.of(others));
  }

  OperationSite with(List<IrValue> others) {
    return new OperationSite(scope, source, result, others);
  }

  Emitter emit() {
    return scope.emit();
  }

  /** That of the result. */
  Type type() {
    return scope.type(result);
  }

  int count() {
    return operands.size();
  }

  IrValue operand(int index) {
    if (index < 0 || index >= operands.size()) {
      throw unsupported("with " + operands.size() + " arguments");
    }
    return operands.get(index);
  }

  VirtualRegister value(int index) {
    return scope.value(operand(index));
  }

  /** The first {@code count} operands. */
  Operand[] values(int count) {
    Operand[] values = new Operand[count];
    Arrays.setAll(values, this::value);
    return values;
  }

  /** An operand that has to be an integer constant, sign-extended. */
  long constant(int index) {
    BigInteger value = ConstantLowering.integer(operand(index));
    if (value == null) {
      throw unsupported("with an argument that is no constant");
    }
    return value.longValue();
  }

  /** An argument such as {@code metadata !"oeq"}. */
  String text(int index) {
    if (operand(index) instanceof IrValue.MetadataArgument argument
        && argument.metadata() instanceof IrMetadata.Text text) {
      return text.text();
    }
    throw unsupported("without its metadata");
  }

  /** Of a comparison. An intrinsic has it as its third argument. */
  <T extends Enum<T>> T predicate(Class<T> kind) {
    String name =
        source.detail() instanceof IrDetail.Predicate predicate ? predicate.name() : text(2);
    try {
      return Enum.valueOf(kind, name.toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw unsupported("with the predicate " + name);
    }
  }

  /** A set of {@link Flag#mask}s. */
  int flags() {
    int flags = 0;
    for (IrFlag flag : source.flags()) {
      flags |= MASKS[flag.ordinal()];
    }
    return flags;
  }

  /** What the call's {@code align} says of an argument; {@code otherwise} without one. */
  long alignment(int argument, long otherwise) {
    return source.detail() instanceof IrDetail.Call call
        ? IrAttribute.find(call.attributes().ofArguments().get(argument), "align")
            .map(Promises::number)
            .orElse(otherwise)
        : otherwise;
  }

  /** What the call's {@code elementtype} says that an argument points at. */
  Optional<IrType> elementType(int argument) {
    return source.detail() instanceof IrDetail.Call call && argument < count()
        ? IrAttribute.find(call.attributes().ofArguments().get(argument), "elementtype")
            .map(IrAttribute::type)
        : Optional.empty();
  }

  UnsupportedException unsupported(String how) {
    return new UnsupportedException(OperationTable.nameOf(source) + " " + how);
  }
}
