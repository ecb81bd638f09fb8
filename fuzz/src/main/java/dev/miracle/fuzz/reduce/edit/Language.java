package dev.miracle.fuzz.reduce.edit;

import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.Program;

/**
 * MIR or IR, as the minimizer sees it. Every case states one input.
 *
 * @param <E> an edit
 */
public interface Language<E> {
  /** Its results can be read by a compiler of that {@code format}. */
  Editor<E> editor(Case subject, SourceFormat format);

  Definedness definedness(Case subject);

  Complexity complexity(Case subject);

  /** Whether {@code after} may lack a feature that it needs, which only running it would show. */
  default boolean mayLackFeature(Case before, Case after) {
    return false;
  }

  /** The instructions that do something. */
  int size(Program program);

  /** A function that only returns, and can be compiled in one run with {@code subject}. */
  Program emptyBeside(Case subject);
}
