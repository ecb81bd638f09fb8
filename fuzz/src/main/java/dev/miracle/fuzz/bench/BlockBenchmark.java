package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.generate.ir.IrText;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.coverage.CodeMap;
import dev.miracle.oracle.coverage.Coverage;
import dev.miracle.oracle.program.CaseFinder;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * The blocks of {@code llc} that a campaign has reached, against those that a test suite reaches.
 */
public final class BlockBenchmark {
  /** A file, and how many blocks it was the first to reach that the campaign has not. */
  public record Gap(Path file, int blocks) {}

  private final Backend backend;
  private final Target target;
  private final BitSet ofCampaign;
  private final BitSet ofSuite = new BitSet();
  private final List<Gap> gaps = new ArrayList<>();

  /** Compiles each of the files under its configurations for the architecture of {@code target}. */
  public BlockBenchmark(
      Backend backend, Target target, StoredCampaign campaign, List<Path> suite, Path folder)
      throws IOException {
    this.backend = backend;
    this.target = target;
    CodeMap map = backend.codeMap();
    ofCampaign =
        campaign.coverage().values().stream()
            .filter(coverage -> coverage.build().equals(map.buildFor(target)))
            .findFirst()
            .orElseThrow(
                () -> new BenchmarkException("the campaign has no coverage of this llc and target"))
            .reached()
            .unpack()
            .get(0, map.blockCount());
    map.writePlan(folder.resolve("plan"));
    try (Coverage coverage = new Coverage(folder.resolve("plan"), target)) {
      Backend covered = backend.covering(coverage);
      covered.compile(target, List.of(IrText.doingNothing(target, backend).program()));
      Arrays.stream(coverage.takeNews()).forEach(ofCampaign::clear);
      for (Path path : suite) {
        CaseFinder.visit(
            path, true, file -> add(file, covered, coverage, map), (unread, error) -> {});
      }
    }
  }

  private void add(Path file, Backend covered, Coverage coverage, CodeMap map) {
    ConfigurationRuns.of(file, backend.sourceFormat().readOptions()).stream()
        .filter(run -> coverage.covers(run.source().target()))
        .forEach(run -> covered.compile(run.source().target(), List.of(run)));
    int[] blocks = Arrays.stream(coverage.takeNews()).filter(id -> id < map.blockCount()).toArray();
    Arrays.stream(blocks).forEach(ofSuite::set);
    gaps.add(new Gap(file, (int) Arrays.stream(blocks).filter(id -> !ofCampaign.get(id)).count()));
  }

  /** Neither side counts the blocks of a function that does nothing. */
  public List<BaselineRatio> figures() {
    BitSet shared = (BitSet) ofSuite.clone();
    shared.and(ofCampaign);
    String suite = "the files for " + target.architecture().llvmName();
    return List.of(
        new BaselineRatio(
            "blocks of the files",
            "the campaign",
            shared.cardinality(),
            suite,
            ofSuite.cardinality()),
        new BaselineRatio(
            "blocks in all",
            "the campaign",
            ofCampaign.cardinality(),
            suite,
            ofSuite.cardinality()));
  }

  /** The largest first. */
  public List<Gap> gaps() {
    return gaps.stream().sorted(Comparator.comparingInt(gap -> -gap.blocks)).toList();
  }
}
