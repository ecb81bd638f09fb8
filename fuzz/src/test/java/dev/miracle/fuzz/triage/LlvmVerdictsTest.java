package dev.miracle.fuzz.triage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LlvmVerdictsTest {
  private static final Path TABLE = Path.of("../corpus/aarch64/llvm-bugs/verdicts.tsv");

  @ParameterizedTest
  @CsvSource({"llc-14, 0", "llc-14, 2", "llc-19, 0", "llc-19, 2", "llc-22, 0", "llc-22, 2"})
  void theStatedInputsGiveTheRecordedVerdicts(String program, int level) throws IOException {
    List<List<String>> table =
        Files.readAllLines(TABLE).stream().map(line -> List.of(line.split("\t"))).toList();
    int column = table.get(0).indexOf(program + " -O" + level);
    List<List<String>> rows = table.subList(1, table.size());
    List<String> names = rows.stream().map(row -> row.get(0).replace(".mir", "")).toList();
    LlcBackend llc = (LlcBackend) Bugs.llc(program);

    List<Verdict> verdicts;
    try (Oracle oracle = new Oracle(llc.with(llc.options().withOpt(level)))) {
      verdicts = oracle.statedInputsOnly().judge(names.stream().map(Bugs::llvm).toList());
    }

    List<String> differences = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      String recorded = rows.get(i).get(column);
      if (!verdicts.get(i).kind().label().equals(recorded)) {
        differences.add(names.get(i) + " should be " + recorded + ": " + verdicts.get(i));
      }
    }
    assertThat(differences).isEmpty();
  }
}
