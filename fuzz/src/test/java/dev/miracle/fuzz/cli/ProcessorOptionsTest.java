package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessorOptionsTest {
  private static final String PRODUCT =
      """
      target triple = "thumbv7m-none-eabihf"
      define float @f(float %a, float %b) {
        %r = fmul float %a, %b
        ret float %r
      }
      """;

  private final String llc = Tools.require("llc-22");

  @TempDir Path folder;

  @Test
  void aProcessorGoesOverWhatAFileSays() throws IOException {
    Path file = Files.writeString(folder.resolve("f.ll"), PRODUCT);
    assertThat(
            Miracle.run(
                    "replay",
                    file,
                    "--llc",
                    llc,
                    "--cpu",
                    "cortex-m4",
                    "--features",
                    "-dsp",
                    "--json")
                .exits(0)
                .out())
        .contains("-mcpu=cortex-m4 -mattr=-dsp", "\"pass\"");
  }

  @ParameterizedTest
  @CsvSource({
    "--cpu=cortex-z9, 3, has no processor 'cortex-z9'",
    "--features=+warp, 3, has no feature '+warp'",
    "--features=lse, 2, a list such as",
    "--features=vary, 2, is for fuzz"
  })
  void aNameThatWouldChangeNothingIsAnError(String option, int code, String message)
      throws IOException {
    Path file = Files.writeString(folder.resolve("f.ll"), PRODUCT);
    assertThat(Miracle.run("replay", file, "--llc", llc, option).exits(code).err())
        .contains(message);
  }

  @Test
  void theBuiltInSelectorHasOneProcessor() {
    assertThat(Miracle.run("fuzz", "--cpu=cortex-a76").exits(2).err()).contains("need --llc");
  }
}
