package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;

/** How a target calls a routine of the compiler's runtime library. */
@FunctionalInterface
public interface CallSequence {
  /**
   * Inserts a call that takes the words {@code arguments} and defines the words {@code results}.
   */
  void insert(
      Builder builder,
      String routine,
      List<VirtualRegister> arguments,
      List<VirtualRegister> results);
}
