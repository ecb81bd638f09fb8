package dev.miracle.oracle.backend;

import dev.miracle.oracle.target.Target;
import java.util.List;
import java.util.Map;

/** The compilers on which a failure of a backend is tried again. */
public interface CrossCheckBackends {
  /** From {@code -O0} up. */
  int LEVELS = 4;

  /** The same backend, loaded anew for each run, since a fault may depend on addresses. */
  Backend reloaded();

  /**
   * For each release of LLVM at hand, by its version, a backend for each of the {@link #LEVELS}.
   */
  Map<String, List<Backend>> releases();

  /** This compiler with each of its selectors that start from LLVM IR, by their names. */
  Map<String, Backend> selectors(Target target);
}
