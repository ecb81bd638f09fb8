package dev.miracle.fuzz.report;

import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.store.TimeText;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.ShellCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A campaign's outcome in a few lines. */
public final class TextSummary {
  /** A CI job's summary has a limit of size. */
  private static final int MOST_ROWS = 50;

  private TextSummary() {}

  /** For a terminal. */
  public static List<String> plain(StoredCampaign campaign) {
    Summary summary = campaign.summary();
    List<String> lines = new ArrayList<>(counts(campaign));
    for (FindingStatus status : FindingStatus.values()) {
      for (Summary.FindingEntry finding : status.in(summary)) {
        String hits =
            status == FindingStatus.FIXED ? "" : ", " + NumberText.count(finding.hits(), "hit");
        lines.add(status.label + hits + ": " + finding.title());
        lines.add("  " + campaign.folder().resolve(finding.casePath()));
        if (finding.knownCase() != null) {
          lines.add("  listed as " + finding.knownCase());
        }
      }
    }
    lines.addAll(warnings(summary));
    if (summary.untriaged() > 0) {
      lines.add(unexamined(summary) + "; to sort them, run:");
      finishingCommands(campaign).forEach(command -> lines.add("  " + command));
    }
    lines.add(headline(summary) + "; see " + campaign.folder().resolve("index.html"));
    return lines;
  }

  static String markdown(StoredCampaign campaign) {
    Summary summary = campaign.summary();
    List<String> lines = new ArrayList<>(List.of("## Miracle: " + headline(summary), ""));
    SubjectText.lines(campaign).stream()
        .limit(MOST_ROWS)
        .forEach(line -> lines.add("- " + escape(line)));
    counts(campaign).forEach(line -> lines.add("- " + escape(line)));
    warnings(summary).stream()
        .limit(MOST_ROWS)
        .forEach(it -> lines.add("- **" + escape(it) + "**"));
    if (summary.untriaged() > 0) {
      lines.add("- **" + escape(unexamined(summary)) + "**");
    }
    List<String> rows = new ArrayList<>();
    for (FindingStatus status : FindingStatus.values()) {
      for (Summary.FindingEntry finding : status.in(summary)) {
        rows.add(
            "| %s | %s | %s | %s |"
                .formatted(
                    finding.knownCase() == null
                        ? status.label
                        : status.label + " as " + escape(finding.knownCase()),
                    escape(finding.title()),
                    status == FindingStatus.FIXED ? "" : NumberText.number(finding.hits()),
                    escape(finding.casePath())));
      }
    }
    if (!rows.isEmpty()) {
      lines.addAll(List.of("", "| Status | Finding | Hits | Case |", "|---|---|--:|---|"));
      rows.stream().limit(MOST_ROWS).forEach(lines::add);
    }
    if (rows.size() > MOST_ROWS) {
      lines.addAll(List.of("", "The other " + (rows.size() - MOST_ROWS) + " are in index.html."));
    }
    return String.join("\n", lines) + "\n";
  }

  /** An underscore inside a word, as in an opcode, is plain text already. */
  private static String escape(String text) {
    return text.strip()
        .replaceAll("\\s+", " ")
        .replaceAll("[\\\\`*\\[\\]<>|&~#$@!]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})", "\\\\$0");
  }

  static String headline(Summary summary) {
    int news = FindingStatus.NEW.in(summary).size();
    if (summary.failsTheRun()) {
      String unsorted = NumberText.count(summary.untriaged(), "unsorted failure");
      if (news == 0) {
        return unsorted + ", which may be new";
      }
      return NumberText.count(news, "new finding")
          + (summary.untriaged() > 0 ? " and " + unsorted : "");
    }
    if (summary.executions() == 0) {
      return summary.state() == Summary.State.RUNNING ? "Nothing tested yet" : "Nothing was tested";
    }
    String verdict = summary.findings().isEmpty() ? "No findings" : "Nothing new";
    boolean whole = summary.problems().isEmpty() && summary.missingShards().isEmpty();
    return whole ? verdict : verdict + ", but the test was incomplete";
  }

  private static List<String> counts(StoredCampaign campaign) {
    Summary summary = campaign.summary();
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s in %s: %s"
            .formatted(
                NumberText.count(summary.functions(), "function"),
                TimeText.format(summary.seconds()),
                NumberText.tally(summary.verdicts())));
    campaign
        .builtInRules()
        .ifPresent(rules -> lines.add(rules.covered() + " of " + rules.total() + " rules covered"));
    lines.addAll(CoverageText.lines(campaign));
    long shared =
        summary.inconclusive().entrySet().stream()
            .filter(reason -> reason.getKey().startsWith(Verdict.Shared.REASON))
            .mapToLong(Map.Entry::getValue)
            .sum();
    if (shared > 0) {
      lines.add(
          "set aside, since the baseline fails alike: "
              + NumberText.count(shared, "inconclusive function"));
    }
    LeftOutText.line(summary).ifPresent(lines::add);
    lines.addAll(SeedText.lines(summary, MOST_ROWS));
    if (!summary.corpus().verdicts().isEmpty()) {
      lines.add("corpus: " + NumberText.tally(summary.corpus().verdicts()));
    }
    return lines;
  }

  static String unexamined(Summary summary) {
    return "not sorted into findings yet: "
        + NumberText.count(summary.untriaged(), "failure")
        + " in pending/";
  }

  /** A run with a count of functions ends only when all is sorted. */
  static List<String> finishingCommands(StoredCampaign campaign) {
    List<String> commands = new ArrayList<>();
    for (StoredCampaign part : campaign.parts()) {
      if (part.summary().untriaged() > 0) {
        Summary.Setup setup = part.summary().setup();
        List<String> words =
            new ArrayList<>(
                List.of(
                    "fuzz",
                    "--functions",
                    "1",
                    "--out",
                    part.folder().toAbsolutePath().normalize().toString(),
                    "--target",
                    setup.target()));
        words.addAll(setup.backendArguments());
        words.addAll(
            List.of("--seed", Long.toString(setup.seed()), "--shard", setup.shard().toString()));
        if (setup.known() != null) {
          words.addAll(List.of("--known", setup.known()));
        }
        commands.add(ShellCommand.ofMiracle(words));
      }
    }
    return commands;
  }

  /** All that a reader must know before trusting the counts. */
  static List<String> warnings(Summary summary) {
    List<String> lines = new ArrayList<>(summary.problems());
    if (summary.state() != Summary.State.FINISHED) {
      lines.add(
          summary.state() == Summary.State.RUNNING
              ? "still running, or killed; the same command resumes it"
              : "stopped before the budget was spent");
    }
    if (!summary.missingShards().isEmpty()) {
      lines.add("missing shards: " + String.join(", ", summary.missingShards()));
    }
    summary.corpus().badCases().forEach(fault -> lines.add("bad case in the corpus: " + fault));

    summary.fixedKnownBugs().forEach(bug -> lines.add("a known bug now passes: " + bug));
    return lines;
  }
}
