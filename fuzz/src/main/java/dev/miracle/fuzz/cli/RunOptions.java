package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.store.Shard;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that {@code fuzz} and {@code nightly} share. */
final class RunOptions {
  private static final int MOST_JOBS = 1024;

  static final class ToShard implements ITypeConverter<Shard> {
    @Override
    public Shard convert(String text) {
      Matcher parts = Pattern.compile("([1-9]\\d{0,8})/(\\d{1,9})").matcher(text);
      if (!parts.matches() || Integer.parseInt(parts.group(1)) > Integer.parseInt(parts.group(2))) {
        throw new TypeConversionException("'" + text + "' is not I/N with I from 1 to N");
      }
      return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }
  }

  static final class ToJobs implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("[1-9]\\d{0,3}") || Integer.parseInt(text) > MOST_JOBS) {
        throw new TypeConversionException("'" + text + "' is not from 1 to " + MOST_JOBS);
      }
      return Integer.valueOf(text);
    }
  }

  @Option(
      names = "--time",
      paramLabel = "TIME",
      converter = DurationConverter.class,
      description = "How long to run, such as 30s or 1h30m. Default: 10m, or a plan's.")
  @Nullable Duration time;

  @Option(names = "--seed", paramLabel = "N", description = "Default: a random one.")
  long seed = new SplittableRandom().nextInt(Integer.MAX_VALUE);

  @Option(
      names = "--jobs",
      paramLabel = "N",
      converter = ToJobs.class,
      description = "Worker processes. Default: one for each core.")
  @Nullable Integer jobs;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The folder to write, or to resume. Default: a new one under reports/.")
  private @Nullable Path folder;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      converter = ToShard.class,
      description = "Be shard I of N. Each does different work, and has the whole budget.")
  Shard shard = Shard.WHOLE;

  int jobsOrCores() {
    return Objects.requireNonNullElse(jobs, Runtime.getRuntime().availableProcessors());
  }

  Path folderOrNewIn(Path parent) {
    String now =
        LocalDateTime.now(ZoneId.systemDefault())
            .format(DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss"));
    return folder == null ? parent.resolve(now + "-" + ProcessHandle.current().pid()) : folder;
  }
}
