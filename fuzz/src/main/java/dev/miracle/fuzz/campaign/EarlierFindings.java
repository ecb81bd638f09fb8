package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.store.MergedFinding;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.triage.FindingFolder;
import dev.miracle.oracle.judge.Oracle;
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
    // A bug that has reached the baseline is not fixed.
    try (Oracle oracle = new Oracle(Timeouts.forSifting(options.backend().withoutBaselines()))) {
      for (MergedFinding old : MergedFinding.group(previous, StoredCampaign.FINDINGS)) {
        MergedFinding finding = old.carriedOver();
        if (oracle
            .judge(FindingFolder.minimalIn(finding.source()))
            .kind()
            .label()
            .equals(finding.best().verdict())) {
          taken.stillThere.add(finding.copyTo(out, StoredCampaign.FINDINGS));
          // Triage diagnoses an incomplete finding again.
          Path copy = out.resolve(StoredCampaign.FINDINGS).resolve(finding.id());
          Disk.delete(copy.resolve(FindingFolder.README));
          FindingFolder.variantsIn(copy).forEach(Disk::delete);
        } else {
          taken.fixed.add(finding.copyTo(out, StoredCampaign.FIXED));
          // A fix may cure the minimal case alone.
          Path original = FindingFolder.originalIn(finding.source());
          retry(oracle, original, pending.resolve(finding.id() + "-" + original.getFileName()));
        }
      }
      for (StoredCampaign old : previous) {
        old.unsorted().forEach(file -> retry(oracle, file, pending.resolve(file.getFileName())));
        for (Path finding : Disk.list(old.folder().resolve(StoredCampaign.FINDINGS))) {
          FindingFolder.variantsIn(finding)
              .forEach(
                  file ->
                      retry(
                          oracle,
                          file,
                          pending.resolve(finding.getFileName() + "-" + file.getFileName())));
        }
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
