package dev.miracle.fuzz.store;

import dev.miracle.fuzz.generate.WidthClass;
import dev.miracle.fuzz.search.SearchCounts;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.rules.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up what workers report and what other runs have counted, and makes a summary of it. */
public final class SummaryBuilder {
  /** The timeline's points grow apart, so that a night gives a few hundred. */
  private static final double TIMELINE_GROWTH = 1.02;

  private final Summary.Kind kind;
  private final Summary.Setup setup;
  private final Summary.Run run;
  private final SearchCounts total = new SearchCounts();
  private final RuleCoverageUnion coverage = new RuleCoverageUnion();
  private final Map<String, Long> peakMemoryMib = new TreeMap<>();
  private final Map<String, Long> corpusVerdicts = new TreeMap<>();
  private final Map<String, List<String>> leftOut = new LinkedHashMap<>();
  private final Map<String, Summary.SeedEntry> seeds = new LinkedHashMap<>();
  private final Set<String> badCases = new TreeSet<>();
  private final List<Summary.Moment> timeline = new ArrayList<>();
  private List<Rule> rules = List.of();
  private Summary.Blocks blocks = new Summary.Blocks(0, 0, null);
  private List<Summary.FindingEntry> fixed = List.of();
  private List<String> fixedKnownBugs = List.of();
  private List<String> missingShards = List.of();
  private List<String> problems = List.of();

  /** Null once counts have come in. Summaries are asked for far more often than that. */
  private @Nullable Map<String, Map<String, Long>> opcodeTable;

  private double earlierSeconds;
  private double parentCpuSeconds;
  private int restarts;
  private double nextMoment;

  public SummaryBuilder(Summary.Kind kind, Summary.Setup setup, Summary.Run run) {
    this.kind = kind;
    this.setup = setup;
    this.run = run;
  }

  /** The rules whose ids the workers report. */
  public synchronized void setRules(List<Rule> all) {
    rules = all;
  }

  public synchronized void setBlocks(Summary.Blocks reached) {
    blocks = reached;
  }

  public synchronized void setFixed(List<Summary.FindingEntry> findings) {
    fixed = findings;
  }

  public synchronized void setFixedKnownBugs(List<String> bugs) {
    fixedKnownBugs = bugs;
  }

  public synchronized void setGaps(List<String> shards, List<String> others) {
    missingShards = shards;
    problems = others;
  }

  public synchronized void add(SearchCounts counts) {
    total.add(counts);
    opcodeTable = null;
  }

  /** Takes in the counts of an earlier run, or of a part. */
  public synchronized void add(Summary other) {
    add(countsOf(other));
    coverage.add(other.setup().target(), other.rules());
    other.peakMemoryMib().forEach(this::notePeak);
    add(other.corpus());
    addLeftOut(other.leftOut());
    other.seeds().forEach(this::describeSeed);
    earlierSeconds += other.seconds();
    parentCpuSeconds += other.parentCpuSeconds();
    restarts += other.workerRestarts();
    if (kind == Summary.Kind.CAMPAIGN) {
      timeline.addAll(other.timeline());
    }
  }

  public synchronized void add(Summary.Replayed corpus) {
    corpus.verdicts().forEach((verdict, count) -> corpusVerdicts.merge(verdict, count, Long::sum));
    badCases.addAll(corpus.badCases());
  }

  public synchronized void addLeftOut(Map<String, List<String>> more) {
    more.forEach(
        (name, widths) ->
            leftOut.merge(
                name, widths, (a, b) -> Stream.concat(a.stream(), b.stream()).distinct().toList()));
  }

  /** Takes what is used of a file of seeds. Its verdicts come with the other counts. */
  public synchronized void describeSeed(Summary.SeedEntry seed) {
    seeds.put(seed.path(), seed);
  }

  private Summary.SeedEntry withVerdicts(Summary.SeedEntry seed) {
    long[] verdicts = total.seedVerdicts.getOrDefault(seed.path(), new long[total.verdicts.length]);
    return new Summary.SeedEntry(
        seed.path(),
        seed.used(),
        seed.passedOver(),
        Arrays.stream(verdicts).sum(),
        byName(Verdict.Kind.values(), verdicts));
  }

  public synchronized void addParentCpu(double seconds) {
    parentCpuSeconds += seconds;
  }

  public synchronized void notePeak(String process, long mib) {
    peakMemoryMib.merge(process, mib, Math::max);
  }

  public synchronized void countRestart() {
    restarts++;
  }

