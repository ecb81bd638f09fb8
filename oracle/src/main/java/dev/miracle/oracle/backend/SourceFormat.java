package dev.miracle.oracle.backend;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.text.Dialect;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The text that a backend reads. */
public interface SourceFormat {
  /** Turns a user's LLVM IR into generic MIR. */
  interface IrTranslator {
    /**
     * The text of a MIR file.
     *
     * @throws InputException if the compiler rejects {@code file}
     */
    String translate(Target target, Path file);
  }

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

  /** Present if it can be tested on files of LLVM IR. */
  Optional<IrTranslator> irTranslator();
}
