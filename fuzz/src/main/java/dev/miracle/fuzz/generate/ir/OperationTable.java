package dev.miracle.fuzz.generate.ir;

import dev.miracle.fuzz.generate.WeightedOutcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The contents of {@code operations.txt}. */
final class OperationTable {
  /** How an intrinsic's result follows from its operands. */
  enum ResultType {
    SAME,
    SUBJECT,
    LANE,
    BOOLEAN,
    WITH_OVERFLOW,
    WITH_EXPONENT
  }

  /** Of the {@code overloads}, {@code r} stands for the result and a digit for an operand. */
  record Intrinsic(ResultType result, String overloads, int since) {}

  /** {@code since} is the first release that has all its intrinsics, or 0 if it has none. */
  record Row(Template template, int since, boolean needsFixedLanes) {
    boolean mayCallRoutine() {
      return since > 0 || needsFixedLanes;
    }
  }

  /**
   * What LLVM does lane by lane, or by a routine for each, which it cannot for scalable vectors.
   */
  private static final Set<String> ON_FIXED_LANES =
      Set.of("bits", "frem", "ldexp", "frexp", "vector.reduce.mul", "vector.reduce.fmul");

  static final OperationTable SHIPPED = new OperationTable();

  private final Map<String, Intrinsic> intrinsics = new HashMap<>();
  private final Map<WeightedOutcome, List<Row>> families = new EnumMap<>(WeightedOutcome.class);

  private OperationTable() {
    List<Row> family = new ArrayList<>();
    for (String line :
        text()
            .replaceAll("(?m)^;.*", "")
            .replaceAll("\n +", " ")
            .lines()
            .filter(each -> !each.isBlank())
            .toList()) {
      List<String> words = List.of(line.split(" +", -1));
      if (words.get(0).equals("intrinsics")) {
        Intrinsic form =
            new Intrinsic(
                ResultType.valueOf(words.get(1)), words.get(2), Integer.parseInt(words.get(3)));
        words.subList(4, words.size()).forEach(name -> intrinsics.put(name, form));
      } else if (words.get(0).equals("family")) {
        family =
            families.computeIfAbsent(
                WeightedOutcome.valueOf(words.get(1)), key -> new ArrayList<>());
      } else {
        Template template = Template.parse(line);
        family.add(
            new Row(
                template,
                template
                    .allWords()
                    .map(intrinsics::get)
                    .filter(Objects::nonNull)
                    .mapToInt(Intrinsic::since)
                    .max()
                    .orElse(0),
                template.allWords().anyMatch(ON_FIXED_LANES::contains)));
      }
    }
  }

  private static String text() {
    try (InputStream in = OperationTable.class.getResourceAsStream("operations.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Nullable Intrinsic intrinsic(String name) {
    return intrinsics.get(name);
  }

  /** Empty for a family that is written in Java. */
  List<Row> rows(WeightedOutcome family) {
    return families.getOrDefault(family, List.of());
  }

  /** The intrinsics that take what {@code name} takes, as far as the table says. */
  @SuppressWarnings("ReferenceEquality") // Those of one line of the table share the object.
  List<String> intrinsicsLike(String name, int release) {
    Intrinsic form = intrinsics.get(name);
    return intrinsics.entrySet().stream()
        .filter(entry -> entry.getValue() == form && entry.getValue().since() <= release)
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }
}
