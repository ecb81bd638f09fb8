package dev.miracle.fuzz.report;

import dev.miracle.fuzz.store.Summary;
import java.util.List;
import java.util.Locale;

/** What a finding means for its reader, most urgent first. */
enum FindingStatus {
  NEW("new"),
  OLD("still there"),
  KNOWN("known"),
  FIXED("fixed");

  final String label;

  FindingStatus(String label) {
    this.label = label;
  }

  /** The summary's findings of this status, most important first. */
  List<Summary.FindingEntry> in(Summary summary) {
    return (this == FIXED ? summary.fixed() : summary.findings())
        .stream()
            .filter(entry -> this == FIXED || this == of(entry))
            .sorted(Summary.FindingEntry.RANK)
            .toList();
  }

  private static FindingStatus of(Summary.FindingEntry entry) {
    return entry.news() ? NEW : entry.known() ? KNOWN : OLD;
  }

  String style() {
    return name().toLowerCase(Locale.ROOT);
  }
}
