package dev.miracle.fuzz.cli;

import dev.miracle.oracle.platform.Platform;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code --target T}. */
final class TargetOption {
  static final class ByName implements ITypeConverter<Platform> {
    @Override
    public Platform convert(String name) {
      String choices = Arrays.toString(Platform.values());
      return Platform.named(name)
          .orElseThrow(
              () ->
                  new TypeConversionException(
                      "'" + name + "' is not supported; expected one of " + choices));
    }
  }

  @Option(
      names = "--target",
      paramLabel = "T",
      converter = ByName.class,
      description = "One of: ${COMPLETION-CANDIDATES}. Default: a file's own, else aarch64.")
  private @Nullable Platform target;

  /** Null where each file is to decide. */
  @Nullable Platform given() {
    return target;
  }

  Platform orDefault() {
    return target == null ? Platform.AARCH64 : target;
  }
}
