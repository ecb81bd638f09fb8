package dev.miracle.fuzz.generate.intrinsics;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.target.Target;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One way to call a target intrinsic.
 *
 * @param name without {@code llvm.} and without the types
 * @param overloads the types that complete the name
 * @param fixed the indices of the operands that have to be constants
 * @param immediates legal values for all of those at once; one empty list if there are none
 * @param feature what a processor needs beside the name's unit, or the empty string
 * @param since the oldest release that compiles it
 */
public record IntrinsicForm(
    String name,
    List<IrType> overloads,
    IrType.Signature signature,
    List<Integer> fixed,
    List<List<Integer>> immediates,
    String feature,
    int since) {
  /** Armv6 lacks these, though it has the other intrinsics of the scalar unit. */
  private static final Set<String> NEED_ARMV7 =
      Set.of("arm.dmb", "arm.dsb", "arm.isb", "arm.clrex");

  /** One of which nothing but the types is known yet. */
  IntrinsicForm(String name, List<IrType> overloads, IrType.Signature signature) {
    this(name, overloads, signature, List.of(), List.of(List.of()), "", 0);
  }

  /** The types of the results, and then of the operands. */
  public List<IrType> types() {
    return Stream.concat(results().stream(), signature.parameters().stream()).toList();
  }

  public List<IrType> results() {
    IrType result = signature.result();
    return result instanceof IrType.Struct struct
        ? struct.fields()
        : result == IrType.Special.VOID ? List.of() : List.of(result);
  }

  public boolean isScalable() {
    return IntrinsicUnit.of(name) == IntrinsicUnit.SVE;
  }

  boolean suits(Target target, int release) {
    return since <= release
        && IntrinsicUnit.of(name).isIn(target)
        && (!NEED_ARMV7.contains(name) || target.has("v7"))
        && (feature.isEmpty() || target.has(feature));
  }

  String callee() {
    StringBuilder callee = new StringBuilder("llvm.").append(name);
    overloads.forEach(type -> callee.append('.').append(type.mangled()));
    return callee.toString();
  }

  IntrinsicForm withImmediates(List<Integer> operands, List<List<Integer>> values) {
    return new IntrinsicForm(name, overloads, signature, operands, values, feature, since);
  }

  IntrinsicForm withNeeds(String needed, int release) {
    return new IntrinsicForm(name, overloads, signature, fixed, immediates, needed, release);
  }
}