  /** {@code elapsed} is in seconds, and leaves out the time of the summaries that were added. */
  public synchronized Summary summarize(
      Summary.State state, double elapsed, List<Summary.FindingEntry> findings, long untriaged) {
    double seconds = thousandths(earlierSeconds + elapsed);
    if (opcodeTable == null) {
      opcodeTable = opcodes();
      if (kind == Summary.Kind.CAMPAIGN) {
        coverage.add(setup.target(), rules, total.firedRules);
      }
    }
    if (kind == Summary.Kind.CAMPAIGN) {
      if (seconds >= nextMoment || state != Summary.State.RUNNING) {
        timeline.add(
            new Summary.Moment(
                seconds,
                total.functions,
                coverage.total().covered(),
                blocks.reached(),
                findings.size()));
        nextMoment = Math.max(seconds + 1, seconds * TIMELINE_GROWTH);
      }
    }
    Map<String, Double> cpuSeconds = new TreeMap<>();
    total.cpuNanos.forEach((stage, nanos) -> cpuSeconds.put(stage, thousandths(nanos / 1e9)));
    return new Summary(
        Summary.FORMAT,
        kind,
        state,
        setup,
        run,
        total.functions,
        total.executions,
        seconds,
        byName(Verdict.Kind.values(), total.verdicts),
        coverage.total(),
        blocks,
        findings.stream().sorted(Summary.FindingEntry.RANK).toList(),
        fixed,
        untriaged,
        fixedKnownBugs,
        missingShards,
        problems,
        new Summary.Replayed(new TreeMap<>(corpusVerdicts), List.copyOf(badCases)),
        seeds.values().stream().map(this::withVerdicts).toList(),
        quality(),
        new LinkedHashMap<>(leftOut),
        byName(SearchCounts.Skip.values(), total.skips),
        new TreeMap<>(total.unsupported),
        new TreeMap<>(total.inconclusive),
        cpuSeconds,
        thousandths(parentCpuSeconds),
        new TreeMap<>(peakMemoryMib),
        restarts,
        HexFormat.of().toHexDigits(total.digest),
        opcodeTable,
        List.copyOf(timeline));
  }

  private static SearchCounts countsOf(Summary summary) {
    SearchCounts counts = new SearchCounts();
    Summary.Quality quality = summary.quality();
    counts.functions = summary.functions();
    counts.executions = summary.executions();
    counts.instructions = Math.round(quality.meanInstructions() * counts.functions);
    counts.reachingInstructions =
        Math.round(quality.instructionsReachingOutput() * counts.instructions);
    if (counts.functions > 0) {
      counts.leastInstructions = quality.leastInstructions();
    }
    counts.inputs = quality.inputs();
    counts.fullyDefinedInputs = Math.round(quality.inputsFullyDefined() * counts.inputs);
    counts.digest = HexFormat.fromHexDigitsToLong(summary.digest());
    counts.verdicts = byOrdinal(Verdict.Kind.values(), summary.verdicts());
    counts.skips = byOrdinal(SearchCounts.Skip.values(), summary.skipped());
    summary
        .opcodes()
        .forEach(
            (opcode, row) ->
                counts.opcodes.put(
                    opcode,
                    Stream.of(WidthClass.values())
                        .mapToLong(width -> row.getOrDefault(width.label(), 0L))
                        .toArray()));
    summary
        .seeds()
        .forEach(
            seed ->
                counts.seedVerdicts.put(
                    seed.path(), byOrdinal(Verdict.Kind.values(), seed.verdicts())));
    counts.unsupported.putAll(summary.unsupported());
    counts.inconclusive.putAll(summary.inconclusive());
    summary
        .cpuSeconds()
        .forEach((stage, time) -> counts.cpuNanos.put(stage, Math.round(time * 1e9)));
    return counts;
  }

  private Summary.Quality quality() {
    return new Summary.Quality(
        ratio(total.reachingInstructions, total.instructions),
        ratio(total.fullyDefinedInputs, total.inputs),
        ratio(total.instructions, total.functions),
        total.functions == 0 ? 0 : total.leastInstructions,
        total.inputs);
  }

  private static double ratio(long part, long whole) {
    return whole == 0 ? 0 : Math.round(1e4 * part / whole) / 1e4;
  }

  private static double thousandths(double value) {
    return Math.round(value * 1e3) / 1e3;
  }

  private static Map<String, Long> byName(Enum<?>[] keys, long[] counts) {
    Map<String, Long> named = new LinkedHashMap<>();
    for (Enum<?> key : keys) {
      named.put(label(key), counts[key.ordinal()]);
    }
    return named;
  }

  private static long[] byOrdinal(Enum<?>[] keys, Map<String, Long> named) {
    return Arrays.stream(keys).mapToLong(key -> named.getOrDefault(label(key), 0L)).toArray();
  }

  private static String label(Enum<?> key) {
    return key.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private Map<String, Map<String, Long>> opcodes() {
    Map<String, Map<String, Long>> table = new TreeMap<>();
    total.opcodes.forEach(
        (opcode, row) -> {
          for (WidthClass width : WidthClass.values()) {
            if (row[width.ordinal()] > 0) {
              table
                  .computeIfAbsent(opcode, name -> new LinkedHashMap<>())
                  .put(width.label(), row[width.ordinal()]);
            }
          }
        });
    return table;
  }
}
