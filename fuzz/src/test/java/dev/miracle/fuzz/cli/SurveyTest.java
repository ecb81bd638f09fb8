package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.miracle.selector.testing.Tools;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a campaign makes of an llc that is broken for the samples of its start-up survey. */
@Timeout(300)
class SurveyTest {
  @TempDir Path folder;

  /** Dies of an intrinsic for byte swaps, and does not know the one that counts bits. */
  private Path brokenLlc() throws IOException {
    String script =
        """
        #!/bin/sh
        [ "$1" = --version ] && exec %1$s --version
        text=$(sed 's/call \\(.*@llvm.ctpop\\)/unknown \\1/')
        case $text in *llvm.bswap.i64*) echo 'error: planted' >&2; exit 1 ;; esac
        printf '%%s\\n' "$text" | exec %1$s "$@"
        """;
    Path file = Files.writeString(folder.resolve("llc"), script.formatted(Tools.require("llc-22")));
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void reportsItsCrashesAndNamesWhatItRefuses() throws IOException {
    Path out = folder.resolve("out");
    String printed =
        Miracle.run(
                "fuzz",
                "--llc=" + brokenLlc(),
                "--isel=dag",
                "--from=mir",
                "--only=integer",
                "--functions=1",
                "--seed=1",
                "--out=" + out)
            .exits(1)
            .out();
    assertThat(printed).contains("crash of G_BSWAP").containsPattern("left out.*G_CTPOP");
    assertThat(Shards.summary(out).leftOut()).containsKey("G_CTPOP").doesNotContainKey("G_BSWAP");
    assertThat(out.resolve("index.html")).content().containsPattern("(?s)Left out.*G_CTPOP");

    Path merged = folder.resolve("merged");
    Miracle.run("merge", out, "--out", merged).exits(1);
    assertThat(Shards.summary(merged).leftOut()).isEqualTo(Shards.summary(out).leftOut());

    ObjectMapper json = new ObjectMapper();
    File summary = out.resolve("summary.json").toFile();
    json.writeValue(summary, ((ObjectNode) json.readTree(summary)).without("leftOut"));
    assertThat(Miracle.run("merge", out, "--out", folder.resolve("older")).exits(1).out())
        .doesNotContain("left out");
  }
}
