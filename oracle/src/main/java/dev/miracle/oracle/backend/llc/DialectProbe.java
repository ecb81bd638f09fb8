package dev.miracle.oracle.backend.llc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.text.Dialect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Asks one llc how it spells MIR, once for each target. Its version does not tell: a build from
 * between two releases has either spelling, and targets change over one by one.
 */
final class DialectProbe {
  private static final Duration LIMIT = Duration.ofSeconds(5);
  private static final String SAMPLE =
      """
      name: dialect
      body: |
        bb.0:
          %%0:_(%1$s) = G_IMPLICIT_DEF
          %%1:_(%1$s) = %2$s %%0
      """;

  private final String program;
  private final CpuAccount cpu;
  private final Duration limit;
  private final Map<List<String>, Dialect> byFlags = new ConcurrentHashMap<>();

  DialectProbe(String program, Duration startUp, CpuAccount cpu) {
    this.cpu = cpu;
    this.program = program;
    limit = LIMIT.plus(startUp.multipliedBy(2));
  }

  Dialect of(Target target) {
    return byFlags.computeIfAbsent(
        target.llcFlags(),
        flags ->
            new Dialect(
                echo(flags, "i32", "COPY").contains("(i32)"),
                echo(flags, "s32", "G_CTLZ_ZERO_POISON").contains("= G_CTLZ_ZERO_POISON")));
  }

  /**
   * The sample as llc writes it back, or nothing if it cannot read it. For a target whose
   * translator writes {@code s32}, that is what {@code i32} comes back as.
   */
  private String echo(List<String> flags, String type, String opcode) {
    List<String> command = new ArrayList<>(List.of(program));
    command.addAll(flags);
    command.addAll(List.of("-x=mir", "-run-pass=none", "-o", "-"));
    byte[] sample = SAMPLE.formatted(type, opcode).getBytes(UTF_8);
    Subprocess.Result result = cpu.charge(Subprocess.runForked(command, sample, limit, limit));
    return result.succeeded() ? result.output() : "";
  }
}
