package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.process.Subprocess;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Makes sense of llc's standard error. A failure is a crash, unless its words show that llc did not
 * take the input or that a selector gave way to SelectionDAG.
 */
final class LlcErrors {
  /** Makes llc write a line for each function that it has finished. */
  static final String PROGRESS_OPTION = "-pass-remarks-analysis=prologepilog";

  private static final String PROGRESS = " stack bytes in function";

  private static final Pattern MISSED = lines("^remark: \\S+ (.*) \\(in function: (.*)\\)$");
  private static final Pattern FALLBACK = lines("used fallback path for (.*)$");
  private static final Pattern RUNNING =
      lines("Running pass ['\"](.*)['\"] on function ['\"]@?\"?(.*?)\"?['\"]$");

  private static final Pattern BAD_CODE =
      lines("^\\*\\*\\* Bad machine code: (.*) \\*\\*\\*\\n- function: +(.*)");
  private static final Pattern POSITIONED =
      lines("^(?:.* )?(?:<stdin>|-):(\\d+):\\d+: (?:error: )?(.*)");

  /** The readers and the IR verifier name the input, which no later stage does. */
  private static final Pattern ABOUT_INPUT = lines("error: '?(?:<stdin>|-)'?: (.*)");

  private static final Pattern ERROR = lines("\\berror: (?:<unknown>:0:0: )?(.*)");
  private static final Pattern NAMED =
      lines("(?i)(?:error: .*|^)in function:? '?([^\\s']+?)\\)?(?:[\\s']|$)");
  private static final Pattern FATAL =
      lines("^LLVM ERROR: (.*)|(Assertion .* failed)|^(.*\\nUNREACHABLE executed)");

  /** The remark of a fallback, which {@code -global-isel-abort=1} or the like has made fatal. */
  private static final Pattern FATAL_FALLBACK =
      lines("^LLVM ERROR: (FastISel (?:missed|didn't)[ \\w]*|.*(?= \\(in function: .*\\)$))");

  /**
   * What the user's flags take away, as {@code -mattr=+reserve-x1} and {@code -code-model=large}
   * do.
   */
  private static final Pattern RULED_OUT_BY_FLAGS =
      lines("(?i)error: (?:.*: )?(.* registers? is reserved|ELF TLS only supported in .*)");

  /** What is wrong with the user's inline assembly or its constraints. */
  private static final Pattern BAD_ASSEMBLY =
      lines("^<inline asm>:\\d+:\\d+: error: |\\berror: .*(?:inline asm|for constraint)");

  /** The result types and the opcode of a node of SelectionDAG. */
  private static final Pattern UNSELECTED_NODE =
      lines("^(LLVM ERROR: Cannot select: )\\w+: (\\S+ = [\\w:]+).*");

  private static final Pattern UNKNOWN_WORD = lines("unknown machine instruction name '(\\w+)'");
  private static final Pattern BAD_USAGE =
      lines(
          "^.*(?:Unknown command line argument|: for the -\\S+ option:|[Tt]oo many positional"
              + "|unable to get target|invalid target|pass is not registered).*");

  /** A named stack frame, as releases from 15 and before it print one. */
  private static final Pattern FRAME =
      lines("^\\d+ +\\S+ +0x\\p{XDigit}+ ([^(\\n]*llvm::[^(\\n]+)|^\\S+\\((_Z\\w+)\\+0x");

  private static final Pattern SIGNAL_HANDLER = Pattern.compile("llvm::sys::|^_ZN4llvm3sys");
  private static final Pattern OPCODE = Pattern.compile("\\b[A-Z][A-Z_]{2}\\w*");
  private static final Pattern TYPE = Pattern.compile("\\((<[^>]*>|[spif]\\d+)\\)");
  private static final Pattern FUNCTION_NAME =
      Pattern.compile(" ?in function:? '?@?[^\\s')]+(?:'| .*?\\): )?");
  private static final Pattern NUMBER =
      Pattern.compile("0x\\p{XDigit}+|-?\\b[tf]?\\d+\\b|(?<=\\.L[A-Za-z]{1,8})\\d[_\\d]*");
  private static final int KILLED_BY_SIGNAL = 128;

  private final Subprocess.Result result;
  private final String log;

  LlcErrors(Subprocess.Result result) {
    this.result = result;
    log =
        result
            .errors()
            .lines()
            .filter(line -> !line.contains(PROGRESS))
            .collect(Collectors.joining("\n", "", "\n"));
  }

  private static Pattern lines(String regex) {
    return Pattern.compile(regex, Pattern.MULTILINE);
  }

