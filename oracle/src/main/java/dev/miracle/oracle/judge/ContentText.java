package dev.miracle.oracle.judge;

import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.Effects;
import dev.miracle.oracle.linkage.ExternalCall;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.oracle.run.LoadedSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Globals, addresses and calls for the details of verdicts, written as in an input line. */
public final class ContentText {
  private static final int MOST_SHOWN = 32;
  private static final int NEAR = 256;
  private static final Pattern PLAIN_NAME = Pattern.compile("[-\\w$.]+");

  private final LoadedSymbols symbols;

  ContentText(LoadedSymbols symbols) {
    this.symbols = symbols;
  }

  /** What a run had in the place of {@code expected}. */
  Content found(Content expected, long bits) {
    int length = expected.length();
    boolean isReversed = symbols.isBigEndian() && !(expected.place() instanceof Place.InRegister);
    return symbols
        .placeOf(Content.inByteOrder(bits, length, isReversed), NEAR)
        .filter(in -> expected.symbol() != null)
        .map(in -> Content.address(expected.place(), length, in.name(), in.offset()))
        .orElse(Content.of(expected.place(), length, bits, expected.defined()));
  }

  /** One line for each call, and one for each run of bytes or address. */
  public static List<String> lines(Effects effects) {
    List<String> lines = new ArrayList<>();
    effects.calls().forEach(call -> lines.add("calls " + call(call, call.argumentContents())));
    effects.contents().forEach(content -> lines.add(placed(content)));
    if (effects.stops()) {
      lines.add("the last call does not return");
    }
    return lines;
  }

  static String name(String symbol) {
    return PLAIN_NAME.matcher(symbol).matches() ? "@" + symbol : "@\"" + symbol + '"';
  }

  /** With the first so many {@code contents} of its arguments. */
  static String call(ExternalCall call, List<Content> contents) {
    StringJoiner text = new StringJoiner(", ", name(call.callee()) + "(", ")");
    int shown = Math.min(contents.size(), MOST_SHOWN);
    int next = 0;
    for (ExternalCall.Passed argument : call.arguments()) {
      int end = next + argument.contents().size();
      if (end > shown) {
        return text.add("...").toString();
      }
      List<Content> own = contents.subList(next, end);
      text.add(
          argument.isStackAddress()
              ? own.equals(argument.contents()) ? "a local" : "a misaligned local"
              : own.stream().map(ContentText::value).collect(Collectors.joining(":")));
      next = end;
    }
    return text.toString();
  }

  static String placed(Content content) {
    return place(content.place()) + "=" + value(content);
  }

  private static String place(Place place) {
    if (place instanceof Place.InRegister in) {
      return in.register().name() + (in.bit() == 0 ? "" : " from bit " + in.bit());
    } else if (place instanceof Place.InGlobal in) {
      return offset(name(in.name()), in.offset());
    } else if (place instanceof Place.Behind behind) {
      return offset("[" + place(behind.pointer()) + "]", behind.offset());
    }
    return place instanceof Place.InMem in
        ? offset("mem", in.offset())
        : offset("sp", ((Place.OnStack) place).offset());
  }

  private static String offset(String base, long offset) {
    return offset == 0 ? base : base + (offset > 0 ? "+" : "") + offset;
  }

  /**
   * A register as a number, and memory as bytes. A digit that is not defined is a question mark.
   */
  static String value(Content content) {
    String symbol = content.symbol();
    boolean isNumber = content.place() instanceof Place.InRegister;
    if (symbol != null) {
      return offset(name(symbol), content.bits());
    } else if (content.defined() == 0) {
      return "undef";
    } else if (isNumber && Math.abs(content.bits() - ScratchMemory.ADDRESS) <= ScratchMemory.SIZE) {
      return offset("mem", content.bits() - ScratchMemory.ADDRESS);
    }
    StringBuilder digits = new StringBuilder();
    int count =
        isNumber
            ? (Long.SIZE - Long.numberOfLeadingZeros(content.defined()) + 3) / 4
            : 2 * content.length();
    for (int i = 0; i < count; i++) {
      int shift = 4 * (isNumber ? count - 1 - i : i ^ 1);
      digits.append(
          (content.defined() >>> shift & 0xf) == 0
              ? '?'
              : Character.forDigit((int) (content.bits() >>> shift & 0xf), 16));
    }
    return isNumber ? "0x" + digits.toString().replaceFirst("^0+(?=.)", "") : digits.toString();
  }
}
