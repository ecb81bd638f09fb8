package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What edits need to know of calls to intrinsics, whose names and declarations follow their types.
 */
final class IrIntrinsicCalls {
  private static final Pattern OF_A_TARGET = Pattern.compile("llvm\\.(aarch64|arm)\\..*");

  private static final Pattern ONLY_FOR_VECTORS =
      Pattern.compile(
          "llvm\\.(experimental\\.)?(vector|masked|get\\.active|cttz\\.elts|stepvector)\\..*");

  private IrIntrinsicCalls() {}

  static boolean isOne(IrInstruction at) {
    return at.callee().filter(name -> name.startsWith("llvm.")).isPresent();
  }

  /** These take only the types that the target has instructions for. */
  static boolean isOfTarget(IrInstruction at) {
    return at.callee().filter(OF_A_TARGET.asMatchPredicate()).isPresent();
  }

  /** Whether LLVM may demand a constant for that operand. */
  static boolean mayBeImmediate(IrInstruction call, int index) {
    IrValue operand = call.operand(index);
    String name = call.callee().orElse("");
    return operand instanceof IrValue.Bits
        && operand.type() instanceof IrType.Int
        && (isOfTarget(call)
            || !operand.type().equals(call.type())
            || operand.type().equals(IrType.I1)
            || (name.contains(".fix") && index == call.operands().size() - 1))
        && !name.contains(".with.overflow.");
  }

  /** Whether the intrinsic of {@code call} exists with that signature too. */
  static boolean takes(IrInstruction call, IrType.Signature other) {
    String name = call.callee().orElseThrow();
    IrType.Signature old = ((IrDetail.Call) call.detail()).signature();
    List<String> parts = List.of(name.split("\\.", -1));
    List<IrType> named =
        Stream.concat(Stream.of(old.result()), old.parameters().stream())
            .filter(type -> parts.contains(type.mangled()) && !name.startsWith("llvm.ptrmask."))
            .toList();
    boolean swapsOddBytes =
        name.startsWith("llvm.bswap.")
            && other.result().scalar() instanceof IrType.Int it
            && it.bits() % Short.SIZE != 0;
    boolean losesVector = ONLY_FOR_VECTORS.matcher(name).matches() && vectors(other) < vectors(old);
    return !swapsOddBytes
        && !losesVector
        && mayBecome(old.result(), other.result(), named)
        && mayBecome(old.parameters(), other.parameters(), named);
  }

  private static long vectors(IrType.Signature signature) {
    return Stream.concat(Stream.of(signature.result()), signature.parameters().stream())
        .filter(IrType.Vector.class::isInstance)
        .count();
  }

  private static boolean mayBecome(List<IrType> old, List<IrType> others, List<IrType> named) {
    return old.size() == others.size()
        && IntStream.range(0, old.size())
            .allMatch(i -> mayBecome(old.get(i), others.get(i), named));
  }

  /**
   * A type is free if the name spells it, and else follows the lanes or the element of one that is.
   */
  private static boolean mayBecome(IrType old, IrType other, List<IrType> named) {
    if (old.isAggregate()) {
      return other.isAggregate()
          && mayBecome(IrLiterals.inner(old), IrLiterals.inner(other), named);
    }
    return old.equals(other)
        || old instanceof IrType.Pointer
        || named.contains(old)
        || (old instanceof IrType.Vector && old.scalar().equals(other.scalar()))
        || named.stream().anyMatch(type -> type.scalar().equals(old));
  }

  /** The module with a plain declaration for each intrinsic that it calls. LLVM knows the rest. */
  static IrDraft declared(IrDraft draft) {
    Map<String, IrSymbol> symbols = new LinkedHashMap<>(draft.module().symbols());
    draft
        .instructions()
        .filter(IrIntrinsicCalls::isOne)
        .forEach(
            at -> {
              IrType.Signature signature = ((IrDetail.Call) at.detail()).signature();
              int count = signature.parameters().size();
              String name = at.callee().orElseThrow();
              List<String> names = IntStream.range(0, count).mapToObj(Integer::toString).toList();
              symbols.put(
                  name,
                  new IrFunction(
                      name,
                      List.of(),
                      signature,
                      names,
                      IrCallAttributes.none(count),
                      List.of(),
                      List.of(),
                      null,
                      0));
            });
    return draft.withModule(draft.module().withSymbols(symbols.values()));
  }
}
