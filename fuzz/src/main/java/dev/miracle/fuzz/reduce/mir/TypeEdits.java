package dev.miracle.fuzz.reduce.mir;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** Edits that give all values of one width another, or all vectors of one length fewer lanes. */
final class TypeEdits {
  private static final List<Integer> ORDINARY_WIDTHS = List.of(8, 16, 32, 64, 128);

  /** The verifier lets a float have any width, but only these mean anything. */
  private static final List<Integer> FLOAT_WIDTHS = List.of(16, 32, 64, 128);

  private TypeEdits() {}

  static List<Edit> of(CurrentCase base) {
    Set<Integer> widths = new TreeSet<>();
    Set<Integer> lengths = new TreeSet<>();
    Set<Integer> floatWidths = new TreeSet<>();
    for (Instruction instruction : base.instructions) {
      for (VirtualRegister value : FunctionViews.defs(instruction)) {
        Type lane = value.type().element();
        if (lane.isScalar() && lane.bits() > 1) {
          widths.add(lane.bits());
        }
        if (FLOAT_WIDTHS.contains(lane.bits()) && RegisterPassing.isFloat(value, base.function)) {
          floatWidths.add(lane.bits());
        }
        if (value.type().isVector()) {
          lengths.add(value.type().lanes());
        }
      }
    }
    List<Edit> edits = new ArrayList<>();
    lengths.forEach(from -> addShortenings(from, edits));
    for (int from : widths) {
      Set<Integer> targets = new TreeSet<>(ORDINARY_WIDTHS);
      // One past an ordinary width is the least that the legalizer treats like this one.
      targets.add(Integer.highestOneBit(from - 1) + 1);
      targets.addAll(widths);
      targets.remove(from);
      if (floatWidths.contains(from)) {
        targets.retainAll(FLOAT_WIDTHS);
      }
      for (int to : targets) {
        UnaryOperator<Type> change =
            type ->
                type.element() == Type.scalar(from) ? lanes(type.lanes(), Type.scalar(to)) : type;
        edits.add(edited -> new Retyping(edited, change, 0).apply());
      }
    }
    return edits;
  }

  /** Keeps one run of lanes. A run of one lane is a scalar. */
  private static void addShortenings(int from, List<Edit> edits) {
    for (int to : new TreeSet<>(List.of(1, 2, 3, 4, from / 2, from - 1))) {
      UnaryOperator<Type> change =
          type -> type.isVector() && type.lanes() == from ? lanes(to, type.element()) : type;
      for (int start = 0; to > 0 && to < from && start < from; start += to) {
        int first = Math.min(start, from - to);
        edits.add(edited -> new Retyping(edited, change, first).apply());
      }
    }
  }

  private static Type lanes(int count, Type element) {
    return count == 1 ? element : Type.vector(count, element);
  }
}
