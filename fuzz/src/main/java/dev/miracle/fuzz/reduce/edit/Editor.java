package dev.miracle.fuzz.reduce.edit;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The ways to simplify one case, which states one input.
 *
 * @param <E> an edit
 */
public interface Editor<E> {
  /** Coarse edits first. */
  List<List<E>> stages();

  /** Edits of how the case is compiled. Each takes a run of the compiler to itself. */
  List<E> configurations();

  /**
   * The case after {@code edits}, in its canonical form; empty if that is not valid or not wanted.
   */
  Optional<Candidate> apply(List<E> edits, boolean removesDeadCode, Predicate<Complexity> isWanted);
}
