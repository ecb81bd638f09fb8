package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuiteBenchCommandTest {
  @TempDir Path folder;

  @Test
  void countsEachListedFunctionAndNoOther() throws IOException {
    Files.writeString(
        folder.resolve("a.ll"),
        """
        define i32 @defined(i32 %a) { ret i32 %a }
        define i32 @undefined() { unreachable }
        define i32 @unlisted() { ret i32 0 }
        """);
    Path list =
        Files.writeString(
            folder.resolve("list.tsv"),
            """
            file\tfunction\tclass
            a.ll\tdefined\tone
            a.ll\tundefined\tone
            a.ll\tmissing\ttwo
            gone.ll\tf\ttwo
            """);

    assertThat(Miracle.run("bench", "suite", "--cases", list).exits(0).out())
        .contains("one: 1 of 2 (50.0%)", "1 inconclusive", "two: 0 of 2", "no such function");
  }

  @Test
  void aBadRowIsNamedByItsLine() throws IOException {
    Path list = Files.writeString(folder.resolve("list.tsv"), "file\tfunction\tclass\na.ll f\n");

    assertThat(Miracle.run("bench", "suite", "--cases", list).exits(2).err())
        .contains("list.tsv:2:");
  }
}
