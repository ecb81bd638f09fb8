package dev.miracle.fuzz.minimize;

import dev.miracle.oracle.judge.Case;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Tests a suspicion: a case that passes once some instructions are cut out needed them to fail. */
public final class Excision {
  private Excision() {}

  /**
   * A case that computes the same on the failing input, with the results of the {@code suspects}
   * passed in. Empty when there are none, or when one of them has no single defined value.
   */
  public static Optional<Case> without(Failure failure, Predicate<Instruction> suspects) {
    if (Functions.instructions(failure.function()).stream().noneMatch(suspects)) {
      return Optional.empty();
    }
    Base base = new Base(failure);
    List<VirtualRegister> values =
        base.instructions.stream()
            .filter(suspects)
            .flatMap(suspect -> Functions.defs(suspect).stream())
            .toList();
    if (values.isEmpty() || base.executed.isEmpty() || !values.stream().allMatch(base::isSteady)) {
      return Optional.empty();
    }
    return Candidate.of(base, ValueEdits.toArguments(base, values), true)
        .map(cut -> failure.subject().withFunction(cut.function()).withInput(cut.input()));
  }
}
