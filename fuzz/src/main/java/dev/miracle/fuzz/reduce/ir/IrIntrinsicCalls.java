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

/**
 * What edits need to know of calls to intrinsics, whose names and declarations follow their types.
 */
final class IrIntrinsicCalls {
  private static final Pattern OF_A_TARGET = Pattern.compile("llvm\\.(aarch64|arm)\\..*");
  private static final Map<IrType, String> FLOATS =
      Map.of(
          IrType.Floating.HALF,
          "f16",
          IrType.Floating.BFLOAT,
          "bf16",
          IrType.Floating.FLOAT,
          "f32",
          IrType.Floating.DOUBLE,
          "f64",
          IrType.Floating.FP128,
          "f128");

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

  /** The part of an intrinsic's name that stands for {@code type}. */
  static String suffix(IrType type) {
    if (type instanceof IrType.Vector vector) {
      return (vector.scalable() ? "nxv" : "v") + vector.lanes() + suffix(vector.element());
    } else if (type instanceof IrType.Pointer pointer) {
      return "p" + pointer.addressSpace();
    }
    return FLOATS.getOrDefault(type, type.toString());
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
