package dev.miracle.oracle.program.input;

import dev.miracle.selector.mir.InputException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what the input lines of MIR and of IR share: the arrow, memory, globals and numbers. */
final class InputScanner {
  /** {@code place=value}, with the indices at which the two start. */
  record Assignment(String place, int at, String value, int valueAt) {}

  /** What stands on one side of the arrow. */
  record Side(List<Assignment> values, List<MemoryPatch> patches, List<GlobalPatch> globals) {
    Side() {
      this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
  }

  private static final String ARROW = "->";
  private static final String MEM = ScratchMemory.NAME;
  private static final Pattern NUMBER = Pattern.compile("([+-]?)(?:0[xX](\\p{XDigit}+)|(\\d+))");
  private static final Pattern ADDRESS = Pattern.compile("mem([+-].*)?");
  private static final Pattern STACK = Pattern.compile(ScratchMemory.STACK_NAME + "(\\+.*)?");
  private static final Pattern GLOBAL = Pattern.compile("@(\"[^\"]*\"|[-\\w$.]+)(\\+.*)?");
  private static final Pattern HEX_DIGITS = Pattern.compile("\\p{XDigit}+");
  private static final Pattern PLAIN_NAME = Pattern.compile("[-\\w$.]+");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(\\p{XDigit}{2})");
  private static final int LARGEST_GLOBAL = 1 << 30;

  private final String text;
  private final String file;
  private final int line;
  private final int firstColumn;
  private final String example;
  private final int longestNumber;
  private int position;
  private boolean isPastArrow;

  /** The {@code example} is an assignment, for messages. */
  InputScanner(
      String text, String file, int line, int firstColumn, String example, int longestNumber) {
    this.text = text;
    this.file = file;
    this.line = line;
    this.firstColumn = firstColumn;
    this.example = example;
    this.longestNumber = longestNumber;
  }

  /** Reads the whole line, with a function to make something of each side. */
  StatedInput read(Function<Side, Input> inputOf, Function<Side, StatedResult> resultOf) {
    Input input = inputOf.apply(side());
    if (position == text.length()) {
      return new StatedInput(input, null, line);
    }
    int arrow = position;
    isPastArrow = true;
    position += ARROW.length();
    Side result = side();
    if (position < text.length()) {
      throw error(position, "a line has at most one '->'");
    } else if (result.equals(new Side())) {
      throw error(arrow, "expected a result after '->'");
    }
    return new StatedInput(input, resultOf.apply(result), line);
  }

  private Side side() {
    Side side = new Side();
    while (true) {
      while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
        position++;
      }
      if (position == text.length() || text.startsWith(ARROW, position)) {
        return side;
      }
      add(assignment(), side);
    }
  }

  /** Only quotes and brackets hold spaces. */
  private Assignment assignment() {
    int start = position;
    int equals = -1;
    int depth = 0;
    for (boolean quoted = false; position < text.length(); position++) {
      char next = text.charAt(position);
      quoted ^= next == '"';
      if (quoted) {
        continue;
      } else if (text.startsWith(ARROW, position) || (depth <= 0 && Character.isWhitespace(next))) {
        break;
      }
      depth += "<[{(".indexOf(next) >= 0 ? 1 : ">]})".indexOf(next) >= 0 ? -1 : 0;
      equals = next == '=' && equals < 0 ? position : equals;
    }
    if (equals <= start) {
      throw error(start, "expected PLACE=VALUE with no spaces, as in " + example + " or mem+8=ff");
    }
    return new Assignment(
        text.substring(start, equals),
        start,
        text.substring(equals + 1, position).stripTrailing(),
        equals + 1);
  }

