package dev.miracle.selector.aarch64.isa;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites assembly text to the aliases that the Arm manual prefers, which encode alike. */
final class Aliases {
  private record Alias(Pattern from, Function<MatchResult, String> to) {
    static Alias of(String from, String replacement) {
      Pattern pattern = Pattern.compile(from);
      return new Alias(pattern, found -> pattern.matcher(found.group()).replaceFirst(replacement));
    }

    static Alias of(String from, Function<MatchResult, String> to) {
      return new Alias(Pattern.compile(from), to);
    }
  }

  private static final String ZR = "[wx]zr";

  /** AL and NV have no opposite, and so no alias. */
  private static final String CONDITION = "(?!al|nv)(\\w\\w)";

  /** Each applies to the result of those before it. */
  private static final List<Alias> ALIASES =
      List.of(
          Alias.of("(.*), lsl #0", "$1"),
          Alias.of("(.*\\[\\w+), #0]", "$1]"),
          Alias.of("ret (?:lr|x30)", "ret"),
          Alias.of("subs " + ZR + ", (.*)", "cmp $1"),
          Alias.of("adds " + ZR + ", (.*)", "cmn $1"),
          Alias.of("ands " + ZR + ", (.*)", "tst $1"),
          Alias.of("sub(s?) (\\w+), " + ZR + ", (.*)", "neg$1 $2, $3"),
          Alias.of("orr (\\w+), " + ZR + ", ([wx]\\w+)", "mov $1, $2"),
          Alias.of("orn (\\w+), " + ZR + ", (.*)", "mvn $1, $2"),
          Alias.of("movz (\\w+, #\\d+)", "mov $1"),
          Alias.of("([su]?)madd(l?) (.*), " + ZR, "$1mul$2 $3"),
          Alias.of("([su]?)msub(l?) (.*), " + ZR, "$1mneg$2 $3"),
          Alias.of("extr (\\w+), (\\w+), \\2, (#\\d+)", "ror $1, $2, $3"),
          Alias.of(
              "cs(inc|inv) (\\w+), " + ZR + ", " + ZR + ", " + CONDITION,
              m -> (m.group(1).equals("inc") ? "cset " : "csetm ") + m.group(2) + unless(m, 3)),
          Alias.of(
              "cs(inc|inv|neg) (\\w+), (\\w+), \\3, " + CONDITION,
              m -> "c%s %s, %s".formatted(m.group(1), m.group(2), m.group(3)) + unless(m, 4)),
          Alias.of("sbfm (\\w+), [wx](\\w+), #0, #7", "sxtb $1, w$2"),
          Alias.of("sbfm (\\w+), [wx](\\w+), #0, #15", "sxth $1, w$2"),
          Alias.of("sbfm (x\\w+), x(\\w+), #0, #31", "sxtw $1, w$2"),
          Alias.of("([su]?)bfm (([wx])\\w+, \\w+), #(\\d+), #(\\d+)", Aliases::bitfield));

  private Aliases() {}

  static String preferred(String instruction) {
    String text = instruction;
    for (Alias alias : ALIASES) {
      Matcher matcher = alias.from.matcher(text);
      if (matcher.matches()) {
        text = alias.to.apply(matcher);
      }
    }
    return text;
  }

  private static String unless(MatchResult found, int group) {
    Condition condition = Condition.valueOf(found.group(group).toUpperCase(Locale.ROOT));
    return ", " + condition.inverted().name().toLowerCase(Locale.ROOT);
  }

  private static String bitfield(MatchResult found) {
    String sign = found.group(1);
    String registers = found.group(2);
    int bits = found.group(3).equals("w") ? 32 : 64;
    int immr = Integer.parseInt(found.group(4));
    int imms = Integer.parseInt(found.group(5));
    if (!sign.isEmpty() && imms == bits - 1) {
      return (sign.equals("u") ? "lsr " : "asr ") + registers + ", #" + immr;
    }
    if (sign.equals("u") && imms + 1 == immr) {
      return "lsl " + registers + ", #" + (bits - immr);
    }
    return imms < immr
        ? "%s %s, #%d, #%d"
            .formatted(sign.isEmpty() ? "bfi" : sign + "bfiz", registers, bits - immr, imms + 1)
        : "%s %s, #%d, #%d"
            .formatted(sign.isEmpty() ? "bfxil" : sign + "bfx", registers, immr, imms - immr + 1);
  }
}
