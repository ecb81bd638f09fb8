package dev.miracle.fuzz.reduce.ir;

import dev.miracle.fuzz.reduce.edit.Complexity;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Edits toward ordinary and narrow integers, few lanes and few members. */
final class IrTypeEdits {
  private static final List<IrType.Int> ORDINARY =
      List.of(IrType.I32, IrType.I8, IrType.I16, IrType.I64, new IrType.Int(128));

  private IrTypeEdits() {}

  /** Those of all values, of what is in memory and of functions, with the types within them. */
  static Set<IrType> types(IrDraft draft) {
    Set<IrType> types = new LinkedHashSet<>();
    for (IrSymbol symbol : draft.module().symbols().values()) {
      if (symbol instanceof IrVariable variable) {
        add(variable.type(), types);
      } else if (symbol instanceof IrFunction function) {
        add(function.signature(), types);
        IrHeads.all(function.attributes())
            .flatMap(each -> Stream.ofNullable(each.type()))
            .forEach(type -> add(type, types));
        function.instructions().flatMap(IrTypeEdits::types).forEach(type -> add(type, types));
      }
    }
    return types;
  }

  static boolean hasTypedPointers(IrDraft draft) {
    return types(draft).stream()
        .anyMatch(type -> type instanceof IrType.Pointer it && it.pointee() != null);
  }

  static Stream<IrType> types(IrInstruction at) {
    IrType named = at.type();
    if (at.detail() instanceof IrDetail.Allocation it) {
      named = it.type();
    } else if (at.detail() instanceof IrDetail.SourceType it) {
      named = it.type();
    }
    return Stream.concat(Stream.of(at.type(), named), at.operands().stream().map(IrValue::type));
  }

  private static void add(IrType type, Set<IrType> types) {
    if (types.add(type)) {
      IrLiterals.inner(type).forEach(each -> add(each, types));
      if (type instanceof IrType.Signature signature) {
        add(signature.result(), types);
        signature.parameters().forEach(each -> add(each, types));
      }
    }
  }

  /** Low for {@code i32} and {@code float}, which say the least about a failure. */
  static int complexity(IrType scalar) {
    if (scalar instanceof IrType.Int it) {
      return it.bits() == Integer.SIZE ? 2 : Complexity.ofWidth(it.bits());
    }
    if (scalar instanceof IrType.Floating it) {
      return it == IrType.Floating.FLOAT ? 3 : it == IrType.Floating.DOUBLE ? 4 : it.bits();
    }
    return scalar instanceof IrType.Pointer ? 3 : 0;
  }

  static List<IrEdit> of(IrDraft base) {
    List<IrEdit> edits = new ArrayList<>();
    Set<Integer> laneCounts = new TreeSet<>();
    Set<IrType> fixed = new LinkedHashSet<>();
    base.instructions()
        .filter(IrIntrinsicCalls::isOfTarget)
        .flatMap(IrTypeEdits::types)
        .forEach(type -> add(type, fixed));
    for (IrType type : types(base)) {
      if (type instanceof IrType.Vector vector) {
        laneCounts.add(vector.lanes());
      } else if (!fixed.contains(type)) {
        if (type.isAggregate()
            && IrLiterals.inner(type).size() == 1
            && isScalar(type.member(0))
            && !(type instanceof IrType.Array array && array.length() != 1)) {
          edits.add(IrRetyping.replacing(type, type.member(0)));
        }
        simpler(type).forEach(other -> edits.add(IrRetyping.replacing(type, other)));
        for (int i = 0; type instanceof IrType.Struct struct && i < struct.fields().size(); i++) {
          edits.add(IrRetyping.withoutMember(struct, i));
        }
      }
    }
    // A parameter that only takes up room, and a result that only has to be there.
    IrFunction root = base.rootFunction();
    Set<String> used = IrBodies.used(root);
    root.parameterNames().stream()
        .filter(name -> !used.contains(name))
        .forEach(name -> edits.add(IrEdit.of(root, it -> withPlainParameter(it, name))));
    edits.add(IrEdit.of(root, it -> IrOutputEdits.returningZero(it, IrType.I32)));
    fixed.forEach(type -> laneCounts.remove(type.laneCount()));
    for (int lanes : laneCounts) {
      for (int kept : new TreeSet<>(List.of(1, 2, Math.max(1, Integer.highestOneBit(lanes - 1))))) {
        for (int first = 0;
            first < lanes && (kept < lanes || kept == 1) && first < Short.SIZE * kept;
            first += kept) {
          edits.add(IrRetyping.keepingLanes(lanes, first, kept));
        }
      }
    }
    return edits;
  }

  private static IrFunction withPlainParameter(IrFunction function, String name) {
    IrHeads.Parameter plain = new IrHeads.Parameter(new IrValue.Local(IrType.I32, name), List.of());
    return IrHeads.withParameters(
        function,
        IrHeads.parameters(function).stream()
            .map(each -> each.value().name().equals(name) ? plain : each)
            .toList());
  }

  private static boolean isScalar(IrType type) {
    return !type.isAggregate() && !(type instanceof IrType.Vector);
  }

  private static List<IrType> simpler(IrType type) {
    Stream<? extends IrType> others = Stream.empty();
    if (type instanceof IrType.Int it && it.bits() > 1) {
      int bits = it.bits();
      others =
          Stream.concat(
              ORDINARY.stream(),
              IntStream.of(
                      Integer.highestOneBit(bits),
                      Integer.highestOneBit(bits) + 1,
                      bits / Byte.SIZE * Byte.SIZE)
                  .filter(width -> width > 1)
                  .mapToObj(IrType.Int::new));
    } else if (type instanceof IrType.Floating) {
      others = Stream.of(IrType.Floating.FLOAT, IrType.Floating.DOUBLE);
    } else if (type instanceof IrType.Array array) {
      return LongStream.of(1, array.length() / 2, array.length() - 1)
          .filter(length -> length > 0 && length < array.length())
          .distinct()
          .<IrType>mapToObj(length -> new IrType.Array(length, array.element()))
          .toList();
    }
    return others
        .distinct()
        .filter(other -> complexity(other) < complexity(type))
        .<IrType>map(other -> other)
        .toList();
  }
}
