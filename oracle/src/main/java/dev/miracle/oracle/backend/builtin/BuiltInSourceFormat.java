package dev.miracle.oracle.backend.builtin;

import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.text.Dialect;

/** The built-in selector reads MIR in any dialect, and IR as it is lowered. */
final class BuiltInSourceFormat implements SourceFormat {
  private static final int IR_RELEASE = 22;

  @Override
  public boolean isIr() {
    return false;
  }

  @Override
  public Dialect dialect(Target target) {
    return Dialect.PLAIN;
  }

  @Override
  public int irRelease() {
    return IR_RELEASE;
  }

  @Override
  public ReadOptions readOptions() {
    return ReadOptions.WITHOUT_FLAGS;
  }
}
