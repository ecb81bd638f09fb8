package dev.miracle.oracle.program.input;

import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.Machine;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/** The text after {@code # input:}, as in {@code w0=3 x1=mem+8 mem+8=ff00 -> w0=0x60}. */
public final class InputLine {
  /** How far from {@code mem} a value may lie and still be printed as an address. */
  private static final long ADDRESS_REACH = 1 << 20;

  private InputLine() {}

  /**
   * Reads {@code text}, whose first character stands at {@code line} and {@code column} of {@code
   * file}.
   *
   * @throws InputException if it is malformed
   */
  public static StatedInput parse(String text, Machine machine, String file, int line, int column) {
    return new InputLineParser(machine, file, line, column).parse(text);
  }

  public static String print(Input input) {
    return print(input.registers(), input.patches());
  }

  public static String print(StatedResult result) {
    return print(result.registers(), result.memory());
  }

  public static String print(StatedInput stated) {
    StatedResult result = stated.result();
    String input = print(stated.input());
    return result == null ? input : (input + " -> " + print(result)).strip();
  }

  private static String print(List<RegisterValue> registers, List<MemoryPatch> patches) {
    StringJoiner registerText = new StringJoiner(" ");
    registers.forEach(stated -> registerText.add(stated.register().name() + "=" + value(stated)));
    StringBuilder text = new StringBuilder(registerText.toString());
    int continuesAt = -1;
    for (MemoryPatch patch : patches) {
      if (patch.offset() != continuesAt) {
        text.append(' ').append(address(patch.offset())).append('=');
      }
      for (int i = 0; i < patch.length(); i++) {
        text.append(HexFormat.of().toHexDigits(patch.byteAt(i)));
      }
      // Only a full patch is continued, so that parsing cuts the bytes at the same places.
      continuesAt = patch.length() == Long.BYTES ? patch.offset() + Long.BYTES : -1;
    }
    return text.toString().strip();
  }

  private static String value(RegisterValue stated) {
    long offset = stated.low() - ScratchMemory.ADDRESS;
    boolean near = stated.high() == 0 && offset > -ADDRESS_REACH && offset < ADDRESS_REACH;
    return near ? address(offset) : stated.hex();
  }

  private static String address(long offset) {
    return offset == 0 ? "mem" : "mem" + (offset > 0 ? "+" : "") + offset;
  }
}
