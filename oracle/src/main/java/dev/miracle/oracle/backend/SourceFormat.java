package dev.miracle.oracle.backend;

import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.text.Dialect;
import java.util.List;

/** The text that a backend reads. */
public interface SourceFormat {

  /** Whether it is given functions as LLVM IR, and not as the MIR that they are written in. */
  boolean isIr();

  /** How MIR has to be written for it. */
  Dialect dialect(Target target);

  /** The release of LLVM for which to write IR that goes with its findings. */
  int irRelease();

  /** The flags under which it compiles LLVM IR that comes with {@code own}. */
  default List<String> flagsFor(List<String> own) {
    return own;
  }

  /** The flags that give LLVM IR the level and the selector that MIR gets. */
  default List<String> ownFlags() {
    return List.of();
  }

  /** How files are read for it. */
  ReadOptions readOptions();
}
