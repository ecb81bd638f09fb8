package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.replay.Result;
import dev.miracle.oracle.judge.Verdict;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayProgressTest {
  private static String progress(Path folder, Duration interval) {
    StringWriter err = new StringWriter();
    ReplayProgress progress = new ReplayProgress(List.of(folder), new PrintWriter(err), interval);
    for (String file : List.of("a.ll", "a.ll", "b.ll")) {
      progress.count(
          new Result(file, 1, "f", new Verdict.Unsupported(""), Result.Mark.NONE, "", ""));
    }
    return err.toString();
  }

  @Test
  void onlyALongReplaySaysHowFarItHasCome(@TempDir Path folder) throws IOException {
    for (String file : List.of("a.ll", "b.ll", "c.mir")) {
      Files.createFile(folder.resolve(file));
    }
    assertThat(progress(folder, Duration.ZERO)).endsWith(" s: file 2 of 3, 3 functions\n");
    assertThat(progress(folder, Duration.ofHours(1))).isEmpty();
  }
}
