package dev.miracle.fuzz.report;

import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.store.TimeText;
import java.util.ArrayList;
import java.util.List;

/** A campaign's outcome in a few lines. */
public final class TextSummary {
  /** A CI job's summary has a limit of size. */
  private static final int MOST_ROWS = 50;

  private TextSummary() {}

  /** For a terminal. */
  public static List<String> plain(StoredCampaign campaign) {
    Summary summary = campaign.summary();
    List<String> lines = new ArrayList<>(counts(summary));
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
    lines.add(headline(summary) + "; see " + campaign.folder().resolve("index.html"));
    return lines;
  }

  static String markdown(Summary summary) {
    List<String> lines = new ArrayList<>(List.of("## Miracle: " + headline(summary), ""));
    lines.add("- " + escape(subject(summary)));
    counts(summary).forEach(line -> lines.add("- " + escape(line)));
    warnings(summary).stream()
        .limit(MOST_ROWS)
        .forEach(it -> lines.add("- **" + escape(it) + "**"));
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

  static String subject(Summary summary) {
    Summary.Setup setup = summary.setup();
    return setup.target().isEmpty() ? "no campaign" : setup.backend() + " on " + setup.target();
  }

  private static List<String> counts(Summary summary) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s in %s: %s"
            .formatted(
                NumberText.count(summary.functions(), "function"),
                TimeText.format(summary.seconds()),
                NumberText.tally(summary.verdicts())));
    lines.add(summary.rules().covered() + " of " + summary.rules().total() + " rules covered");
    LeftOutText.line(summary).ifPresent(lines::add);
    if (!summary.corpus().verdicts().isEmpty()) {
      lines.add("corpus: " + NumberText.tally(summary.corpus().verdicts()));
    }
    return lines;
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
    if (summary.untriaged() > 0) {
      lines.add(
          "not sorted into findings yet: %s in pending/; a longer run in the same folder sorts them"
              .formatted(NumberText.count(summary.untriaged(), "failure")));
    }
    summary.fixedKnownBugs().forEach(bug -> lines.add("a known bug now passes: " + bug));
    return lines;
  }
}
