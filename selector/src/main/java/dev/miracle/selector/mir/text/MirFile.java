package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.MachineFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's machine functions in order, each with its own outcome. */
public record MirFile(IrModule module, List<Entry> entries) {
  /** One YAML document that describes a function. */
  public sealed interface Entry {
    /** Empty when the document is too broken to have one. */
    String name();

    /** The line of {@code name:}, or else the document's first, from 1. */
    int line();
  }

  /** A function that was read faithfully. It has yet to be verified. */
  public record Parsed(String name, int line, MachineFunction function) implements Entry {}

  public record Malformed(String name, int line, InputException error) implements Entry {}

  /**
   * A function that the model cannot hold without changing its meaning.
   *
   * @param outline what could be read, which is fit for the verifier and for nothing else
   */
  public record Unsupported(String name, int line, String reason, @Nullable MachineFunction outline)
      implements Entry {}
}
