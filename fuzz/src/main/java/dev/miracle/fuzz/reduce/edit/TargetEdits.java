package dev.miracle.fuzz.reduce.edit;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Drops the processor, the features and the float ABI of a target, and shortens its vectors. A
 * preset is the simplest.
 */
public final class TargetEdits {
  private TargetEdits() {}

  /** None changes the registers, the instruction set or the byte order. */
  public static List<UnaryOperator<Target>> of(Target target) {
    if (complexity(target) == 0) {
      return List.of();
    }
    List<UnaryOperator<Target>> edits = new ArrayList<>();
    edits.add(Target::preset);
    edits.add(old -> Target.configured(old.triple(), null, old.features(), old.floatAbi()));
    for (List<String> range : Ranges.withSingles(target.features())) {
      edits.add(
          old ->
              Target.configured(
                  old.triple(),
                  old.cpu(),
                  old.features().stream().filter(each -> !range.contains(each)).toList(),
                  old.floatAbi()));
    }
    edits.add(old -> Target.configured(old.triple(), old.cpu(), old.features(), null));
    edits.replaceAll(TargetEdits::onSameMachine);
    IntStream.iterate(
            Target.LEAST_VECTOR_BITS, bits -> bits < target.vectorBits(), bits -> 2 * bits)
        .forEach(bits -> edits.add(old -> old.withVectorBits(bits)));
    return edits;
  }

  public static int complexity(Target target) {
    int doublings = Integer.numberOfTrailingZeros(target.vectorBits() / Target.LEAST_VECTOR_BITS);
    return doublings
        + (target.llcFlags().equals(target.preset().llcFlags())
            ? 0
            : target.llcFlags().size() + target.features().size());
  }

  private static UnaryOperator<Target> onSameMachine(UnaryOperator<Target> change) {
    return old -> {
      try {
        Target target =
            change.apply(old).withVectorBits(old.vectorBits()).withAlsoImplied(old.alsoImplied());
        return target.machine().equals(old.machine()) ? target : old;
      } catch (UnsupportedException cannotRun) {
        return old;
      }
    };
  }
}
