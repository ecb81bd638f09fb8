package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.generator.GeneratorConfig;
import dev.miracle.selector.mir.Domain;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code --only CLASS}. */
final class OnlyOption {
  static final class ByName implements ITypeConverter<Domain> {
    @Override
    public Domain convert(String name) {
      String choices =
          GeneratorConfig.CLASSES.stream().sorted().toList().toString().toLowerCase(Locale.ROOT);
      return GeneratorConfig.CLASSES.stream()
          .filter(domain -> domain.name().equalsIgnoreCase(name))
          .findFirst()
          .orElseThrow(
              () ->
                  new TypeConversionException(
                      "'" + name + "' cannot be generated; expected one of " + choices));
    }
  }

  @Option(
      names = "--only",
      paramLabel = "CLASS",
      converter = ByName.class,
      description = "Generate one class of functions: integer (with memory and control flow).")
  private @Nullable Domain only;

  Set<Domain> classes() {
    return only == null ? GeneratorConfig.CLASSES : Set.of(only);
  }
}
