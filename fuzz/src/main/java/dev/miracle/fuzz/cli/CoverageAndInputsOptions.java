package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.campaign.SearchOptions;
import dev.miracle.fuzz.search.CoverageUse;
import dev.miracle.oracle.inputs.InputGenerator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code --coverage} and {@code --inputs} for the workers of a campaign. */
final class CoverageAndInputsOptions {
  private static final int MOST_INPUTS = 1024;

  static final class ToCoverageUse implements ITypeConverter<CoverageUse> {
    @Override
    public CoverageUse convert(String name) {
      return Stream.of(CoverageUse.values())
          .filter(use -> use.name().equalsIgnoreCase(name))
          .findFirst()
          .orElseThrow(
              () -> new TypeConversionException("'" + name + "' is not steer, count or off"));
    }
  }

  static final class ToInputs implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      int count = text.matches("\\d{1,4}") ? Integer.parseInt(text) : 0;
      if (count < InputGenerator.COUNT || count > MOST_INPUTS) {
        throw new TypeConversionException(
            "'" + text + "' is not from " + InputGenerator.COUNT + " to " + MOST_INPUTS);
      }
      return count;
    }
  }

  @Option(
      names = "--coverage",
      paramLabel = "steer|count|off",
      converter = ToCoverageUse.class,
      description =
          "What to do with the coverage of llc. Default: steer; for fuzz --functions, count.")
  private @Nullable CoverageUse coverage;

  @Option(
      names = "--inputs",
      paramLabel = "N",
      converter = ToInputs.class,
      description = "Run each function on at least N inputs. Default: ${DEFAULT-VALUE}.")
  private int inputs = SearchOptions.DEFAULT.inputs();

  SearchOptions options() {
    return new SearchOptions(coverage, inputs);
  }

  SearchOptions asInTimedRun() {
    return new SearchOptions(Objects.requireNonNullElse(coverage, CoverageUse.STEER), inputs);
  }
}
