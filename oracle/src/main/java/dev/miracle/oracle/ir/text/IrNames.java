package dev.miracle.oracle.ir.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;

/** The quotes and escapes of names and strings. */
public final class IrNames {
  /** A byte that is no part of a UTF-8 character is held as this lone surrogate plus its value. */
  private static final int RAW_BYTE = 0xdc00;

  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private IrNames() {}

  /** Whether LLVM would call it unnamed. */
  public static boolean isNumber(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (!isDigit(name.charAt(i))) {
        return false;
      }
    }
    return !name.isEmpty();
  }

  /** A name as it follows its sigil. */
  public static String spelled(String name) {
    boolean isPlain = !name.isEmpty() && !isDigit(name.charAt(0));
    for (int i = 0; isPlain && i < name.length(); i++) {
      isPlain = isNameCharacter(name.charAt(i));
    }
    return isPlain || isNumber(name) || isQuotedNumber(name) ? name : quoted(name);
  }

  /** The name that is spelled so. {@code %"7"} keeps its quotes, since it is not {@code %7}. */
  public static String name(String spelled) {
    return spelled.startsWith("\"") && !isQuotedNumber(spelled) ? unquoted(spelled) : spelled;
  }

  private static boolean isQuotedNumber(String name) {
    return name.length() > 2
        && name.startsWith("\"")
        && name.endsWith("\"")
        && isNumber(name.substring(1, name.length() - 1));
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isWordCharacter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_';
  }

  static boolean isNameCharacter(char c) {
    return isWordCharacter(c) || c == '.' || c == '-' || c == '$';
  }

  static String quoted(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    text.codePoints().forEach(c -> encode(c, bytes));
    return quoted(bytes.toByteArray());
  }

  static String quoted(byte[] bytes) {
    StringBuilder out = new StringBuilder("\"");
    for (byte each : bytes) {
      if (each >= ' ' && each <= '~' && each != '"' && each != '\\') {
        out.append((char) each);
      } else {
        out.append('\\').append(HEX.toHexDigits(each));
      }
    }
    return out.append('"').toString();
  }

  static String unquoted(String quoted) {
    if (quoted.indexOf('\\') < 0) {
      return quoted.substring(1, quoted.length() - 1);
    }
    byte[] bytes = bytes(quoted);
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      StringBuilder text = new StringBuilder();
      for (byte each : bytes) {
        text.append((char) (each < 0 ? RAW_BYTE + (each & 0xff) : each));
      }
      return text.toString();
    }
  }

  static byte[] bytes(String quoted) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int at = 1;
    while (at < quoted.length() - 1) {
      int c = quoted.codePointAt(at);
      at += Character.charCount(c);
      if (c == '\\'
          && HexFormat.isHexDigit(quoted.charAt(at))
          && HexFormat.isHexDigit(quoted.charAt(at + 1))) {
        bytes.write(HexFormat.fromHexDigits(quoted, at, at + 2));
        at += 2;
      } else {
        encode(c, bytes);
        at += c == '\\' && quoted.charAt(at) == '\\' ? 1 : 0;
      }
    }
    return bytes.toByteArray();
  }

  private static void encode(int c, ByteArrayOutputStream bytes) {
    if (c < 0x80 || (c & ~0xff) == RAW_BYTE) {
      bytes.write(c);
    } else {
      bytes.writeBytes(Character.toString(c).getBytes(UTF_8));
    }
  }
}
