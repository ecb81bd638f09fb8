package dev.miracle.selector.mir.text;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** The quoting of symbol and function names. */
final class Names {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][\\w.]*+");

  private Names() {}

  /** As it stands after {@code @} or {@code &}. */
  static String forSymbol(String name) {
    return PLAIN.matcher(name).matches() ? name : quote(name.getBytes(StandardCharsets.UTF_8));
  }

  /** A string of LLVM IR that is safe within single quotes of YAML too. */
  static String quote(byte[] bytes) {
    StringBuilder quoted = new StringBuilder("\"");
    for (byte b : bytes) {
      if (b < ' ' || b > '~' || b == '"' || b == '\'' || b == '\\') {
        quoted.append('\\').append(HexFormat.of().withUpperCase().toHexDigits(b));
      } else {
        quoted.append((char) b);
      }
    }
    return quoted.append('"').toString();
  }

  /** The name that {@code quoted} spells between its quotes. */
  static String unescape(String quoted) {
    return new String(bytes(quoted), StandardCharsets.UTF_8);
  }

  static byte[] bytes(String quoted) {
    byte[] in = quoted.getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int at = 0;
    while (at < in.length) {
      boolean escape = in[at] == '\\';
      if (escape
          && at + 2 < in.length
          && HexFormat.isHexDigit(in[at + 1])
          && HexFormat.isHexDigit(in[at + 2])) {
        out.write(HexFormat.fromHexDigit(in[at + 1]) << 4 | HexFormat.fromHexDigit(in[at + 2]));
        at += 3;
      } else {
        out.write(in[at]);
        at += escape && at + 1 < in.length && in[at + 1] == '\\' ? 2 : 1;
      }
    }
    return out.toByteArray();
  }

  /** As it stands after {@code name:}. */
  static String forYaml(String name) {
    if (PLAIN.matcher(name).matches()) {
      return name;
    }
    DumpSettings oneQuotedLine =
        DumpSettings.builder()
            .setDefaultScalarStyle(ScalarStyle.DOUBLE_QUOTED)
            .setSplitLines(false)
            .build();
    return new Dump(oneQuotedLine).dumpToString(name).strip();
  }
}
