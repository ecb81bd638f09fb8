package dev.miracle.fuzz.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.files.JsonFile;
import dev.miracle.fuzz.triage.FindingFolder;
import dev.miracle.fuzz.triage.SavedFinding;
import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.oracle.program.CaseFinder;
import dev.miracle.selector.mir.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A campaign's folder, with its summary as it was last saved. */
public record StoredCampaign(Path folder, Summary summary) {
  public static final String PARTS = "parts";
  static final String SUMMARY = "summary.json";
  public static final String FINDINGS = FindingFolder.FINDINGS;
  public static final String FIXED = FindingFolder.FIXED;
  public static final String PENDING = "pending";
  static final String WORKERS = "workers";
  public static final String INPUTS = "inputs";
  public static final String CORPUS = "corpus";

  /** What a joint folder has besides its parts, and makes anew from them. */
  public static final List<String> DERIVED =
      List.of(SUMMARY, "index.html", "summary.md", FINDINGS, FIXED);

  private static final String SCRATCH = ".scratch";

  /** With what a campaign keeps of the coverage of llc. */
  public static final List<String> WITH_COVERAGE =
      Stream.concat(DERIVED.stream(), Stream.of(CORPUS, SCRATCH, StoredCoverage.FILE)).toList();

  /** Throws {@link InputException} unless the folder holds a campaign that this release reads. */
  public static StoredCampaign read(Path folder) {
    String fault =
        Files.exists(folder) ? "holds no campaign: it has no " + SUMMARY : "no such folder";
    return find(folder).orElseThrow(() -> new InputException(folder.toString(), fault));
  }

  /** Empty for a folder without a summary. */
  public static Optional<StoredCampaign> find(Path folder) {
    Path file = folder.resolve(SUMMARY);
    return Files.exists(file)
        ? Optional.of(
            new StoredCampaign(
                folder,
                JsonFile.read(file, Summary.class, Summary.FORMAT, StoredCampaign::complete)))
        : Optional.empty();
  }

  /** Format 1 began without these fields. */
  private static void complete(JsonNode summary) {
    summary.withObject("/leftOut");
    summary.withObject("/setup").putIfAbsent("known", NullNode.getInstance());
    summary.withArray("/seeds");
    if (!summary.has("coverage")) {
      summary.withObject("/coverage").put("reached", 0).put("total", 0).putNull("missing");
      summary.path("timeline").forEach(moment -> moment.withObject("").put("blocks", 0));
    }
    for (String shelf : List.of(FINDINGS, FIXED)) {
      summary.path(shelf).forEach(SavedFinding::completeEntry);
    }
  }

  static List<StoredCampaign> partsOf(Path folder) {
    return Disk.list(folder.resolve(PARTS)).stream().flatMap(part -> find(part).stream()).toList();
  }

  /** The campaigns that did the work: this one, or those that it sums up. */
  public List<StoredCampaign> parts() {
    return summary.kind() == Summary.Kind.CAMPAIGN ? List.of(this) : partsOf(folder);
  }

  /** This, unless the record of one of its findings cannot be read. */
  public StoredCampaign checked() {
    MergedFinding.group(parts(), FINDINGS);
    MergedFinding.group(parts(), FIXED);
    coverage();
    return this;
  }

  /** The options of {@code miracle fuzz} that say what was tested. */
  public String subject() {
    Summary.Setup setup = summary.setup();
    return ("--target " + setup.target() + " " + ShellCommand.of(setup.backendArguments())).strip();
  }

  public static boolean testsLlc(Summary summary) {
    return summary.setup().backendArguments().contains("--llc");
  }

  /** The rules that fired in those of its parts that tested the built-in selector, if any did. */
  public Optional<Summary.Rules> builtInRules() {
    RuleCoverageUnion union = new RuleCoverageUnion();
    parts().stream()
        .filter(part -> !testsLlc(part.summary))
        .forEach(part -> union.add(part.summary.setup().target(), part.summary.rules()));
    return Optional.of(union.total()).filter(rules -> rules.total() > 0);
  }

  /**
   * What its parts have reached, united for each build and architecture, with the first such part.
   */
  public Map<StoredCampaign, StoredCoverage> coverage() {
    return coverageOf(parts());
  }

  static Map<StoredCampaign, StoredCoverage> coverageOf(List<StoredCampaign> parts) {
    Map<String, StoredCampaign> firsts = new HashMap<>();
    Map<StoredCampaign, StoredCoverage> united = new LinkedHashMap<>();
    for (StoredCampaign part : parts) {
      StoredCoverage.find(part.folder)
          .ifPresent(
              own ->
                  united.merge(
                      firsts.computeIfAbsent(own.build(), build -> part),
                      own,
                      StoredCoverage::unitedWith));
    }
    return united;
  }

  /** For what a run needs only while it lasts. */
  public static Path scratchFolder(Path campaign) {
    return campaign.resolve(SCRATCH);
  }

  /** The case files of the failures that are in no finding yet. */
  public List<Path> unsorted() {
    return Disk.list(folder.resolve(PENDING)).stream()
        .filter(file -> file.toString().endsWith(".mir") || CaseFinder.isIr(file))
        .toList();
  }

  /** The folders of Jazzer's inputs, one for each worker. */
  public List<Path> inputFolders() {
    return Disk.list(folder.resolve(WORKERS)).stream().map(each -> each.resolve(INPUTS)).toList();
  }

  /** The folder of worker {@code job}, which counts from 0. */
  public static Path workerFolder(Path campaign, int job) {
    return campaign.resolve(WORKERS).resolve(Integer.toString(job + 1));
  }

  public void save() {
    JsonFile.write(folder.resolve(SUMMARY), summary);
  }
}
