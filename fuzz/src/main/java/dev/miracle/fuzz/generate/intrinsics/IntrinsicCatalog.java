package dev.miracle.fuzz.generate.intrinsics;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Forms of target intrinsics, and the text that lists them. Names with the same forms share it. */
public final class IntrinsicCatalog {
  private static final String HEADER =
      """
      # Written by `miracle intrinsics`. Below each group of names stand the forms that they share:
      # overloaded types | results | operands, # marks a constant | their values | feature | release
      """;
  private static final Pattern TYPE = Pattern.compile("(?:(nx)?v(\\d+))?(\\w+)");
  private static final int COLUMNS = 100;

  private static final class Shipped {
    static final List<IntrinsicForm> FORMS = parse(text());
    static final Map<List<Object>, List<List<IntrinsicForm>>> SUITING = new ConcurrentHashMap<>();

    private static String text() {
      try (InputStream in = IntrinsicCatalog.class.getResourceAsStream("intrinsics.txt")) {
        return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private IntrinsicCatalog() {}

  /** The forms of each intrinsic that {@code release} compiles for {@code target}. */
  public static List<List<IntrinsicForm>> suiting(Target target, int release, boolean isScalable) {
    return Shipped.SUITING.computeIfAbsent(
        List.of(target, release, isScalable),
        unused ->
            List.copyOf(
                byName(
                        Shipped.FORMS.stream()
                            .filter(
                                it -> it.isScalable() == isScalable && it.suits(target, release))
                            .toList())
                    .values()));
  }

  private static Map<String, List<IntrinsicForm>> byName(List<IntrinsicForm> forms) {
    return forms.stream()
        .collect(Collectors.groupingBy(IntrinsicForm::name, TreeMap::new, Collectors.toList()));
  }

  /** The inverse of {@link IrType#mangled}. */
  static IrType type(String mangled) {
    Matcher parts = TYPE.matcher(mangled);
    if (!parts.matches()) {
      throw new IllegalArgumentException(mangled);
    }
    String word = parts.group(3);
    IrType lane =
        word.startsWith("i")
            ? new IrType.Int(Integer.parseInt(word.substring(1)))
            : Arrays.<IrType>stream(IrType.Floating.values())
                .filter(format -> format.mangled().equals(word))
                .findFirst()
                .orElse(IrType.PTR);
    return parts.group(2) == null
        ? lane
        : new IrType.Vector(Integer.parseInt(parts.group(2)), lane, parts.group(1) != null);
  }

  /** One result stands alone, and several make a struct. */
  static IrType.Signature signature(List<IrType> results, List<IrType> operands) {
    IrType result =
        results.isEmpty()
            ? IrType.Special.VOID
            : results.size() == 1 ? results.get(0) : new IrType.Struct(results);
    return new IrType.Signature(result, operands, false);
  }

  static List<IntrinsicForm> parse(String text) {
    List<IntrinsicForm> forms = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (String line : text.lines().filter(it -> !it.startsWith("#")).toList()) {
      if (line.isEmpty()) {
        names.clear();
      } else if (line.startsWith(" ")) {
        names.forEach(name -> forms.add(form(name, line.split("\\|", -1))));
      } else {
        names.addAll(words(line, word -> word));
      }
    }
    return forms;
  }

  private static IntrinsicForm form(String name, String[] columns) {
    List<String> operands = words(columns[2], word -> word);
    List<List<Integer>> immediates =
        words(columns[3], all -> words(all.replace(',', ' '), Integer::valueOf));
    return new IntrinsicForm(
        name,
        words(columns[0], IntrinsicCatalog::type),
        signature(
            words(columns[1], IntrinsicCatalog::type),
            words(columns[2].replace("#", ""), IntrinsicCatalog::type)),
        IntStream.range(0, operands.size())
            .filter(i -> operands.get(i).startsWith("#"))
            .boxed()
            .toList(),
        immediates.isEmpty() ? List.of(List.of()) : immediates,
        columns[4].strip(),
        Integer.parseInt(columns[5].strip()));
  }

  private static <T> List<T> words(String text, Function<String, T> reader) {
    return text.isBlank() ? List.of() : Arrays.stream(text.strip().split(" ")).map(reader).toList();
  }

  public static String print(List<IntrinsicForm> forms) {
    Map<String, List<String>> namesByForms = new LinkedHashMap<>();
    byName(forms)
        .forEach(
            (name, own) ->
                namesByForms
                    .computeIfAbsent(
                        own.stream().map(IntrinsicCatalog::line).collect(Collectors.joining()),
                        unused -> new ArrayList<>())
                    .add(name));
    StringBuilder text = new StringBuilder(HEADER);
    namesByForms.forEach(
        (lines, names) -> {
          int column = COLUMNS;
          for (String name : names) {
            boolean breaks = column + name.length() >= COLUMNS;
            text.append(breaks ? '\n' : ' ').append(name);
            column = (breaks ? 0 : column + 1) + name.length();
          }
          text.append('\n').append(lines);
        });
    return text.toString();
  }

  private static String line(IntrinsicForm form) {
    List<IrType> operands = form.signature().parameters();
    List<String> columns =
        List.of(
            joined(form.overloads(), " ", IrType::mangled),
            joined(form.results(), " ", IrType::mangled),
            joined(
                IntStream.range(0, operands.size()).boxed().toList(),
                " ",
                i -> (form.fixed().contains(i) ? "#" : "") + operands.get(i).mangled()),
            joined(form.immediates(), " ", all -> joined(all, ",", String::valueOf)),
            form.feature(),
            String.valueOf(form.since()));
    return "  " + String.join(" | ", columns).replace("|  ", "| ").strip() + "\n";
  }

  private static <T> String joined(List<T> all, String separator, Function<T, String> writer) {
    return all.stream().map(writer).collect(Collectors.joining(separator));
  }
}