  /** The functions that GlobalISel gave up on. Their symbols are empty, and llc exits 0. */
  Map<Integer, String> fallbacks(LlcInput source) {
    Map<Integer, String> reasons = new HashMap<>();
    MISSED
        .matcher(log)
        .results()
        .forEach(m -> reasons.putIfAbsent(source.indexOf(m.group(2)), brief(m.group(1))));
    FALLBACK
        .matcher(log)
        .results()
        .forEach(m -> reasons.putIfAbsent(source.indexOf(m.group(1)), "llc: GlobalISel gave up"));
    reasons.remove(-1);
    return reasons;
  }

  /** Leaves out register numbers, so that reasons can be counted. */
  private static String brief(String remark) {
    int colon = remark.indexOf(": ");
    if (colon < 0) {
      return "llc: " + remark;
    }
    String instruction = remark.substring(colon);
    return "llc: "
        + remark.substring(0, colon)
        + first(OPCODE, instruction).map(opcode -> " " + opcode.group()).orElse("")
        + first(TYPE, instruction).map(type -> " " + type.group()).orElse("");
  }

  /** What is wrong with the command line, if that is why llc stopped. */
  Optional<String> badUsage() {
    return first(BAD_USAGE, log).map(MatchResult::group);
  }

  boolean diedOutsidePasses() {
    return first(FATAL, log).isPresent() && first(RUNNING, log).isEmpty();
  }

  /** An opcode or flag that this llc does not know. */
  Optional<String> unknownWord() {
    return first(UNKNOWN_WORD, log).map(match -> match.group(1));
  }

  /** The function at which llc stopped, if it says. */
  Optional<String> namedFunction() {
    return first(RUNNING, log)
        .or(() -> first(BAD_CODE, log))
        .map(match -> match.group(2))
        .or(() -> first(NAMED, log).map(match -> match.group(1)));
  }

  /** The index of that function's program, or -1. */
  int culprit(LlcInput source) {
    return namedFunction()
        .map(source::indexOf)
        .or(() -> first(POSITIONED, log).map(match -> source.functionAt(number(match, 1))))
        .orElse(-1);
  }

  /** What the failure means for the function that caused it. */
  Compilation failure(Duration cpuLimit) {
    Optional<String> running = first(RUNNING, log).map(match -> match.group(1));
    String pass = running.orElse("llc");
    if (result.limit() == Subprocess.Limit.TIME) {
      return Compilation.Hang.after(pass, cpuLimit);
    } else if (result.limit() == Subprocess.Limit.MEMORY) {
      return new Compilation.Hang(pass, "over " + Subprocess.MEMORY_LIMIT_MIB + " MiB of memory");
    } else if (result.limit() == Subprocess.Limit.OUTPUT) {
      return new Compilation.Hang(pass, "over " + Subprocess.OUTPUT_LIMIT_MIB + " MiB of output");
    }
    return first(FATAL_FALLBACK, log)
        .or(() -> first(RULED_OUT_BY_FLAGS, log))
        .map(match -> brief(match.group(1)))
        .or(() -> first(BAD_ASSEMBLY, log).map(match -> "llc rejects the inline assembly"))
        .or(() -> running.isEmpty() ? rejection() : Optional.empty())
        .<Compilation>map(Compilation.Unsupported::new)
        .orElseGet(() -> new Compilation.Crash(pass, signature(), log));
  }

  /** Outside any pass, the parser and the verifier speak about the input. */
  private Optional<String> rejection() {
    return first(BAD_CODE, log)
        .map(match -> match.group(1))
        .or(() -> first(POSITIONED, log).map(match -> match.group(2)))
        .or(() -> first(ABOUT_INPUT, log).map(match -> match.group(1)))
        .map(reason -> "llc rejects the function: " + reason);
  }

  private String signature() {
    return first(BAD_CODE, log)
        .map(match -> "bad machine code: " + match.group(1))
        .or(() -> first(UNSELECTED_NODE, log).map(match -> match.group(1) + match.group(2)))
        .or(() -> first(FATAL, log).map(match -> anonymous(match.group().replace('\n', ' '))))
        .or(() -> first(ERROR, log).map(match -> "error: " + anonymous(match.group(1))))
        .orElseGet(() -> ending() + topFrame().map(frame -> " in " + frame).orElse(""));
  }

  private String ending() {
    int code = result.exitCode();
    return code > KILLED_BY_SIGNAL ? "signal " + (code - KILLED_BY_SIGNAL) : "exit code " + code;
  }

  private Optional<String> topFrame() {
    return FRAME
        .matcher(log)
        .results()
        .map(match -> match.group(1) == null ? match.group(2) : match.group(1))
        .filter(SIGNAL_HANDLER.asPredicate().negate())
        .findFirst();
  }

  private static String anonymous(String message) {
    return NUMBER.matcher(FUNCTION_NAME.matcher(message).replaceAll("")).replaceAll("N");
  }

  private static Optional<MatchResult> first(Pattern pattern, String text) {
    return pattern.matcher(text).results().findFirst();
  }

  private static int number(MatchResult match, int group) {
    return Integer.parseInt(match.group(group));
  }
}
