package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.search.GeneratedFunction;
import dev.miracle.fuzz.search.ProgramGenerator;
import dev.miracle.fuzz.store.Shard;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.worker.WorkerBackends;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.selector.rules.RuleCoverage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Carries over those of Jazzer's inputs that still earn their place: each fires a rule, or has an
 * opcode, type or pair of opcodes, that no shorter one does. Inputs are only bytes, so today's
 * generator and rules decide.
 */
final class InputPruner {
  private final CampaignOptions options;
  private final ProgramGenerator generator;
  private final RuleCoverage coverage;
  private final Backend backend;
  private final BitSet features = new BitSet();
  private final BitSet rules = new BitSet();

  InputPruner(CampaignOptions options, ProgramGenerator generator) {
    this.options = options;
    this.generator = generator;
    WorkerBackends backends = WorkerBackends.of(options.target(), options.ruleFiles());
    coverage = backends.coverage();
    backend = backends.builtIn();
  }

  /** Deals the inputs out among the workers, and returns how many there are. */
  int carryOver(List<StoredCampaign> previous) throws IOException {
    List<Path> inputs =
        previous.stream()
            .filter(this::fallsToThisShard)
            .flatMap(campaign -> campaign.inputFolders().stream())
            .flatMap(folder -> Disk.list(folder).stream())
            .sorted(Comparator.comparingLong(file -> file.toFile().length()))
            .toList();
    int kept = 0;
    for (Path input : inputs) {
      if (addsSomething(generator.generate(Files.readAllBytes(input)))) {
        Path worker = StoredCampaign.workerFolder(options.out(), kept++ % options.jobs());
        Disk.copy(input, worker.resolve(StoredCampaign.INPUTS).resolve(input.getFileName()));
      }
    }
    return kept;
  }

  /** Shards that all began with the same inputs would repeat each other. */
  private boolean fallsToThisShard(StoredCampaign campaign) {
    Shard shard = options.shard();
    return (campaign.summary().setup().shard().index() - 1) % shard.count() == shard.index() - 1;
  }

  private boolean addsSomething(GeneratedFunction generated) {
    int before = features.cardinality() + rules.cardinality();
    features.or(generated.features());
    if (generated.program() instanceof MirProgram mir) {
      coverage.startFunction();
      backend.compile(options.target(), List.of(mir));
      for (int i = 0; i < coverage.firedCount(); i++) {
        rules.set(coverage.firedId(i));
      }
    }
    return features.cardinality() + rules.cardinality() > before;
  }
}
