package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.selector.mir.Domain;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * What a campaign is asked to make its functions from.
 *
 * @param from the languages of new functions; none for the backend's default
 * @param seeds files or folders whose functions are edited and spliced
 * @param reading how seeds in IR and C are read
 */
public record SourceOptions(
    Set<SourceLanguage> from,
    List<Path> seeds,
    boolean seedsOnly,
    ReadOptions reading,
    boolean varies) {
  public static final SourceOptions DEFAULT = from(Set.of());

  /** Without seeds. */
  public static SourceOptions from(Set<SourceLanguage> languages) {
    return new SourceOptions(languages, List.of(), false, ReadOptions.DEFAULT, false);
  }

  Set<SourceLanguage> fresh(Backend backend, Set<Domain> classes) {
    if (seedsOnly) {
      return Set.of();
    } else if (classes.equals(Set.of(Domain.INTRINSIC))) {
      return Set.of(SourceLanguage.IR);
    }
    return from.isEmpty() ? SourceLanguage.defaultFor(backend.configuration()) : from;
  }
}
