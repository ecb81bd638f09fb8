package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.InputException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A position in one line of MIR. It always rests on a token, past any blanks and comments. */
final class Cursor {
  static final char END = '\n';

  private final String file;
  private final int line;
  private final int indent;
  private final String text;
  private int position;
  private int tokenEnd;

  /** The word ahead, once it has been looked at. Most are looked at several times. */
  private @Nullable String word;

  Cursor(String file, int line, int indent, String text) {
    this.file = file;
    this.line = line;
    this.indent = indent;
    this.text = text;
    moveTo(0);
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isWordCharacter(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || isDigit(c)
        || c == '_'
        || c == '-'
        || c == '.'
        || c == '$';
  }

  /** A cursor on {@code other}, for text that this line refers to. Its errors are on this line. */
  Cursor on(String other) {
    return new Cursor(file, line, indent + position, other);
  }

  int line() {
    return line;
  }

  int position() {
    return position;
  }

  int column() {
    return indent + position + 1;
  }

  void moveTo(int target) {
    tokenEnd = target;
    position = target;
    word = null;
    while (true) {
      char next = peek();
      if (next == ' ' || next == '\t') {
        position++;
      } else if (next == ';') {
        position = text.length();
      } else if (next == '/' && peek(1) == '*') {
        int close = text.indexOf("*/", position + 2);
        if (close < 0) {
          throw error("the line ends before the closing '*/'");
        }
        position = close + 2;
      } else {
        return;
      }
    }
  }

  char peek() {
    return peek(0);
  }

  char peek(int ahead) {
    return position + ahead < text.length() ? text.charAt(position + ahead) : END;
  }

  boolean atEnd() {
    return position == text.length();
  }

  boolean sees(String prefix) {
    return text.startsWith(prefix, position);
  }

  boolean accept(String prefix) {
    boolean found = sees(prefix);
    if (found) {
      moveTo(position + prefix.length());
    }
    return found;
  }

  boolean acceptWord(String word) {
    return !isWordCharacter(peek(word.length())) && accept(word);
  }

  void expect(String prefix) {
    if (!accept(prefix)) {
      throw expected("'" + prefix + "'");
    }
  }

  void expectEnd() {
    if (!atEnd()) {
      throw expected("the end of the line");
    }
  }

  /** The word ahead, which may be empty. */
  String peekWord() {
    if (word == null) {
      word = text.substring(position, position + wordLength());
    }
    return word;
  }

  private int wordLength() {
    int length = 0;
    while (isWordCharacter(peek(length))) {
      if (++length > Limits.TOKEN_CHARACTERS) {
        throw error(
            "a word is longer than the limit of " + Limits.TOKEN_CHARACTERS + " characters");
      }
    }
    return length;
  }

  String word(String what) {
    String next = peekWord();
    if (next.isEmpty()) {
      throw expected(what);
    }
    moveTo(position + next.length());
    return next;
  }

  /** A word, or a quoted string in which a backslash starts a byte of UTF-8. */
  String name() {
    return peek() == '"' ? new String(quotedBytes(), StandardCharsets.UTF_8) : word("a name");
  }

  byte[] quotedBytes() {
    int close = closingQuote(position);
    byte[] bytes = Names.bytes(text.substring(position + 1, close));
    moveTo(close + 1);
    return bytes;
  }

  /** Skips a list in round brackets. */
  void skipBrackets() {
    expect("(");
    do {
      skipOperand();
    } while (accept(","));
    expect(")");
  }

  private int closingQuote(int open) {
    int close = text.indexOf('"', open + 1);
    if (close < 0) {
      throw errorAt(open, "the line ends before the closing '\"'");
    }
    return close;
  }

  /** A decimal or hexadecimal integer. */
  BigInteger integer() {
    String digits = peekWord();
    boolean hex = digits.startsWith("0x");
    try {
      BigInteger value = hex ? new BigInteger(digits.substring(2), 16) : new BigInteger(digits);
      moveTo(position + digits.length());
      return value;
    } catch (NumberFormatException e) {
      throw expected("an integer");
    }
  }

  long number(String what, long least, long most) {
    int start = position;
    BigInteger value = integer();
    if (value.bitLength() > 63 || value.longValue() < least || value.longValue() > most) {
      throw errorAt(start, what + " must be from " + least + " to " + most);
    }
    return value.longValue();
  }

  /** Skips to the end of an operand, over any brackets and quotes inside it. */
  void skipOperand() {
    int depth = 0;
    while (!atEnd() && (depth > 0 || !(peek() == ',' || peek() == ')' || sees("::")))) {
      char c = peek();
      depth += "(<{[".indexOf(c) >= 0 ? 1 : ")>}]".indexOf(c) >= 0 ? -1 : 0;
      moveTo((c == '"' ? closingQuote(position) : position) + 1);
    }
    if (depth != 0) {
      throw error("unbalanced brackets");
    }
  }

  /** Skips what stands between {@code quote} ahead and the next one. */
  void skipQuoted(char quote) {
    int close = text.indexOf(quote, position + 1);
    if (close < 0) {
      throw error("the line ends before the closing " + quote);
    }
    moveTo(close + 1);
  }

  /** The text from {@code start} to the end of the last token taken. */
  String since(int start) {
    return text.substring(start, Math.max(start, tokenEnd));
  }

  InputException expected(String what) {
    String next = peekWord().isEmpty() ? String.valueOf(peek()) : peekWord();
    return error(
        "expected " + what + ", found " + (atEnd() ? "the end of the line" : "'" + next + "'"));
  }

  InputException error(String cause) {
    return errorAt(position, cause);
  }

  InputException errorAt(int at, String cause) {
    return new InputException(file, line, indent + at + 1, cause);
  }
}
