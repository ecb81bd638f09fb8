package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One change to a case. It need not keep the meaning, or even validity: the checker, the
 * interpreter and the oracle examine every result. Several may be applied in turn, so an edit does
 * nothing when its place has gone.
 */
@FunctionalInterface
interface IrEdit {
  IrDraft apply(IrDraft draft);

  default IrEdit andThen(IrEdit next) {
    return draft -> next.apply(apply(draft));
  }

  static IrEdit of(IrFunction owner, UnaryOperator<IrFunction> change) {
    return draft -> draft.edit(owner.name(), change);
  }

  /** Changes what has become of {@code original}. */
  static IrEdit at(IrFunction owner, IrInstruction original, UnaryOperator<IrInstruction> change) {
    return of(
        owner,
        function ->
            IrBodies.map(
                function,
                at ->
                    at.line() == original.line()
                            && at.opcode() == original.opcode()
                            && at.operands().size() == original.operands().size()
                        ? change.apply(at)
                        : at));
  }

  static IrEdit everywhere(UnaryOperator<IrInstruction> change) {
    return draft -> draft.editAll(function -> IrBodies.map(function, change));
  }

  /** All of {@code items}, their halves, and so on down to sixteenths. */
  static <T> List<List<T>> ranges(List<T> items) {
    List<List<T>> ranges = new ArrayList<>();
    int size = items.size();
    for (int step = size; step > 1 && step * 16 >= size; step = (step + 1) / 2) {
      for (int from = 0; from + 1 < size; from += step) {
        ranges.add(items.subList(from, Math.min(size, from + step)));
      }
    }
    return ranges;
  }

  static <T> List<List<T>> rangesAndSingles(List<T> items) {
    return Stream.concat(ranges(items).stream(), items.stream().map(List::of)).toList();
  }
}
