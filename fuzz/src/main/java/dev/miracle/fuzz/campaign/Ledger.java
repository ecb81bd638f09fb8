package dev.miracle.fuzz.campaign;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.miracle.fuzz.generator.WidthClass;
import dev.miracle.fuzz.triage.Finding;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.rules.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Adds up what the workers report, and turns it into {@code summary.json}. */
final class Ledger {
  static final String FILE_NAME = "summary.json";

  private static final ObjectWriter JSON = new ObjectMapper().writerWithDefaultPrettyPrinter();

  /** The timeline's points grow apart, so that a night gives a few hundred. */
  private static final double TIMELINE_GROWTH = 1.02;

  private final Summary.Setup setup;
  private final List<Rule> rules;
  private final List<String> fixedKnownBugs;
  private final Tally total = new Tally();
  private final List<Summary.Moment> timeline = new ArrayList<>();
  private int restarts;
  private double nextMoment;

  Ledger(Summary.Setup setup, List<Rule> rules, List<String> fixedKnownBugs) {
    this.setup = setup;
    this.rules = rules;
    this.fixedKnownBugs = fixedKnownBugs;
  }

  synchronized void add(Tally tally) {
    total.add(tally);
  }

  synchronized void countRestart() {
    restarts++;
  }

  synchronized Summary summarize(
      Summary.State state, Duration elapsed, List<Finding> findings, long untriaged) {
    double seconds = elapsed.toMillis() / 1e3;
    Summary.Rules coverage = ruleCoverage();
    if (seconds >= nextMoment || state != Summary.State.RUNNING) {
      timeline.add(
          new Summary.Moment(seconds, total.functions, coverage.covered(), findings.size()));
      nextMoment = Math.max(seconds + 1, seconds * TIMELINE_GROWTH);
    }
    Map<String, Double> cpuSeconds = new TreeMap<>();
    total.cpuNanos.forEach((stage, nanos) -> cpuSeconds.put(stage, Math.round(nanos / 1e6) / 1e3));
    return new Summary(
        Summary.FORMAT,
        state,
        setup,
        total.functions,
        total.executions,
        seconds,
        byName(Verdict.Kind.values(), total.verdicts),
        coverage,
        findings.stream().map(Ledger::entry).toList(),
        untriaged,
        fixedKnownBugs,
        quality(),
        byName(Tally.Skip.values(), total.skips),
        new TreeMap<>(total.unsupported),
        new TreeMap<>(total.inconclusive),
        cpuSeconds,
        restarts,
        HexFormat.of().toHexDigits(total.digest),
        opcodes(),
        List.copyOf(timeline));
  }

  private Summary.Rules ruleCoverage() {
    List<String> uncovered =
        rules.stream()
            .filter(rule -> !total.firedRules.contains(rule.id()))
            .map(Rule::name)
            .toList();
    return new Summary.Rules(rules.size() - uncovered.size(), rules.size(), uncovered);
  }

  private static Summary.FindingEntry entry(Finding finding) {
    return new Summary.FindingEntry(
        finding.id(),
        finding.verdict().label(),
        finding.hits(),
        finding.casePath(),
        finding.title(),
        finding.known() != null);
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

  private static Map<String, Long> byName(Enum<?>[] keys, long[] counts) {
    Map<String, Long> named = new LinkedHashMap<>();
    for (int i = 0; i < keys.length; i++) {
      named.put(keys[i].name().toLowerCase(Locale.ROOT).replace('_', '-'), counts[i]);
    }
    return named;
  }

  private Map<String, Map<String, Long>> opcodes() {
    Map<String, Map<String, Long>> table = new TreeMap<>();
    for (GenericOpcode opcode : GenericOpcode.values()) {
      for (WidthClass width : WidthClass.values()) {
        long count = total.opcodes[opcode.ordinal() * Tally.WIDTH_CLASSES + width.ordinal()];
        if (count > 0) {
          table
              .computeIfAbsent(opcode.name(), name -> new LinkedHashMap<>())
              .put(width.label(), count);
        }
      }
    }
    return table;
  }

  static void save(Summary summary, Path folder) throws IOException {
    Path partial =
        Files.writeString(
            folder.resolve("." + FILE_NAME + ".partial"), JSON.writeValueAsString(summary) + "\n");
    Files.move(partial, folder.resolve(FILE_NAME), StandardCopyOption.ATOMIC_MOVE);
  }
}
