package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.InputLine;
import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirFile;
import dev.miracle.selector.mir.text.MirParser;

/** Functions and inputs written on one line. */
public final class Snippets {
  private Snippets() {}

  /** A function with two 16-byte stack objects, of the instructions between the semicolons. */
  public static MachineFunction function(String body) {
    String text =
        """
        name: f
        stack:
          - { id: 0, size: 16, alignment: 16 }
          - { id: 1, size: 16, alignment: 4 }
        body: |
          bb.0:
        """
            + body.replaceAll(";\\s*", "\n").indent(4);
    MirFile.Entry entry = MirParser.parse("f.mir", text, AArch64.MACHINE).entries().get(0);
    if (entry instanceof MirFile.Parsed parsed) {
      return parsed.function();
    }
    throw new AssertionError(entry);
  }

  public static Input input(String line) {
    return InputLine.parse(line, AArch64.MACHINE, "f.mir", 1, 1).input();
  }
}
