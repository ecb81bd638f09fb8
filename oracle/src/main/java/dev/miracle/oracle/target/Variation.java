package dev.miracle.oracle.target;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One configuration that users might build with.
 *
 * @param flags those for llc that the target does not stand for
 */
public record Variation(Target target, List<String> flags) {
  private static final List<TableRow> ROWS = TableRow.read("variations.table");

  /** What MIR counts on when it names floating-point and vector registers. */
  private static final List<String> REGISTER_FEATURES = List.of("fp64", "neon", "mve.fp");

  /** No 32-bit processor has such a unit without one of these. */
  private static final Map<String, List<String>> UNIT_NEEDS =
      Map.of(
          "d32",
          List.of("aclass", "rclass"),
          "vfp3d16sp",
          List.of("v7"),
          "fp-armv8d16sp",
          List.of("v8", "mclass"),
          "fullfp16",
          List.of("v8.2a", "v8.1m.main"));

  public Variation {
    flags = List.copyOf(flags);
  }

  /** {@code own}, and those of its flags that llc takes with them. */
  public List<String> flagsAfter(List<String> own) {
    Stream<String> taken =
        flags.stream().filter(flag -> !(flag.startsWith("-regalloc=") && own.contains("-O0")));
    return Stream.concat(own.stream(), taken).toList();
  }

  /** For IR. It has the machine of {@code base}, and depends on the arguments alone. */
  public static Variation forIr(Target base, int release, long seed) {
    return draw(base, release, seed, drawn -> true);
  }

  /** For MIR, which names its registers and has no place for flags. */
  public static Target forMir(Target base, int release, long seed) {
    Predicate<Target> keepsRegisters =
        drawn ->
            drawn.seemsHardFloat() == base.seemsHardFloat()
                && REGISTER_FEATURES.stream()
                    .filter(base::seemsToHave)
                    .allMatch(drawn::seemsToHave);
    return draw(base, release, seed, keepsRegisters).target;
  }

  private static Variation draw(Target base, int release, long seed, Predicate<Target> fits) {
    SplittableRandom random = new SplittableRandom(seed);
    while (true) {
      Variation drawn = of(base, parts(base, release, random));
      if (drawn.target.architectureName().equals(base.architectureName())
          && (drawn.target.equals(base) || couldExist(drawn.target))
          && !drawn.isRefusedByClang()
          && fits.test(drawn.target)) {
        return drawn;
      }
    }
  }

  /** Execute-only code without {@code movw} cannot be moved, and clang refuses such flags. */
  private boolean isRefusedByClang() {
    return target.seemsToHave("execute-only")
        && !target.seemsToHave("v8m")
        && flags.stream().anyMatch(flag -> flag.startsWith("-relocation-model="));
  }

  private static boolean couldExist(Target target) {
    return target.machine().pointerType().bits() == Long.SIZE
        ? !target.hasSve() || target.seemsToHave("neon")
        : UNIT_NEEDS.entrySet().stream()
            .allMatch(
                unit ->
                    !target.seemsToHave(unit.getKey())
                        || unit.getValue().stream().anyMatch(target::seemsToHave));
  }

  private static List<String> parts(Target base, int release, SplittableRandom random) {
    String family = base.architectureName().replace("-be", "");
    List<String> parts = new ArrayList<>();
    for (TableRow row : ROWS) {
      int percent = Integer.parseInt(row.names().get(row.names().size() - 1));
      if (row.names().contains(family) && random.nextInt(100) < percent) {
        String[] word = row.words().get(random.nextInt(row.words().size())).split("@", 2);
        if (word.length == 1 || Integer.parseInt(word[1]) <= release) {
          parts.addAll(List.of(word[0].split(",")));
        }
      }
    }
    return parts;
  }

  private static Variation of(Target base, List<String> parts) {
    List<String> flags =
        parts.stream()
            .filter(part -> part.startsWith("--"))
            .map(flag -> flag.substring(1))
            .toList();
    List<String> features = parts.stream().filter(part -> part.matches("[+-]\\w.*")).toList();
    return new Variation(
        base.withFlags(last(parts, "cpu="), features, last(parts, "float-abi=")), flags);
  }

  private static @Nullable String last(List<String> parts, String key) {
    return parts.stream()
        .filter(part -> part.startsWith(key))
        .map(part -> part.substring(key.length()))
        .reduce((earlier, later) -> later)
        .orElse(null);
  }
}
