package dev.miracle.oracle.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubprocessTest {
  private static final Duration AMPLE = Duration.ofMinutes(1);

  @Test
  void passesArgumentsAndStreamsUntouched() {
    String argument = "a \"b\" 'c' ${d}";
    Subprocess.Result result = shell("cat; printf %s \"$0\" >&2; exit 3", argument, "in", AMPLE);
    assertThat(result.output()).isEqualTo("in");
    assertThat(result.errors()).isEqualTo(argument);
    assertThat(result.exitCode()).isEqualTo(3);
  }

  @Test
  void aProgramNeedNotReadItsInput() {
    assertThat(shell("exit 5", "sh", "x".repeat(1 << 20), AMPLE).exitCode()).isEqualTo(5);
  }

  @Test
  void stopsAProgramThatSpinsOrSleeps() {
    Duration brief = Duration.ofMillis(20);
    assertThat(shell("while :; do :; done", "sh", "", brief).limit())
        .isEqualTo(Subprocess.Limit.TIME);
    assertThat(shell("sleep 600; true", "sh", "", brief).limit()).isEqualTo(Subprocess.Limit.TIME);
  }

  @Test
  void findsAChildThatAScriptStartsLate() {
    // Left alone, the child ends after a second of CPU time, before the script counts as waiting.
    String late = "sleep 0.3; sh -c 'ulimit -t 1; while :; do :; done'; true";
    assertThat(shell(late, "sh", "", Duration.ofMillis(300)).limit())
        .isEqualTo(Subprocess.Limit.TIME);
  }

  @Test
  void aResultHasItsCpuTime() {
    assertThat(shell("ulimit -St 1; while :; do :; done", "sh", "", AMPLE).cpuTime())
        .isGreaterThan(Duration.ofMillis(500));
  }

  @Test
  void aTimedRunHasOnlyItsOwnCpuTimeAndOutput() {
    CompletableFuture<Subprocess.Result> idle =
        CompletableFuture.supplyAsync(
            () ->
                Subprocess.runTimed(
                    List.of("sh", "-c", "printf 1; sleep 2; exit 3"), new byte[0], AMPLE));
    Subprocess.Result busy =
        Subprocess.runTimed(
            List.of("sh", "-c", "ulimit -St 1; while :; do :; done"), new byte[0], AMPLE);

    assertThat(busy.cpuTime()).isGreaterThan(Duration.ofMillis(500));
    assertThat(idle.join().cpuTime()).isLessThan(Duration.ofMillis(200));
    assertThat(idle.join().output()).isEqualTo("1");
    assertThat(idle.join().exitCode()).isEqualTo(3);
  }

  @Test
  void keepsAllOfALongTrickleOfProgress() {
    String trickle = "i=0; while [ $i -lt 20000 ]; do echo $i >&2; i=$((i + 1)); done";
    assertThat(shell(trickle, "sh", "", AMPLE).errors().lines()).hasSize(20_000).endsWith("19999");
  }

  @Test
  void runsAgainAfterASignalFromOutside(@TempDir Path folder) {
    String onlyOnce = "if [ ! -e \"$0\" ]; then : > \"$0\"; kill -s TERM $$; fi; printf done";
    assertThat(shell(onlyOnce, folder.resolve("seen").toString(), "", AMPLE).output())
        .isEqualTo("done");
  }

  private static Subprocess.Result shell(String script, String name, String input, Duration limit) {
    return Subprocess.run(List.of("sh", "-c", script, name), input.getBytes(UTF_8), limit);
  }
}
