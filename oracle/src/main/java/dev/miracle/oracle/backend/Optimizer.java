package dev.miracle.oracle.backend;

import dev.miracle.oracle.program.IrProgram;
import java.util.List;
import java.util.Optional;

/** A release's own {@code opt -O2}, which makes IR look like what a front end hands on. */
@FunctionalInterface
public interface Optimizer {
  /** Each program as it comes out, under its name and flags; empty where it does not. */
  List<Optional<IrProgram>> optimize(List<IrProgram> programs);
}
