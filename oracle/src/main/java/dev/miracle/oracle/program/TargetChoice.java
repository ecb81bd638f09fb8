package dev.miracle.oracle.program;

import dev.miracle.oracle.program.CommentDirectives.Directive;
import dev.miracle.oracle.target.ProcessorChoice;
import dev.miracle.oracle.target.Target;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The target that a file asks for.
 *
 * @param target the target; with an obstacle, merely one to read the file's names by
 * @param obstacle why the file's functions cannot be run
 * @param verifiable whether {@code target} can say if they are valid
 */
record TargetChoice(Target target, @Nullable String obstacle, boolean verifiable) {
  private static final Pattern BIG_ENDIAN = Pattern.compile("(?:eb|_be)(?=-|$)");
  private static final Pattern REGISTER = Pattern.compile("\\$(\\w++)");

  static boolean isTargetName(String name) {
    return Target.named(name).isPresent();
  }

  TargetChoice on(ProcessorChoice processor) {
    return new TargetChoice(processor.applyTo(target), obstacle, verifiable);
  }

  static TargetChoice of(Target target) {
    return new TargetChoice(target, null, true);
  }

  static TargetChoice of(@Nullable Directive stated, String text) {
    return stated == null ? inferred(text) : of(named(stated));
  }

  static Target named(Directive stated) {
    String unknown = "unknown target; expected one of " + Target.PRESETS;
    return Target.named(stated.value()).orElseThrow(() -> stated.error(unknown));
  }

  /** By the triples that a file of MIR states, or else by its registers. */
  static TargetChoice inferred(String text) {
    List<String> triples = Triples.statedIn(text);
    Optional<Target> runnable =
        triples.stream().flatMap(triple -> Target.forTriple(triple).stream()).findFirst();
    if (triples.isEmpty() || runnable.isPresent()) {
      Target target = runnable.orElseGet(() -> byRegisters(text));
      return new TargetChoice(target, Triples.layoutObstacle(text, target).orElse(null), true);
    }
    // Byte order changes what a function does, but not whether it is valid.
    String littleEndian = BIG_ENDIAN.matcher(triples.get(0)).replaceFirst("");
    Optional<Target> twin = Target.forTriple(littleEndian);
    String obstacle = "the triple " + triples.get(0) + " is not supported";
    return new TargetChoice(twin.orElseGet(() -> byRegisters(text)), obstacle, twin.isPresent());
  }

  /** The target that knows the most of them; the parser then points at any that it does not. */
  private static Target byRegisters(String text) {
    List<String> names = REGISTER.matcher(text).results().map(r -> r.group(1)).distinct().toList();
    return Target.PRESETS.stream()
        .max(
            Comparator.comparingLong(
                target ->
                    names.stream().filter(name -> target.machine().register(name) != null).count()))
        .orElseThrow();
  }
}
