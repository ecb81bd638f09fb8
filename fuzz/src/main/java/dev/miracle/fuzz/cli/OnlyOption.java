package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.selector.mir.Domain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code --only CLASS}. */
final class OnlyOption {
  static final class ByName implements ITypeConverter<Domain> {
    @Override
    public Domain convert(String name) {
      String choices = Arrays.toString(Domain.values()).toLowerCase(Locale.ROOT);
      return Stream.of(Domain.values())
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
      split = ",",
      converter = ByName.class,
      description =
          "Generate only these classes of functions: integer (with memory and control flow), float,"
              + " vector, other (atomics, globals, calls and the like), intrinsic (IR that calls"
              + " the target's own). Default: all.")
  private List<Domain> only = new ArrayList<>();

  Set<Domain> classes() {
    return only.isEmpty() ? GeneratorConfig.CLASSES : EnumSet.copyOf(only);
  }
}
