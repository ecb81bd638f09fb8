package dev.miracle.selector.testing;

import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirFile;
import dev.miracle.selector.mir.text.MirParser;

/** Turns the MIR that a test spells out into an AArch64 function, without verifying it. */
public final class Mir {
  private Mir() {}

  /** The function {@code f} with this body. The label of the first block may be left out. */
  public static MachineFunction function(String body) {
    return parse(file(body));
  }

  /** The text of a file that holds only {@link #function}. */
  public static String file(String body) {
    String labelled =
        body.stripLeading().startsWith("bb.") ? body.stripIndent() : "bb.0:\n" + body.indent(2);
    return "---\nname: f\nbody: |\n" + labelled.indent(2) + "...\n";
  }

  /** The first function of a whole file. */
  public static MachineFunction parse(String file) {
    MirFile.Entry entry = entry(file);
    return assertInstanceOf(MirFile.Parsed.class, entry, entry::toString).function();
  }

  /** What became of the first function of a whole file. */
  public static MirFile.Entry entry(String file) {
    return MirParser.parse("test.mir", file, AArch64.MACHINE).entries().get(0);
  }
}
