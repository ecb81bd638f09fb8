package dev.miracle.oracle.program.input;

import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.Machine;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;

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
    return new InputLineParser(machine, text, file, line, column).parse();
  }

  public static String print(Input input) {
    return print(input.registers(), input.patches(), input.globals());
  }

  public static String print(StatedResult result) {
    return print(result.registers(), result.memory(), result.globals());
  }

  public static String print(StatedInput stated) {
    return withResult(print(stated.input()), stated.result() == null ? "" : print(stated.result()));
  }

  /** A result of which a notation can say nothing, such as a partly defined one, is left out. */
  static String withResult(String input, String result) {
    return result.isBlank() ? input : (input + " -> " + result).strip();
  }

  private static String print(
      List<RegisterValue> registers, List<MemoryPatch> patches, List<GlobalPatch> globals) {
    return join(
        registers.stream()
            .map(stated -> stated.register().name() + "=" + value(stated.bits()))
            .toList(),
        patches,
        globals);
  }

  /** Puts the bytes of {@code mem} and of globals after other {@code assignments}. */
  static String join(
      List<String> assignments, List<MemoryPatch> patches, List<GlobalPatch> globals) {
    StringBuilder text = new StringBuilder(String.join(" ", assignments));
    String next = "";
    for (MemoryPatch patch : patches) {
      String base = patch.isOnStack() ? ScratchMemory.STACK_NAME : ScratchMemory.NAME;
      next =
          append(
              text,
              next,
              base,
              patch.offset() % ScratchMemory.STACK,
              patch.length(),
              patch.bytes());
    }
    for (GlobalPatch patch : globals) {
      next =
          append(
              text,
              next,
              "@" + InputScanner.quoted(patch.name()),
              patch.offset(),
              patch.length(),
              patch.bytes());
    }
    return text.toString().strip();
  }

  /** Gives the place that would continue these bytes. */
  private static String append(
      StringBuilder text, String next, String base, int offset, int length, long bytes) {
    String place = place(base, offset);
    text.append(place.equals(next) ? "" : " " + place + "=");
    text.append(HexFormat.of().toHexDigits(Long.reverseBytes(bytes)), 0, 2 * length);
    // Only a full patch is continued, so that parsing cuts the bytes at the same places.
    return length == Long.BYTES ? place(base, offset + Long.BYTES) : "";
  }

  /** As an address if it is near {@code mem}. */
  static String value(BigInteger bits) {
    long offset = bits.longValue() - ScratchMemory.ADDRESS;
    boolean near =
        bits.bitLength() < Long.SIZE && offset > -ADDRESS_REACH && offset < ADDRESS_REACH;
    return near ? place(ScratchMemory.NAME, offset) : "0x" + bits.toString(16);
  }

  private static String place(String base, long offset) {
    return offset == 0 ? base : base + (offset > 0 ? "+" : "") + offset;
  }
}
