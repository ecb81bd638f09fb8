package dev.miracle.oracle.backend.llc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.Subprocess;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One {@code llc} executable, and what holds of it under any options. */
final class LlcProgram {
  static final int OLDEST_RELEASE = 14;
  static final Duration TOOL_LIMIT = Duration.ofSeconds(60);

  private static final Pattern VERSION = Pattern.compile(".*LLVM version (\\d+)\\.\\S*");
  private static final Pattern DOTTED = Pattern.compile("\\d+(\\.\\d+){2}");

  final String name;
  final String version;
  final int major;

  /** The CPU time that it takes to do nothing. A debug build takes far longer. */
  final Duration startUp;

  final CpuAccount cpu;
  final DialectProbe dialects;
  final TargetProbe targets;

  /** Asks the program for its version, or throws {@link EnvironmentException}. */
  LlcProgram(String name, CpuAccount cpu) {
    Subprocess.Result result =
        cpu.charge(Subprocess.runTimed(List.of(name, "--version"), new byte[0], TOOL_LIMIT));
    if (!result.succeeded()) {
      throw new EnvironmentException(
          "cannot run " + name + ": " + firstError(result).replaceFirst("^setpriv: .*: ", ""));
    }
    Matcher stated = VERSION.matcher(result.output());
    if (!stated.find() || Integer.parseInt(stated.group(1)) < OLDEST_RELEASE) {
      throw new EnvironmentException(name + " is no llc of LLVM " + OLDEST_RELEASE + " or later");
    }
    this.name = name;
    this.cpu = cpu;
    version = stated.group().strip();
    major = Integer.parseInt(stated.group(1));
    startUp = result.cpuTime();
    dialects = new DialectProbe(name, startUp, cpu);
    targets = new TargetProbe(name, cpu);
  }

  static String firstError(Subprocess.Result result) {
    return result.errors().lines().findFirst().orElse("exit code " + result.exitCode());
  }

  /** Such as {@code 22.1.0}, or the major number alone where the version says no more. */
  String release() {
    return DOTTED
        .matcher(version)
        .results()
        .map(MatchResult::group)
        .filter(dotted -> dotted.startsWith(major + "."))
        .findFirst()
        .orElse(Integer.toString(major));
  }

  Subprocess.Result runForked(List<String> command, String input, Duration limit) {
    return cpu.charge(Subprocess.runForked(command, input.getBytes(UTF_8), limit, limit));
  }
}
