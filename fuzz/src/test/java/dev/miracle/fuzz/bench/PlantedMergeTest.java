package dev.miracle.fuzz.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlantedMergeTest {
  /** A slice of a function stores its values, and so meets the fault of a store. */
  @Test
  void aSliceThatMeetsAnotherFaultHidesNone(@TempDir Path folder) throws IOException {
    Function<String, Backend> opener = program -> LlcBackend.open(LlcOptions.of(program));
    PlantedCauseBenchmark faults =
        new PlantedCauseBenchmark(
            Path.of("src/test/resources/planted/encodings.csv"), Pattern.compile(""));

    List<String> lines =
        faults.measure(opener.apply(Tools.require("llc-22")), opener, 3, 1, folder);

    assertThat(lines).last().asString().contains("30 causes, 0 of them merged");
  }
}
