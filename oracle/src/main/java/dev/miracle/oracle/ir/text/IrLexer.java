package dev.miracle.oracle.ir.text;

import dev.miracle.selector.mir.InputException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cursor over the tokens of LLVM IR. */
final class IrLexer {
  enum Kind {
    WORD,
    NUMBER,
    STRING,
    /** With its colon. */
    LABEL,
    LOCAL,
    GLOBAL,
    COMDAT,
    /** {@code !7} or {@code !name}. */
    METADATA,
    /** {@code #7} or {@code #dbg_value}. */
    HASH,
    PUNCTUATION,
    END
  }

  /** Where a token starts. */
  record Position(int offset, int line) {}

  private static final int EXCERPT = 40;
  private static final Pattern HEX_INTEGER = Pattern.compile("[us]0x\\p{XDigit}++");

  private final String file;
  private final String source;
  private Kind kind = Kind.END;
  private int start;
  private int end;
  private int previousEnd;
  private int line;
  private int lineAtEnd = 1;
  private int depth;
  private @Nullable String text;

  IrLexer(String file, String source) {
    this.file = file;
    this.source = source;
    advance();
  }

  Kind kind() {
    return kind;
  }

  int line() {
    return line;
  }

  Position position() {
    return new Position(start, line);
  }

  void moveTo(Position position) {
    end = position.offset;
    lineAtEnd = position.line;
    advance();
  }

  /** The token as it is spelled. */
  String text() {
    if (text == null) {
      text = source.substring(start, end);
    }
    return text;
  }

  String take() {
    String taken = text();
    advance();
    return taken;
  }

  boolean is(Kind other) {
    return kind == other;
  }

  boolean is(String token) {
    return end - start == token.length() && source.startsWith(token, start);
  }

  boolean accept(String token) {
    boolean found = is(token);
    if (found) {
      advance();
    }
    return found;
  }

  void expect(String token) {
    if (!accept(token)) {
      throw expected("'" + token + "'");
    }
  }

  /** Passes a comma, unless the attachments of metadata follow it. */
  boolean acceptOperandComma() {
    if (!is(",")) {
      return false;
    }
    Position comma = position();
    advance();
    if (kind == Kind.METADATA) {
      moveTo(comma);
      return false;
    }
    return true;
  }

  /** The name in a label or after a sigil. */
  String name() {
    return IrNames.name(
        kind == Kind.LABEL ? source.substring(start, end - 1) : source.substring(start + 1, end));
  }

  String takeName(Kind wanted, String what) {
    if (kind != wanted) {
      throw expected(what);
    }
    String name = name();
    advance();
    return name;
  }

  String takeQuoted() {
    if (kind != Kind.STRING) {
      throw expected("a string");
    }
    return take();
  }

  String takeString() {
    return IrNames.unquoted(takeQuoted());
  }

  long takeCount(String what, long least, long most) {
    if (!IrNames.isNumber(text()) && !text().startsWith("u0x")) {
      throw expected(what);
    }
    Position at = position();
    BigInteger count = takeInteger();
    if (count.bitLength() >= Long.SIZE || count.longValue() < least || count.longValue() > most) {
      throw error(at, "%s must be from %s to %s".formatted(what, least, most));
    }
    return count.longValue();
  }

  BigInteger takeInteger() {
    String number = text();
    if (IrNames.isNumber(number.startsWith("-") ? number.substring(1) : number)) {
      return new BigInteger(take());
    } else if (!HEX_INTEGER.matcher(number).matches()) {
      throw expected("an integer");
    }
    BigInteger bits = new BigInteger(take().substring("u0x".length()), 16);
    // LLVM takes the highest bit that is set for the sign.
    return number.startsWith("s") && bits.signum() > 0
        ? bits.subtract(BigInteger.ONE.shiftLeft(bits.bitLength()))
        : bits;
  }

  long takeAlignment() {
    Position at = position();
    long alignment = takeCount("an alignment", 1, 1L << Integer.SIZE);
    if (Long.bitCount(alignment) != 1) {
      throw error(at, "an alignment must be a power of two");
    }
    return alignment;
  }

  /** Items with commas between them, up to and with {@code close}. */
  <T> List<T> listUntil(String close, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    if (!is(close)) {
      do {
        items.add(item.get());
      } while (accept(","));
    }
    if (!accept(close)) {
      throw expected("',' or '" + close + "'");
    }
    return items;
  }

  /** Reads something that may contain its like. */
  <T> T nested(Supplier<T> part) {
    if (depth == IrLimits.DEPTH) {
      throw error("nested more than " + IrLimits.DEPTH + " deep");
    }
    depth++;
    try {
      return part.get();
    } finally {
      depth--;
    }
  }

  /** Passes {@code open} and all up to the {@code close} that matches it. */
  void skipGroup(String open, String close) {
    Position opened = position();
    expect(open);
    for (int level = 1; level > 0; advance()) {
      if (kind == Kind.END) {
        throw error(opened, "this '" + open + "' is never closed");
      }
      level += is(open) ? 1 : is(close) ? -1 : 0;
    }
  }

  /** The tokens from {@code from} up to the present one, without comments. */
  String spellingFrom(Position from) {
    return spellingFrom(from, IrLexer::text);
  }

  /** The same, with each token as {@code respell} gives it. */
  String spellingFrom(Position from, Function<IrLexer, String> respell) {
    int until = start;
    StringBuilder out = new StringBuilder();
    int lastLine = from.line;
    for (moveTo(from); start < until; advance()) {
      if (line > lastLine) {
        out.append(kind == Kind.LABEL || is("}") ? "\n" : "\n  ");
      } else if (start > previousEnd) {
        out.append(' ');
      }
      out.append(respell.apply(this));
      lastLine = lineAtEnd;
    }
    return out.toString();
  }

