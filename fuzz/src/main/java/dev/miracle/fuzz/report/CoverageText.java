package dev.miracle.fuzz.report;

import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.StoredCoverage;
import dev.miracle.fuzz.store.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a campaign has reached of its {@code llc}, in words. */
final class CoverageText {
  /** Two releases differ in more functions than a page can list. */
  private static final int MOST_NAMES = 10_000;

  /** The search has levelled off once doubling it adds less than one block in this many. */
  private static final int LEVEL_ODDS = 500;

  private CoverageText() {}

  static List<String> sentences(StoredCoverage coverage) {
    List<String> sentences = new ArrayList<>();
    sentences.add(
        "%s were reached, of the %s that this build has for all its targets."
            .formatted(
                NumberText.count(coverage.reachedBlocks(), "basic block"),
                NumberText.number(coverage.blocks())));
    share(coverage.instructions(), "instructions were selected or emitted.")
        .ifPresent(sentences::add);
    share(coverage.functions(), "functions of the backend that have symbols were entered.")
        .ifPresent(sentences::add);
    changes(coverage)
        .ifPresent(line -> sentences.add("Of what differs from the baseline, " + line + "."));
    return sentences;
  }

  private static Optional<String> share(StoredCoverage.Gaps gaps, String what) {
    return gaps.total() == 0
        ? Optional.empty()
        : Optional.of(
            NumberText.number(gaps.reached())
                + " of the "
                + NumberText.number(gaps.total())
                + " "
                + what);
  }

  /** Empty without a baseline. */
  private static Optional<String> changes(StoredCoverage coverage) {
    StoredCoverage.Gaps functions = coverage.changedFunctions();
    if (functions == null) {
      return Optional.empty();
    } else if (functions.total() == 0) {
      return Optional.of("there is nothing to reach: all functions have the same code");
    }
    int blocks = coverage.changed().unpack().cardinality();
    return Optional.of(
        "%s of %s and %s of their %s were reached"
            .formatted(
                NumberText.number(functions.reached()),
                NumberText.count(functions.total(), "function"),
                NumberText.percent(coverage.reachedChangedBlocks(), blocks),
                NumberText.count(blocks, "block")));
  }

  /** For a terminal and for {@code summary.md}. */
  static List<String> lines(StoredCampaign campaign) {
    List<String> lines = new ArrayList<>();
    Summary.Blocks blocks = campaign.summary().coverage();
    if (blocks.reached() > 0) {
      lines.add(NumberText.count(blocks.reached(), "block") + " of llc reached");
    }
    missing(campaign).ifPresent(lines::add);
    campaign.coverage().values().stream()
        .flatMap(coverage -> changes(coverage).stream())
        .forEach(line -> lines.add("of what differs from the baseline, " + line));
    return lines;
  }

  static Optional<String> missing(StoredCampaign campaign) {
    return Optional.ofNullable(campaign.summary().coverage().missing())
        .filter(
            reason ->
                campaign.parts().stream().anyMatch(it -> StoredCampaign.testsLlc(it.summary())))
        .map(reason -> "without coverage of llc: " + reason);
  }

  /**
   * Each doubling of a search tends to add about as much as the one before, so its second half
   * tells what a run of twice its length would add. Empty if it is too short to tell.
   */
  static Optional<String> outlook(Summary summary) {
    List<Summary.Moment> measured =
        summary.timeline().stream().filter(it -> it.blocks() > 0).toList();
    if (measured.isEmpty()) {
      return Optional.empty();
    }
    Summary.Moment last = measured.get(measured.size() - 1);
    return measured.stream()
        .filter(moment -> moment.functions() > 0 && 2 * moment.functions() <= last.functions())
        .reduce((earlier, later) -> later)
        .map(
            half -> {
              long blocks = last.blocks() - half.blocks();
              int findings = Math.max(0, last.findings() - half.findings());
              String advice =
                  findings > 0 || blocks * LEVEL_ODDS >= last.blocks()
                      ? "A longer run is likely to find more."
                      : "A longer run is unlikely to find much; try other features, levels or"
                          + " seeds.";
              return "The second half of the functions added %s and %s. %s"
                  .formatted(
                      NumberText.count(blocks, "block"),
                      NumberText.count(findings, "finding"),
                      advice);
            });
  }

  static List<String> shown(StoredCoverage.Gaps gaps) {
    List<String> names = new ArrayList<>(gaps.missed().stream().limit(MOST_NAMES).toList());
    if (gaps.missed().size() > MOST_NAMES) {
      names.add("and the others in " + StoredCoverage.FILE);
    }
    return names;
  }
}
