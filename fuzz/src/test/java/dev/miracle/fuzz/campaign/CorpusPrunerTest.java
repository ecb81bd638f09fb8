package dev.miracle.fuzz.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.ir.IrGenerator;
import dev.miracle.fuzz.generate.ir.IrGeneratorConfig;
import dev.miracle.fuzz.search.CorpusFolder;
import dev.miracle.fuzz.store.Shard;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CorpusPrunerTest {
  @TempDir Path folder;

  @Test
  void aFileThatSeveralShardsHaveIsCarriedOverOnce() throws IOException {
    CampaignOptions options =
        new CampaignOptions(
            Target.AARCH64,
            Bugs.llc("llc-22"),
            List.of(),
            GeneratorConfig.CLASSES,
            KnownBugs.NONE,
            1,
            1,
            Shard.WHOLE,
            Budget.ofFunctions(1),
            folder.resolve("tonight"),
            SourceOptions.DEFAULT,
            SearchOptions.DEFAULT);
    IrGenerator generator = new IrGenerator(IrGeneratorConfig.of(Target.AARCH64));
    List<StoredCampaign> shards = new ArrayList<>();
    for (int shard = 1; shard <= 2; shard++) {
      Path own = folder.resolve("shard-" + shard);
      CorpusFolder corpus = new CorpusFolder(options.corpusIn(own));
      corpus.add(new Case(generator.generate(0)), 0, shard == 1);
      corpus.add(new Case(generator.generate(shard)), shard, false);
      shards.add(new StoredCampaign(own, null));
    }

    assertThat(new CorpusPruner(options).carryOver(shards, null)).isEqualTo(3);
    assertThat(new CorpusFolder(options.corpusIn(options.out())).groups().get(0)).hasSize(3);
  }
}
