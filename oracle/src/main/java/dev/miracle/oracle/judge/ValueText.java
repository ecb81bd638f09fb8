package dev.miracle.oracle.judge;

import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.program.input.FinalState;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.InputLine;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.RegisterValue;
import java.util.HexFormat;
import java.util.List;

/** Values for the details of verdicts, written as in an input line. */
public final class ValueText {
  private static final int MOST_SHOWN = 4;

  private ValueText() {}

  /** Values of which any one is right. */
  public static String anyOf(List<String> values) {
    List<String> distinct = values.stream().distinct().toList();
    int shown = Math.min(distinct.size(), MOST_SHOWN);
    return String.join(" or ", distinct.subList(0, shown))
        + (shown < distinct.size() ? " or " + (distinct.size() - shown) + " more" : "");
  }

  /** What one of the interpreter's results defines. */
  public static FinalState state(Outcome.Returned returned) {
    FinalState state = new FinalState();
    for (Outcome.Output output : returned.registers()) {
      state.put(
          output.value(),
          new RegisterValue(output.register(), output.definedLow(), output.definedHigh()));
    }
    for (Outcome.WrittenWord word : returned.memory()) {
      state.put(new MemoryPatch(word.offset(), Long.BYTES, word.value()), word.defined());
    }
    return state;
  }

  static String of(RegisterValue value) {
    return InputLine.print(new Input(List.of(value), List.of()));
  }

  static String of(MemoryPatch patch) {
    return InputLine.print(new Input(List.of(), List.of(patch)));
  }

  public static String of(Outcome.Output output) {
    RegisterValue mask =
        new RegisterValue(output.register(), output.definedLow(), output.definedHigh());
    return of(output.value()) + (output.isFullyDefined() ? "" : definedBits(mask.hex()));
  }

  public static String of(Outcome.WrittenWord word) {
    return word(word.offset(), word.value())
        + (word.defined() == -1 ? "" : definedBits(inAddressOrder(word.defined())));
  }

  /** The offset may lie past the end of {@code mem}. */
  static String word(int offset, long value) {
    return place(offset) + inAddressOrder(value);
  }

  static String bytes(int offset, int length, byte[] memory) {
    return place(offset) + HexFormat.of().formatHex(memory, offset, offset + length);
  }

  private static String place(int offset) {
    return offset == 0 ? "mem=" : "mem+" + offset + "=";
  }

  private static String inAddressOrder(long word) {
    return HexFormat.of().toHexDigits(Long.reverseBytes(word));
  }

  private static String definedBits(String mask) {
    return " (in the defined bits, " + mask + ")";
  }
}
