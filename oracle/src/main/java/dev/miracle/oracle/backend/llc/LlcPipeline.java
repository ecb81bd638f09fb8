package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.FailingFunction;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An {@code llc}, whose passes are learnt from what it prints for an empty function. */
final class LlcPipeline implements Pipeline {
  private static final Pattern DUMP_HEADER =
      Pattern.compile("# \\*\\*\\* IR Dump After (.+) \\(([\\w-]+)\\) \\*\\*\\*");
  private static final Pattern COMBINER = Pattern.compile(".*legalizer-(combiner|lowering)");
  private static final Pattern SELECTION =
      Pattern.compile("instruction-select|.*-isel|.* Instruction Selection");
  private static final Pattern OPTIONAL_PASS =
      Pattern.compile(
          "BISECT: running pass \\(\\d+\\) (.+) on (?:function|loop|module|basic block)");
  private static final String BISECT = "-opt-bisect-limit=";

  private static final String START_AFTER = "-start-after=";

  /** More than any combiner has. A release build ignores the numbers past its last rule. */
  private static final int RULE_LIMIT = 1024;

  /** From this release on, the rule options have no "helper" in their names. */
  private static final int PLAIN_OPTION_NAMES = 17;

  private final LlcBackend llc;
  private final Target target;
  private final List<String> genericPasses = new ArrayList<>();
  private final Map<String, String> passByTitle = new HashMap<>();
  private final String selection;

  LlcPipeline(LlcBackend llc, Target target) {
    this.llc = llc;
    this.target = target;
    MachineFunction empty = new MachineFunction("empty", target.machine());
    empty.properties().add(MachineFunction.Property.TRACKS_REG_LIVENESS);
    empty.addBlock().append(target.machine().newReturn(List.of()));
    List<String> passes = new ArrayList<>();
    Matcher header = DUMP_HEADER.matcher(run(new MirProgram(empty), "-print-after-all").errors());
    while (header.find()) {
      passByTitle.put(header.group(1), header.group(2));
      passes.add(header.group(2));
    }
    selection = passes.stream().filter(SELECTION.asMatchPredicate()).findFirst().orElse("isel");
    if (llc.options().isel() == LlcOptions.Isel.GLOBAL) {
      passes.stream()
          .takeWhile(pass -> !pass.equals(selection))
          .distinct()
          .forEach(genericPasses::add);
    }
  }

  @Override
  public List<String> genericPasses(Program function) {
    List<String> command = llc.command(target, function);
    int start = genericPasses.size();
    while (start > 0 && !command.contains(START_AFTER + genericPasses.get(start - 1))) {
      start--;
    }
    return genericPasses.subList(start, genericPasses.size());
  }

  @Override
  public String selection() {
    return selection;
  }

  @Override
  public String passCalled(String reported) {
    return passByTitle.getOrDefault(reported, reported);
  }

  @Override
  public Optional<String> dumpAfter(String pass, Program function) {
    if (!passByTitle.containsValue(pass)) {
      return Optional.empty();
    }
    Subprocess.Result result = run(function, "-stop-after=" + pass, "-simplify-mir");
    return result.succeeded() ? Optional.of(result.output()) : Optional.empty();
  }

  private Subprocess.Result run(Program function, String... arguments) {
    List<String> command = new ArrayList<>(llc.command(target, function));
    command.addAll(List.of(arguments));
    command.addAll(List.of("-o", "-"));
    Duration limit = llc.options().timeout();
    return llc.program().runForked(command, llc.source(target, function), limit);
  }

  @Override
  public Backend resumedAfter(String pass) {
    return llc.with(llc.options().withArgument(START_AFTER + pass));
  }

  /**
   * Finds the greatest n such that the failure goes with the rules from n on, and then tries n
   * alone. The low numbers are general clean-ups, which only prepare the ground for many faults.
   */
  @Override
  public Optional<String> findRule(String pass, FailingFunction failure) {
    Predicate<String> cures = rules -> failure.tryOn(without(pass, rules)).isCure();
    if (!COMBINER.matcher(pass).matches() || !cures.test(from(0))) {
      return Optional.empty();
    }
    int rule = least(1, RULE_LIMIT - 1, first -> !cures.test(from(first))) - 1;
    return Optional.of(Integer.toString(rule)).filter(cures);
  }

  @Override
  public Optional<String> findLatePass(FailingFunction failure) {
    List<String> optional =
        OPTIONAL_PASS
            .matcher(run(failure.program(), BISECT + Integer.MAX_VALUE / 2).errors())
            .results()
            .map(match -> passCalled(match.group(1)))
            .toList();
    int early = optional.size();
    while (early > 0
        && !genericPasses.contains(optional.get(early - 1))
        && !SELECTION.matcher(optional.get(early - 1)).matches()) {
      early--;
    }
    IntPredicate fails =
        limit ->
            failure.tryOn(llc.with(llc.options().withArgument(BISECT + limit)))
                != FailingFunction.Effect.PASSES;
    return early == optional.size() || fails.test(early)
        ? Optional.empty()
        : Optional.of(optional.get(least(early + 1, optional.size(), fails) - 1));
  }

  /** The least number in a range that passes {@code test}, which the highest is known to. */
  private static int least(int lowest, int highest, IntPredicate test) {
    int low = lowest;
    int high = highest;
    while (low < high) {
      int middle = (low + high) / 2;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private static String from(int first) {
    return first + "-" + RULE_LIMIT;
  }

  @Override
  public Backend without(String pass, String rules) {
    String combiner = pass.replace("-", "").toLowerCase(Locale.ROOT);
    String suffix = llc.major() < PLAIN_OPTION_NAMES ? "helper" : "";
    return llc.with(llc.options().withArgument("-" + combiner + suffix + "-disable-rule=" + rules));
  }
}
