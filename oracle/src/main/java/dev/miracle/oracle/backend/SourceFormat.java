package dev.miracle.oracle.backend;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.text.Dialect;
import java.nio.file.Path;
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

  /** Present if it can be tested on files of LLVM IR. */
  Optional<IrTranslator> irTranslator();
}
