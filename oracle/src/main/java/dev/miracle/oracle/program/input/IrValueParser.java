package dev.miracle.oracle.program.input;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.abi.PassedLeaf;
import dev.miracle.oracle.ir.abi.PassedValue;
import dev.miracle.oracle.ir.abi.Piece;
import dev.miracle.selector.mir.InputException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the text of one argument or result: a scalar, or members in the brackets of their type. */
final class IrValueParser {
  private static final Pattern WORD = Pattern.compile("[^\\s,:<>\\[\\]{}()]*+");
  private static final Pattern INTEGER_TYPE = Pattern.compile("i([1-9]\\d{0,3})");
  private static final Pattern LANES = Pattern.compile("([1-9]\\d{0,3}) x ");

  /** The constants of IR that are words. */
  private static final Map<String, String> KEYWORDS =
      Map.of("null", "0", "false", "0", "true", "1");

  private final InputScanner scanner;
  private final DataLayout layout;
  private final String text;
  private final int start;
  private final boolean isResult;
  private int position;

  IrValueParser(
      InputScanner scanner, DataLayout layout, InputScanner.Assignment stated, boolean isResult) {
    this.scanner = scanner;
    this.layout = layout;
    this.isResult = isResult;
    text = stated.value();
    start = stated.valueAt();
  }

  /** The whole text, as the leaves of {@code value}. */
  List<MaskedBits> whole(PassedValue value) {
    List<MaskedBits> leaves = new ArrayList<>();
    if (value.kind() == PassedValue.Kind.BYVAL) {
      leaves.add(contents(value));
    } else {
      add(value.type(), leaves);
    }
    requireEnd();
    return leaves;
  }

  /** The whole text as variadic arguments, {@code (i32:1,double:0.5)}. Adds each one's type. */
  List<MaskedBits> variadic(List<IrType> types) {
    List<MaskedBits> values = new ArrayList<>();
    expect('(', "variadic arguments, as in (i32:1,double:0.5)");
    while (!take(')')) {
      if (!values.isEmpty()) {
        expect(',', "a further argument");
      }
      IrType type = type();
      expect(':', "a value after the type");
      types.add(type);
      add(type, values);
    }
    requireEnd();
    return values;
  }

  private IrType type() {
    if (!take('<')) {
      return scalarType();
    }
    Matcher lanes = LANES.matcher(text).region(position, text.length());
    if (!lanes.lookingAt()) {
      throw error("expected a vector type, as in <4 x i32>");
    }
    position = lanes.end();
    IrType vector = new IrType.Vector(Integer.parseInt(lanes.group(1)), scalarType());
    expect('>', "the type " + vector);
    return vector;
  }

  private IrType scalarType() {
    String word = word();
    Matcher integer = INTEGER_TYPE.matcher(word);
    if (integer.matches()) {
      return new IrType.Int(Integer.parseInt(integer.group(1)));
    }
    return Stream.<IrType>concat(Stream.of(IrType.PTR), Stream.of(IrType.Floating.values()))
        .filter(type -> type.toString().equals(word))
        .findFirst()
        .orElseThrow(
            () -> scanner.error(start + position - word.length(), "expected a type, as in i32:1"));
  }

  /** What a {@code byval} points at: {@code bytes:} and hex digits, or a value of its type. */
  private MaskedBits contents(PassedValue value) {
    int size = value.leaves().get(0).value().bytes();
    byte[] bytes = new byte[size];
    byte[] known = new byte[size];
    if (text.startsWith(IrValuePrinter.BYTES)) {
      position = text.length();
      bytes =
          scanner.bytes(
              text.substring(IrValuePrinter.BYTES.length()), start + IrValuePrinter.BYTES.length());
      if (bytes.length != size) {
        throw scanner.error(start, "expected the " + size + " bytes of " + value.type());
      }
      Arrays.fill(known, (byte) -1);
    } else {
      List<MaskedBits> members = new ArrayList<>();
      add(value.type(), members);
      List<PassedLeaf> places = PassedLeaf.inMemory(value.type(), layout);
      for (int i = 0; i < places.size(); i++) {
        PassedLeaf leaf = places.get(i);
        Piece piece = leaf.pieces().get(0);
        Bytes.put(bytes, piece, leaf.content(piece, members.get(i).bits()), layout.isBigEndian());
        Bytes.put(
            known, piece, PassedLeaf.ones(Byte.SIZE * piece.slice().bytes()), layout.isBigEndian());
      }
    }
    return new MaskedBits(Bytes.toInteger(bytes, false), Bytes.toInteger(known, false));
  }

  private void add(IrType type, List<MaskedBits> leaves) {
    if (!type.isAggregate()) {
      leaves.add(type instanceof IrType.Vector vector ? lanes(vector) : scalar(type));
      return;
    }
    String brackets = IrValuePrinter.brackets(type);
    long count = IrValuePrinter.memberCount(type);
    String what = "the " + count + " members of " + type;
    expect(brackets.charAt(0), what);
    for (int i = 0; i < count; i++) {
      if (i > 0) {
        expect(',', what);
      }
      add(type.member(i), leaves);
    }
    expect(brackets.charAt(1), what);
  }

  private MaskedBits lanes(IrType.Vector type) {
    int count = layout.lanes(type);
    int width = (int) layout.bits(type.element());
    String what = "the " + count + " lanes of " + type;
    BigInteger bits = BigInteger.ZERO;
    BigInteger known = BigInteger.ZERO;
    for (int i = 0; i < count; i++) {
      expect(i == 0 ? '<' : ',', what);
      MaskedBits lane = scalar(type.element());
      bits = bits.or(lane.bits().shiftLeft(i * width));
      known = known.or(lane.known().shiftLeft(i * width));
    }
    expect('>', what);
    return new MaskedBits(bits, known);
  }

  private MaskedBits scalar(IrType type) {
    String word = word();
    int at = start + position - word.length();
    int width = (int) layout.bits(type);
    if (word.equals(IrValuePrinter.UNKNOWN)) {
      if (!isResult) {
        throw scanner.error(at, "only a result can be left open with '?'");
      }
      return new MaskedBits(BigInteger.ZERO, BigInteger.ZERO);
    }
    BigInteger bits =
        type instanceof IrType.Floating floating && !word.startsWith("0x") && !word.startsWith("0X")
            ? DecimalFloats.parse(word, floating)
                .orElseThrow(
                    () ->
                        scanner.error(
                            at,
                            "expected a decimal number, inf, nan, or the bits of the "
                                + type
                                + " after 0x"))
            : scanner.integer(KEYWORDS.getOrDefault(word, word), at, width, type.toString());
    return new MaskedBits(bits, PassedLeaf.ones(width));
  }

  private String word() {
    skipSpaces();
    Matcher word = WORD.matcher(text).region(position, text.length());
    String found = word.lookingAt() ? word.group() : "";
    position += found.length();
    return found;
  }

  private boolean take(char wanted) {
    skipSpaces();
    boolean isThere = position < text.length() && text.charAt(position) == wanted;
    position += isThere ? 1 : 0;
    return isThere;
  }

  private void expect(char wanted, String purpose) {
    if (!take(wanted)) {
      throw error("expected '" + wanted + "' for " + purpose);
    }
  }

  private void skipSpaces() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
  }

  private void requireEnd() {
    if (position < text.length()) {
      throw error("expected the end of the value");
    }
  }

  private InputException error(String reason) {
    return scanner.error(start + position, reason);
  }
}
