package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.Configuration;
import dev.miracle.oracle.target.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which {@code llc} to run, and how.
 *
 * @param stated which of the two the user chose; a file of LLVM IR decides the others itself
 * @param baselines earlier builds, oldest first, which get the same options
 * @param timeout the CPU time after which a small function counts as a hang
 */
public record LlcOptions(
    String program,
    int opt,
    Isel isel,
    Set<Setting> stated,
    List<String> extraArguments,
    List<String> baselines,
    Duration timeout) {
  /** What a file's RUN line can say too. */
  public enum Setting {
    OPT,
    ISEL
  }

  /** LLVM's instruction selectors. All but the first get MIR as LLVM IR. */
  public enum Isel {
    GLOBAL("GlobalISel", "-global-isel"),
    DAG("SelectionDAG", "-global-isel=false", "-fast-isel=false"),
    FAST("FastISel", "-global-isel=false", "-fast-isel");

    private final String title;
    private final List<String> flags;

    Isel(String title, String... flags) {
      this.title = title;
      this.flags = List.of(flags);
    }

    /** What LLVM calls it. */
    String title() {
      return title;
    }

    List<String> flags() {
      return flags;
    }

    /** False where llc takes the flags but uses SelectionDAG. */
    public boolean runsOn(Target target) {
      return this != FAST || target.architecture().hasFastIsel();
    }

    /** The value of {@code --isel}. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final Duration FULL_TIMEOUT = Duration.ofSeconds(5);

  public LlcOptions {
    stated = Set.copyOf(stated);
    extraArguments = List.copyOf(extraArguments);
    baselines = List.copyOf(baselines);
  }

  /** GlobalISel at {@code -O2} for MIR; for LLVM IR, what each file says. */
  public static LlcOptions of(String program) {
    return new LlcOptions(program, 2, Isel.GLOBAL, Set.of(), List.of(), List.of(), FULL_TIMEOUT);
  }

  /** Those of the backend that has {@code configuration}. */
  public static LlcOptions from(Configuration configuration) {
    return new LlcOptions(
        configuration.program(),
        Integer.parseInt(configuration.level()),
        Isel.valueOf(configuration.selector().toUpperCase(Locale.ROOT)),
        configuration.stated().stream().map(Setting::valueOf).collect(Collectors.toSet()),
        configuration.flags(),
        configuration.baselines(),
        Duration.ofMillis(configuration.timeLimitMillis()));
  }

  /** A short time limit serves to sift: what overruns it is not shown to users as a hang. */
  boolean hasShortTimeout() {
    return timeout.compareTo(FULL_TIMEOUT) < 0;
  }

  public LlcOptions withProgram(String other) {
    return new LlcOptions(other, opt, isel, stated, extraArguments, List.of(), timeout);
  }

  /** Failures that {@code others} all have too are known. */
  public LlcOptions withBaselines(List<String> others) {
    return new LlcOptions(program, opt, isel, stated, extraArguments, others, timeout);
  }

  public LlcOptions withOpt(int other) {
    return new LlcOptions(
        program, other, isel, stating(Setting.OPT), extraArguments, baselines, timeout);
  }

  public LlcOptions withIsel(Isel other) {
    return new LlcOptions(
        program, opt, other, stating(Setting.ISEL), extraArguments, baselines, timeout);
  }

  private Set<Setting> stating(Setting setting) {
    Set<Setting> all = EnumSet.of(setting);
    all.addAll(stated);
    return all;
  }

  public LlcOptions withArgument(String added) {
    List<String> all = Stream.concat(extraArguments.stream(), Stream.of(added)).toList();
    return new LlcOptions(program, opt, isel, stated, all, baselines, timeout);
  }

  public LlcOptions withTimeout(Duration other) {
    return new LlcOptions(program, opt, isel, stated, extraArguments, baselines, other);
  }

  /** The options of {@code miracle} that say the same. */
  public List<String> arguments() {
    List<String> words = new ArrayList<>(List.of("--llc", program));
    words.addAll(settings());
    baselines.forEach(baseline -> words.addAll(List.of("--baseline", baseline)));
    return words;
  }

  /** Those of the {@link #arguments} that name no program. */
  List<String> settings() {
    List<String> words = new ArrayList<>(List.of("--opt", Integer.toString(opt)));
    if (isel != Isel.GLOBAL) {
      words.addAll(List.of("--isel", isel.label()));
    }
    extraArguments.forEach(argument -> words.add("--llc-arg=" + argument));
    return words;
  }
}