  /** {@code spelling} with each token as {@code respell} gives it. */
  static String respelled(String spelling, Function<IrLexer, String> respell) {
    IrLexer tokens = new IrLexer("", spelling);
    Position first = tokens.position();
    tokens.moveTo(new Position(spelling.length(), 1));
    return tokens.spellingFrom(first, respell);
  }

  InputException expected(String what) {
    String token = text().lines().findFirst().orElse("");
    String shown = token.length() > EXCERPT ? token.substring(0, EXCERPT) + "..." : token;
    return error(
        "expected "
            + what
            + ", found "
            + (kind == Kind.END ? "the end of the file" : "'" + shown + "'"));
  }

  InputException error(String cause) {
    return error(position(), cause);
  }

  InputException error(Position at, String cause) {
    return new InputException(
        file, at.line, at.offset - source.lastIndexOf('\n', at.offset - 1), cause);
  }

  void advance() {
    previousEnd = end;
    text = null;
    skipBlanks();
    start = end;
    line = lineAtEnd;
    kind = start == source.length() ? Kind.END : scan(source.charAt(start));
  }

  private void skipBlanks() {
    while (end < source.length()) {
      char c = source.charAt(end);
      if (c == ';') {
        while (end < source.length() && at(end) != '\n' && at(end) != '\r') {
          end++;
        }
      } else if (c == '/' && at(end + 1) == '*') {
        skipPast(end + 2, "*/", "comment");
      } else if (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == 0) {
        lineAtEnd += c == '\n' ? 1 : 0;
        end++;
      } else {
        return;
      }
    }
  }

  private void skipPast(int from, String close, String what) {
    int found = source.indexOf(close, from);
    if (found < 0) {
      throw error(new Position(end, lineAtEnd), "this " + what + " is never closed");
    }
    for (; end < found + close.length(); end++) {
      lineAtEnd += at(end) == '\n' ? 1 : 0;
    }
  }

  private Kind scan(char first) {
    if (first == '"') {
      skipPast(end + 1, "\"", "string");
      return skip(':') ? Kind.LABEL : Kind.STRING;
    } else if (first == '%' || first == '@') {
      return scanName(first == '%' ? Kind.LOCAL : Kind.GLOBAL);
    } else if (first == '!' || first == '#') {
      do {
        end++;
      } while (IrNames.isNameCharacter(at(end)) || at(end) == '\\');
      return end == start + 1 ? Kind.PUNCTUATION : first == '!' ? Kind.METADATA : Kind.HASH;
    } else if (IrNames.isNameCharacter(first) || first == '+') {
      return scanBare(first);
    } else if ("=,*()[]{}<>|^:".indexOf(first) < 0) {
      throw error(
          first == '\uFFFD'
              ? "this is no text in UTF-8"
              : "unexpected character U+%04X".formatted(source.codePointAt(start)));
    }
    end++;
    return Kind.PUNCTUATION;
  }

  private Kind scanName(Kind named) {
    end++;
    if (at(end) == '"') {
      skipPast(end + 1, "\"", "name");
    } else if (IrNames.isDigit(at(end))) {
      skipDigits();
    } else {
      skipName();
    }
    if (end == start + 1 || source.startsWith("\"\"", start + 1)) {
      throw error("expected a name after '" + at(start) + "'");
    }
    return named;
  }

  private Kind scanBare(char first) {
    skipName();
    if (end > start && skip(':')) {
      return Kind.LABEL;
    } else if (end - start > IrLimits.NUMBER_CHARACTERS && first != '$') {
      throw error("a word or a number has more than " + IrLimits.NUMBER_CHARACTERS + " characters");
    }
    end = start;
    if (first == '$') {
      return scanName(Kind.COMDAT);
    } else if (source.startsWith("...", start)) {
      end += "...".length();
      return Kind.PUNCTUATION;
    } else if (IrNames.isDigit(first) || first == '-' || first == '+') {
      scanNumber();
      return Kind.NUMBER;
    }
    do {
      end++;
    } while (IrNames.isWordCharacter(at(end)));
    return Kind.WORD;
  }

  /** Takes in whatever may belong to it; those who read it know the forms. */
  private void scanNumber() {
    end += IrNames.isDigit(at(end)) ? 0 : 1;
    boolean isHex = at(end) == '0' && at(end + 1) == 'x';
    int digits = end;
    skipDigits();
    if (isHex || end == digits || at(end) == '.') {
      char exponent = isHex ? 'p' : 'e';
      while (IrNames.isWordCharacter(at(end))
          || at(end) == '.'
          || ((at(end) == '+' || at(end) == '-')
              && Character.toLowerCase(at(end - 1)) == exponent)) {
        end++;
      }
    }
    if (end - start > IrLimits.NUMBER_CHARACTERS) {
      throw error("a number has more than " + IrLimits.NUMBER_CHARACTERS + " characters");
    }
  }

  private void skipDigits() {
    while (IrNames.isDigit(at(end))) {
      end++;
    }
  }

  private void skipName() {
    while (IrNames.isNameCharacter(at(end))) {
      end++;
    }
  }

  private boolean skip(char c) {
    boolean found = at(end) == c;
    end += found ? 1 : 0;
    return found;
  }

  private char at(int offset) {
    return offset < source.length() ? source.charAt(offset) : 0;
  }
}
