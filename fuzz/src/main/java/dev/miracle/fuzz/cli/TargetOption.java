package dev.miracle.fuzz.cli;

import dev.miracle.oracle.target.Target;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code --target T}. */
final class TargetOption {
  static final class ByName implements ITypeConverter<Target> {
    @Override
    public Target convert(String name) {

      return Target.named(name)
          .orElseThrow(
              () ->
                  new TypeConversionException(
                      "'" + name + "' is not supported; expected one of " + Target.PRESETS));
    }
  }

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Target.PRESETS.stream().map(Target::id).iterator();
    }
  }

  @Option(
      names = "--target",
      paramLabel = "T",
      converter = ByName.class,
      completionCandidates = Names.class,
      description = "One of: ${COMPLETION-CANDIDATES}. Default: a file's own, else aarch64.")
  private @Nullable Target target;

  /** Null where each file is to decide. */
  @Nullable Target given() {
    return target;
  }

  Target orDefault() {
    return target == null ? Target.AARCH64 : target;
  }
}
