package dev.miracle.fuzz.generate.intrinsics;

import dev.miracle.oracle.ir.IrType;
import java.util.List;

/** Says which overloaded types go together, so that far fewer have to be tried on llc. */
final class IntrinsicShapes {
  private IntrinsicShapes() {}

  static boolean isPlausible(IntrinsicForm form) {
    List<IrType> distinct =
        form.overloads().stream().filter(it -> !it.equals(IrType.PTR)).distinct().toList();
    List<IrType> predicates = distinct.stream().filter(IntrinsicShapes::isPredicate).toList();
    List<IrType> data = distinct.stream().filter(it -> !isPredicate(it)).toList();
    return predicates.size() <= 1
        && data.size() <= 2
        && (data.size() < 2 || areRelated(data.get(0), data.get(1)))
        && (predicates.isEmpty() || data.isEmpty() || selectsLanes(predicates.get(0), data));
  }

  private static boolean isPredicate(IrType type) {
    return type.scalar().equals(IrType.I1);
  }

  private static boolean selectsLanes(IrType predicate, List<IrType> data) {
    return data.stream()
        .anyMatch(it -> it.laneCount() == predicate.laneCount() || it.laneCount() == 1);
  }

  /** A reduction, a conversion, another number of the same lanes, or wider or narrower lanes. */
  private static boolean areRelated(IrType one, IrType other) {
    boolean isSameKind = one.scalar().getClass().equals(other.scalar().getClass());
    if (one instanceof IrType.Vector != other instanceof IrType.Vector) {
      return isSameKind;
    }
    return one.laneCount() == other.laneCount()
        || one.scalar().equals(other.scalar())
        || (isSameKind && bits(one) == bits(other));
  }

  private static int bits(IrType type) {
    return type.laneCount()
        * (type.scalar() instanceof IrType.Floating format
            ? format.bits()
            : ((IrType.Int) type.scalar()).bits());
  }
}
