package dev.miracle.oracle.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForkServerTest {
  private static final Duration AMPLE = Duration.ofMinutes(1);

  @TempDir Path folder;

  /** Under a name of its own, so that each test has its own servers. */
  private String shell;

  @BeforeEach
  void linkShell() throws IOException {
    shell = Files.createSymbolicLink(folder.resolve("sh"), Path.of("/bin/sh")).toString();
  }

  @Test
  void passesArgumentsAndStreamsUntouched() {
    String input = "ü\0\n".repeat(100_000);
    String script = "cat; printf '[%s]' \"$0\" \"$@\" >&2; exit 3";

    Subprocess.Result result = run(input, AMPLE, shell, "-c", script, "a \"ü\" ${d}", "", "\n");

    assertThat(result.output()).isEqualTo(input);
    assertThat(result.errors()).isEqualTo("[a \"ü\" ${d}][][\n]");
    assertThat(result.exitCode()).isEqualTo(3);
  }

  @Test
  void runsAreForksOfOneProcessThatOutlivesTheirCrashes() {
    Subprocess.Result crashed = script("echo $PPID; kill -s SEGV $$");

    assertThat(crashed.exitCode()).isEqualTo(139);
    assertThat(script("echo $PPID").output())
        .isEqualTo(crashed.output())
        .isNotEqualTo(ProcessHandle.current().pid() + "\n");
  }

  @Test
  void whatAForkStartsIsNoServer() {
    assertThat(script("printenv LD_PRELOAD; ulimit -c").output()).isEqualTo("0\n");
  }

  @Test
  void aScriptLosesNoOutputAndPassesOnNoLibrary() throws IOException {
    String text = "#!/bin/bash\n/bin/echo \"$@\" >&2\necho two >/dev/stderr\n";
    Path wrapper = Files.writeString(folder.resolve("wrap"), text);
    assertThat(wrapper.toFile().setExecutable(true)).isTrue();

    assertThat(run("", AMPLE, wrapper.toString(), "one").errors()).isEqualTo("one\ntwo\n");
  }

  @Test
  void aStaticOrMissingProgramIsStartedTheOrdinaryWay() {
    assertThat(run("", AMPLE, "/sbin/ldconfig", "--usage").output()).startsWith("Usage:");
    assertThat(run("", AMPLE, folder.resolve("absent").toString()).exitCode()).isEqualTo(127);
  }

  @Test
  void runsAgainAfterTheServerIsKilled() {
    String once = "[ -e \"$0\" ] || { : > \"$0\"; kill -s KILL $PPID; exec sleep 60; }; echo done";

    assertThat(run("", AMPLE, shell, "-c", once, folder.resolve("seen").toString()).output())
        .isEqualTo("done\n");
  }

  @Test
  void threadsGetTheirOwnResults() {
    assertThat(IntStream.range(0, 40).parallel().map(i -> script("exit " + i).exitCode()))
        .containsExactlyElementsOf(IntStream.range(0, 40).boxed().toList());
  }

  @Test
  void stopsAForkThatGoesOnAfterItsLastWordsAndCountsItsTime() {
    Duration limit = Duration.ofMillis(200);

    Subprocess.Result result =
        run("", limit, shell, "-c", "trap 'echo here >&2' ABRT; while :; do :; done");

    assertThat(result.limit()).isEqualTo(Subprocess.Limit.TIME);
    assertThat(result.errors()).isEqualTo("here\n");
    assertThat(result.cpuTime()).isGreaterThan(limit);
  }

  private Subprocess.Result script(String text) {
    return run("", AMPLE, shell, "-c", text);
  }

  private static Subprocess.Result run(String input, Duration limit, String... command) {

    return Subprocess.runForked(List.of(command), input.getBytes(UTF_8), limit, limit);
  }
}
