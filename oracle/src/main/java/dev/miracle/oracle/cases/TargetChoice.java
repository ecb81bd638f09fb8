package dev.miracle.oracle.cases;

import dev.miracle.oracle.cases.Directives.Directive;
import dev.miracle.oracle.platform.Platform;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The target that a file asks for.
 *
 * @param platform the target; with an obstacle, merely one to read the file's names by
 * @param obstacle why the file's functions cannot be run
 * @param verifiable whether {@code platform} can say if they are valid
 */
record TargetChoice(Platform platform, @Nullable String obstacle, boolean verifiable) {
  private static final Pattern BIG_ENDIAN = Pattern.compile("(?:eb|_be)(?=-|$)");
  private static final Pattern REGISTER = Pattern.compile("\\$(\\w++)");

  static boolean isTargetName(String name) {
    return Platform.named(name).isPresent();
  }

  static TargetChoice of(Platform platform) {
    return new TargetChoice(platform, null, true);
  }

  static TargetChoice of(@Nullable Directive stated, String text) {
    if (stated == null) {
      return inferred(text);
    }
    String unknown = "unknown target; expected one of " + Arrays.toString(Platform.values());
    return of(Platform.named(stated.value()).orElseThrow(() -> stated.error(unknown)));
  }

  /** By the triples that the file states, or else by its registers. */
  static TargetChoice inferred(String text) {
    return inferred(text, triple -> Optional.empty());
  }

  /** IR, unlike MIR, also leaves its calling convention and its instructions to the triple. */
  static TargetChoice inferredForIr(String text) {
    return inferred(text, triple -> Triples.obstacleForIr(triple, text));
  }

  private static TargetChoice inferred(String text, Function<String, Optional<String>> obstacles) {
    List<String> triples = Triples.statedIn(text);
    Optional<String> runnable =
        triples.stream()
            .filter(triple -> Platform.forTriple(triple).isPresent())
            .min(Comparator.comparing(triple -> obstacles.apply(triple).isPresent()));
    if (triples.isEmpty() || runnable.isPresent()) {
      Platform platform = runnable.flatMap(Platform::forTriple).orElseGet(() -> byRegisters(text));
      Optional<String> obstacle =
          runnable.flatMap(obstacles).or(() -> Triples.layoutObstacle(text, platform));
      return new TargetChoice(platform, obstacle.orElse(null), true);
    }
    // Byte order changes what a function does, but not whether it is valid.
    String littleEndian = BIG_ENDIAN.matcher(triples.get(0)).replaceFirst("");
    Optional<Platform> twin = Platform.forTriple(littleEndian);
    String obstacle = "the triple " + triples.get(0) + " is not supported";
    return new TargetChoice(twin.orElseGet(() -> byRegisters(text)), obstacle, twin.isPresent());
  }

  /** The platform that knows the most of them; the parser then points at any that it does not. */
  private static Platform byRegisters(String text) {
    List<String> names = REGISTER.matcher(text).results().map(r -> r.group(1)).distinct().toList();
    return Arrays.stream(Platform.values())
        .max(
            Comparator.comparingLong(
                p -> names.stream().filter(name -> p.machine().register(name) != null).count()))
        .orElseThrow();
  }
}
