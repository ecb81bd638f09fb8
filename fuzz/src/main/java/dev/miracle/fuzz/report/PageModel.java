package dev.miracle.fuzz.report;

import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.StoredCoverage;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.store.TimeText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code page.jte} shows. */
final class PageModel {
  /** A row of a table with bars. {@code share} is of the table's whole. */
  record Bar(String label, String amount, String share, String width) {}

  private static final Map<String, String> STAGES =
      Map.of("jvm", "garbage collection and JIT", "fuzzer", "Jazzer", "execute", "execute in QEMU");

  final Summary summary;
  final List<StoredCampaign> parts;
  final StoredCampaign campaign;

  /** Null unless the built-in selector was tested. */
  final Summary.@Nullable Rules rules;

  PageModel(StoredCampaign campaign) {
    this.campaign = campaign;
    summary = campaign.summary();
    parts =
        campaign.parts().stream()
            .sorted(Comparator.comparing(part -> StoredCampaign.testsLlc(part.summary())))
            .toList();
    rules = campaign.builtInRules().orElse(null);
  }

  /** The style of the headline. */
  String mood() {
    if (summary.failsTheRun()) {
      return "new";
    }
    return summary.executions() > 0 && TextSummary.warnings(summary).isEmpty() ? "fixed" : "old";
  }

  boolean isJoint() {
    return summary.kind() != Summary.Kind.CAMPAIGN;
  }

  List<FindingCard> cards(FindingStatus status) {
    return status.in(summary).stream()
        .map(
            entry ->
                new FindingCard(
                    campaign.folder(), entry, status, isJoint() ? null : summary.setup().target()))
        .toList();
  }

  /** What the campaign cannot vouch for, beyond the failures that are not sorted. */
  List<String> gaps() {
    List<String> gaps = new ArrayList<>();
    if (summary.nonResults() > 0) {
      gaps.add(NumberText.count(summary.nonResults(), "function") + " without a result");
    }
    if (sum(summary.skipped()) > 0) {
      gaps.add(NumberText.count(sum(summary.skipped()), "function") + " skipped");
    }
    if (!summary.leftOut().isEmpty()) {
      gaps.add(
          NumberText.count(summary.leftOut().size(), "operation") + " left out as unsupported");
    }
    return gaps;
  }

  /** What tells a part from the others. */
  String label(StoredCampaign part) {
    Summary.Setup setup = part.summary().setup();
    String backend = setup.backendArguments().isEmpty() ? " built-in" : "";
    return part.subject().replaceAll("--(target|llc) ", "").replace("--opt ", "-O")
        + backend
        + (setup.shard().count() > 1 ? ", shard " + setup.shard() : "");
  }

  List<Chart> charts() {
    List<Chart> charts = new ArrayList<>();
    charts.add(Chart.of("Findings", parts, this::label, Summary.Moment::findings, true));
    charts.add(Chart.of("Functions", parts, this::label, Summary.Moment::functions, false));
    if (rules != null) {
      // The built-in selector's parts come first, so that each keeps its colour.
      List<StoredCampaign> builtIn =
          parts.stream().filter(part -> !StoredCampaign.testsLlc(part.summary())).toList();
      charts.add(
          Chart.of(
              "Rules of the built-in selector",
              builtIn,
              this::label,
              Summary.Moment::rulesCovered,
              false));
    }
    if (summary.coverage().total() > 0) {
      charts.add(Chart.of("Blocks of llc", parts, this::label, Summary.Moment::blocks, false));
    }
    return charts;
  }

  /** For each part that can tell, whether a longer run is likely to find more. */
  List<String> outlooks() {
    return parts.stream()
        .flatMap(
            part ->
                CoverageText.outlook(part.summary())
                    .map(text -> isJoint() ? label(part) + ": " + text : text)
                    .stream())
        .toList();
  }

  /** By what names each build, which is nothing where there is one campaign. */
  Map<String, StoredCoverage> coverage() {
    Map<String, StoredCoverage> named = new LinkedHashMap<>();
    campaign
        .coverage()
        .forEach(
            (part, coverage) ->
                named.put(
                    isJoint() ? part.summary().setup().backend() + ", as in " + label(part) : "",
                    coverage));
    return named;
  }

  /** Where the page was written, which its script replaces in commands by where it is read. */
  String folder() {
    return campaign.folder().toAbsolutePath().normalize().toString();
  }

  long generated() {
    return summary.functions() + sum(summary.skipped());
  }

  /** The functions whose code ran and could be judged. */
  long executed() {
    Map<String, Long> verdicts = summary.verdicts();
    return verdicts.getOrDefault("pass", 0L) + verdicts.getOrDefault("miscompile", 0L);
  }

  /** Where each generated function ended up. */
  List<Bar> fates() {
    Map<String, Long> fates = new LinkedHashMap<>(summary.verdicts());
    fates.remove("bad-expectation", 0L);
    summary
        .skipped()
        .forEach((why, count) -> fates.put("skipped: " + why.replace('-', ' '), count));
    return bars(fates);
  }

  static List<Bar> reasons(Map<String, Long> counts) {
    return bars(largestFirst(counts));
  }

  List<Bar> stages() {
    Map<String, Double> stages = new LinkedHashMap<>(summary.cpuSeconds());
    stages.put("triage and reports", summary.parentCpuSeconds());
    double whole = stages.values().stream().mapToDouble(seconds -> seconds).sum();
    List<Bar> bars = new ArrayList<>();
    largestFirst(stages)
        .forEach(
            (stage, time) ->
                bars.add(bar(STAGES.getOrDefault(stage, stage), seconds(time), time, whole)));
    return bars;
  }

  private static String seconds(double time) {
    return time < 60 ? NumberText.decimal(time) + "s" : TimeText.format(time);
  }

  long peakWorkerMib() {
    return summary.peakMemoryMib().entrySet().stream()
        .filter(peak -> peak.getKey().startsWith("worker"))
        .mapToLong(Map.Entry::getValue)
        .max()
        .orElse(0);
  }

  private static List<Bar> bars(Map<String, Long> counts) {
    double whole = (double) sum(counts);
    List<Bar> bars = new ArrayList<>();
    counts.forEach((label, count) -> bars.add(bar(label, NumberText.number(count), count, whole)));
    return bars;
  }

  private static Bar bar(String label, String amount, double part, double whole) {
    String width = NumberText.decimal(part <= 0 ? 0 : Math.max(1, 100 * part / whole));
    return new Bar(label, amount, NumberText.percent(part, whole), width);
  }

  private static <T extends Comparable<T>> Map<String, T> largestFirst(Map<String, T> amounts) {
    Map<String, T> sorted = new LinkedHashMap<>();
    amounts.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
    return sorted;
  }

  private static long sum(Map<String, Long> counts) {
    return counts.values().stream().mapToLong(count -> count).sum();
  }
}
