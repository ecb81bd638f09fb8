package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.generate.SourceLanguage;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code --from mir|ir}. */
final class FromOption {
  static final class ByName implements ITypeConverter<SourceLanguage> {
    @Override
    public SourceLanguage convert(String name) {
      return Stream.of(SourceLanguage.values())
          .filter(language -> language.name().equalsIgnoreCase(name))
          .findFirst()
          .orElseThrow(() -> new TypeConversionException("'" + name + "' is neither mir nor ir"));
    }
  }

  @Option(
      names = "--from",
      paramLabel = "mir|ir",
      split = ",",
      converter = ByName.class,
      description =
          "The language of new functions. Default: mir; with --isel dag or fast, ir; with --isel"
              + " global, both.")
  private List<SourceLanguage> from = new ArrayList<>();

  /** Empty for the default. */
  Set<SourceLanguage> languages() {
    return Set.copyOf(from);
  }
}
