package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.store.MergedFinding;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.triage.FindingFolder;
import dev.miracle.fuzz.triage.Variants;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.program.CaseFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The findings of earlier campaigns, judged again by a new one. That the fuzzer does not come
 * across a bug is no sign that it is fixed.
 */
record EarlierFindings(List<Summary.FindingEntry> stillThere, List<Summary.FindingEntry> fixed) {
  /** Puts the findings, and the failures that were never sorted, where triage takes them up. */
  static EarlierFindings take(List<StoredCampaign> previous, CampaignOptions options) {
    Path out = options.out();
    Path pending = out.resolve(StoredCampaign.PENDING);
    EarlierFindings taken = new EarlierFindings(new ArrayList<>(), new ArrayList<>());
    try (Oracle oracle = new Oracle(Timeouts.forSifting(options.backend()))) {
      for (MergedFinding old : MergedFinding.group(previous, StoredCampaign.FINDINGS)) {
        MergedFinding finding = old.carriedOver();
        CaseFile minimal = CaseFile.read(finding.source().resolve(FindingFolder.CASE), null);
        if (oracle.judge(minimal.cases()).stream()
            .anyMatch(verdict -> verdict.kind().label().equals(finding.best().verdict()))) {
          taken.stillThere.add(finding.copyTo(out, StoredCampaign.FINDINGS));
          // Triage gathers fresh evidence for a finding that has none.
          Disk.delete(
              out.resolve(StoredCampaign.FINDINGS).resolve(finding.id()).resolve("README.md"));
        } else {
          taken.fixed.add(finding.copyTo(out, StoredCampaign.FIXED));
          // A fix may cure the minimal case alone.
          retry(
              oracle,
              finding.source().resolve("original.mir"),
              pending.resolve(finding.id() + ".mir"));
          for (Path variant :
              Variants.in(out.resolve(StoredCampaign.FIXED).resolve(finding.id()))) {
            retry(oracle, variant, pending.resolve(finding.id() + "-" + variant.getFileName()));
          }
        }
      }
      for (StoredCampaign old : previous) {
        old.unsorted().forEach(file -> retry(oracle, file, pending.resolve(file.getFileName())));
      }
    }
    return taken;
  }

  /** What an earlier build failed on, and this one does not, has been fixed. */
  private static void retry(Oracle oracle, Path earlier, Path pending) {
    if (Files.exists(earlier)
        && Failure.isBackendFault(
            oracle.statedInputsOnly().judge(FindingFolder.onlyCase(earlier)))) {
      Disk.copy(earlier, pending);
    }
  }
}
