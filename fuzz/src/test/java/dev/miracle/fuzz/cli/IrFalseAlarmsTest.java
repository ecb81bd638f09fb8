package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** IR that llc compiles rightly, in ways that are easy to take for wrong. */
class IrFalseAlarmsTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "rightly-compiled.txt", delimiter = '|', quoteCharacter = '\'')
  void isNoFailure(String subject, String verdict, String flags, String text) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("case.ll"), "; RUN: llc " + flags + "\n" + text.replace(" ~ ", "\n"));

    Miracle run = Miracle.run("replay", file, "--llc", Tools.require("llc-22"), "--inputs", 32);

    assertThat(run.out()).contains(": f: " + verdict);
  }
}
