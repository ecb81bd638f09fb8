package dev.miracle.oracle.backend;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.rules.RuleSet;

/** A compiler in this JVM, whose coverage a fuzzer can see. */
public interface InlineCompiler {
  /** Compiles on this thread, with no limit of time. */
  Compilation compileInline(Target target, MachineFunction function);

  /** The rules that it selects by. */
  RuleSet rules(Target target);
}
