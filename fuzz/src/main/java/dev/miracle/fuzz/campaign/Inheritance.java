package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.fuzz.triage.FindingFolder;
import dev.miracle.fuzz.triage.Variants;
import dev.miracle.oracle.cases.CaseFile;
import dev.miracle.oracle.judge.Oracle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The findings of earlier campaigns, judged again by a new one. That the fuzzer does not come
 * across a bug is no sign that it is fixed.
 */
record Inheritance(List<Summary.FindingEntry> stillThere, List<Summary.FindingEntry> fixed) {
  /** Puts the findings, and the failures that were never sorted, where triage takes them up. */
  static Inheritance take(List<StoredCampaign> previous, CampaignOptions options) {
    Path out = options.out();
    Path pending = out.resolve(StoredCampaign.PENDING);
    Inheritance taken = new Inheritance(new ArrayList<>(), new ArrayList<>());
    try (Oracle oracle = new Oracle(options.backend())) {
      for (Bug old : Bug.group(previous, StoredCampaign.FINDINGS)) {
        Bug bug = old.carriedOver();
        CaseFile minimal = CaseFile.read(bug.source().resolve(FindingFolder.CASE), null);
        if (oracle.judge(minimal.cases()).stream().anyMatch(Failure::isBackendFault)) {
          taken.stillThere.add(bug.copyTo(out, StoredCampaign.FINDINGS));
          // Triage gathers fresh evidence for a finding that has none.
          Disk.delete(out.resolve(StoredCampaign.FINDINGS).resolve(bug.id()).resolve("README.md"));
        } else {
          taken.fixed.add(bug.copyTo(out, StoredCampaign.FIXED));
          // A fix may cure the minimal case alone.
          Disk.copy(bug.source().resolve("original.mir"), pending.resolve(bug.id() + ".mir"));
          for (Path variant : Variants.in(out.resolve(StoredCampaign.FIXED).resolve(bug.id()))) {
            Disk.copy(variant, pending.resolve(bug.id() + "-" + variant.getFileName()));
          }
        }
      }
    }
    previous.forEach(old -> Disk.copy(old.folder().resolve(StoredCampaign.PENDING), pending));
    return taken;
  }
}
