package dev.miracle.fuzz.files;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The keys of a mapping that may also hold notes under keys of the user's choice. */
public record Keys(List<String> real) {
  /** Endings that leave a key's meaning as it is. */
  private static final Pattern ENDING = Pattern.compile("(?:[-_ ]?levels?|s|[-_ :]+)$");

  /**
   * The real key that {@code key}, in lower case, was probably meant to be. A word that only
   * happens to be near one, as "cause" is to "case", is a note where that key is {@code given}.
   */
  public Optional<String> mistypedAs(String key, Set<String> given) {
    return real.contains(key)
        ? Optional.empty()
        : real.stream()
            .filter(
                each ->
                    stem(each).equals(stem(key))
                        || (!given.contains(each) && isOneSlipFrom(each, key)))
            .findFirst();
  }

  private static String stem(String key) {
    return ENDING.matcher(key).replaceFirst("");
  }

  /** One letter added, left out or replaced, or two swapped. */
  private static boolean isOneSlipFrom(String meant, String typed) {
    int start = Arrays.mismatch(meant.toCharArray(), typed.toCharArray());
    String rest = meant.substring(start);
    String other = typed.substring(start);
    return drop(rest, 1).equals(other)
        || rest.equals(drop(other, 1))
        || drop(rest, 1).equals(drop(other, 1))
        || (rest.length() > 1
            && other.equals("" + rest.charAt(1) + rest.charAt(0) + drop(rest, 2)));
  }

  private static String drop(String text, int letters) {
    return text.substring(Math.min(letters, text.length()));
  }
}
