package dev.miracle.fuzz.cause.known;

import dev.miracle.oracle.backend.Configuration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A set of backends: terms such as {@code 14}, {@code 19-22}, {@code >=19} and {@code builtin}. */
final class VersionRanges {
  private static final String BUILT_IN = Configuration.BUILT_IN;
  private static final String NUMBER = "(\\d{1,6}(?:\\.\\d{1,6})*)";
  private static final Pattern RANGE =
      Pattern.compile(NUMBER + "? *(?:-|\\.\\.|\\+) *" + NUMBER + "?");
  private static final Pattern BOUND = Pattern.compile("([<>]=?|=?) *" + NUMBER);
  private static final Map<String, IntPredicate> RELATIONS =
      Map.of(
          "", order -> order == 0,
          "=", order -> order == 0,
          "<", order -> order < 0,
          "<=", order -> order <= 0,
          ">", order -> order > 0,
          ">=", order -> order >= 0);

  private final List<Predicate<String>> terms;

  private VersionRanges(List<Predicate<String>> terms) {
    this.terms = terms;
  }

  /** Empty when {@code text} is not a list of terms with commas between them. */
  static Optional<VersionRanges> parse(String text) {
    List<Predicate<String>> terms = new ArrayList<>();
    for (String written : text.split(",", -1)) {
      Optional<Predicate<String>> term = term(written.strip());
      if (term.isEmpty()) {
        return Optional.empty();
      }
      terms.add(term.get());
    }
    return Optional.of(new VersionRanges(terms));
  }

  private static Optional<Predicate<String>> term(String text) {
    if (text.equals("*") || text.equals("all")) {
      return Optional.of(version -> true);
    }
    if (text.equals(BUILT_IN)) {
      return Optional.of(BUILT_IN::equals);
    }
    Matcher bound = BOUND.matcher(text);
    if (bound.matches()) {
      return Optional.of(bound(bound.group(1), bound.group(2)));
    }
    Matcher range = RANGE.matcher(text);
    if (!range.matches() || (range.group(1) == null && range.group(2) == null)) {
      return Optional.empty();
    }
    String first = Objects.requireNonNullElse(range.group(1), "0");
    Predicate<String> from = bound(">=", first);
    String last = range.group(2);
    if (last == null) {
      return Optional.of(from);
    }
    return compare(first, last) > 0 ? Optional.empty() : Optional.of(from.and(bound("<=", last)));
  }

  private static Predicate<String> bound(String relation, String limit) {
    IntPredicate holds = Objects.requireNonNull(RELATIONS.get(relation));
    return version -> !version.equals(BUILT_IN) && holds.test(compare(version, limit));
  }

  /** Compares as many parts as both have, so that 14.0.6 is in 14. */
  private static int compare(String version, String limit) {
    int[] left = parts(version);
    int[] right = parts(limit);
    int length = Math.min(left.length, right.length);
    return Arrays.compare(left, 0, length, right, 0, length);
  }

  private static int[] parts(String version) {
    return Arrays.stream(version.split("\\.")).mapToInt(Integer::parseInt).toArray();
  }

  /** Whether this holds {@code version}, which is dotted numbers or {@link #BUILT_IN}. */
  boolean contains(String version) {
    return terms.stream().anyMatch(term -> term.test(version));
  }
}