  private void add(Assignment stated, Side side) {
    Matcher global = GLOBAL.matcher(stated.place());
    Matcher stack = STACK.matcher(stated.place());
    if (isAddress(stated.place())) {
      BigInteger offset = offset(stated.place(), stated.at());
      byte[] bytes = bytes(stated.value(), stated.valueAt());
      if (!isWithin(offset, ScratchMemory.SIZE - bytes.length)) {
        throw error(
            stated.at(), "these bytes lie outside mem, which has " + ScratchMemory.SIZE + " bytes");
      }
      side.patches().addAll(MemoryPatch.of(offset.intValue(), bytes));
    } else if (stack.matches() && !isPastArrow) {
      BigInteger offset =
          stack.group(1) == null
              ? BigInteger.ZERO
              : number(stack.group(1), stated.at() + stack.start(1));
      byte[] bytes = bytes(stated.value(), stated.valueAt());
      if (!isWithin(offset, ScratchMemory.STACK_CAPACITY - bytes.length)) {
        throw error(
            stated.at(),
            "arguments take at most " + ScratchMemory.STACK_CAPACITY + " bytes of the stack");
      }
      side.patches().addAll(MemoryPatch.of(ScratchMemory.STACK + offset.intValue(), bytes));
    } else if (global.matches()) {
      BigInteger offset =
          global.group(2) == null
              ? BigInteger.ZERO
              : number(global.group(2), stated.at() + global.start(2));
      if (!isWithin(offset, LARGEST_GLOBAL)) {
        throw error(stated.at(), "these bytes lie outside @" + global.group(1));
      }
      side.globals()
          .addAll(
              GlobalPatch.of(
                  unquoted(global.group(1)),
                  offset.intValue(),
                  bytes(stated.value(), stated.valueAt())));
    } else {
      side.values().add(stated);
    }
  }

  private static boolean isWithin(BigInteger offset, int last) {
    return offset.signum() >= 0 && offset.compareTo(BigInteger.valueOf(last)) <= 0;
  }

  /** A name of IR without its sigil, in quotes if it needs them. */
  static String quoted(String name) {
    if (PLAIN_NAME.matcher(name).matches()) {
      return name;
    }
    StringBuilder spelled = new StringBuilder("\"");
    for (int i = 0; i < name.length(); i++) {
      char each = name.charAt(i);
      boolean isEscaped = each < ' ' || each == '"' || each == '\\';
      spelled.append(isEscaped ? "\\%02X".formatted((int) each) : each);
    }
    return spelled + "\"";
  }

  static String unquoted(String spelled) {
    if (spelled.length() < 2 || !spelled.startsWith("\"") || !spelled.endsWith("\"")) {
      return spelled;
    }
    return ESCAPE
        .matcher(spelled.substring(1, spelled.length() - 1))
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    Character.toString(Integer.parseInt(escape.group(1), 16))));
  }

  byte[] bytes(String digits, int at) {
    if (!HEX_DIGITS.matcher(digits).matches() || digits.length() % 2 != 0) {
      throw error(at, "expected bytes in address order, two hex digits each and no 0x");
    }
    return HexFormat.of().parseHex(digits);
  }

  /** A number or an address, signed or unsigned, for so many {@code bits} of {@code what}. */
  BigInteger integer(String word, int at, int bits, String what) {
    BigInteger value =
        isAddress(word)
            ? offset(word, at).add(BigInteger.valueOf(ScratchMemory.ADDRESS))
            : number(word, at);
    if (value.bitLength() + (value.signum() < 0 ? 1 : 0) > bits) {
      throw error(at, "%s does not fit in %s".formatted(word, what));
    }
    return value.mod(BigInteger.ONE.shiftLeft(bits));
  }

  private static boolean isAddress(String word) {
    return ADDRESS.matcher(word).matches();
  }

  private BigInteger offset(String address, int at) {
    return address.equals(MEM)
        ? BigInteger.ZERO
        : number(address.substring(MEM.length()), at + MEM.length());
  }

  private BigInteger number(String word, int at) {
    Matcher number = NUMBER.matcher(word);
    if (!number.matches()) {
      throw error(at, "expected a decimal or 0x number, or an address such as mem+8");
    }
    if (word.length() > longestNumber) {
      throw error(at, "a number has at most " + longestNumber + " characters");
    }
    String hex = number.group(2);
    return hex == null
        ? new BigInteger(number.group(1) + number.group(3))
        : new BigInteger(number.group(1) + hex, 16);
  }

  InputException error(int at, String reason) {
    return new InputException(file, line, firstColumn + at, reason);
  }
}
