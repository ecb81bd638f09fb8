package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.FailingFunction;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.emit.MachineCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;

/** An {@code llc}. Each program has the passes of its own command line. */
final class LlcPipeline implements Pipeline {
  private static final Pattern OPTIONAL_PASS =
      Pattern.compile(
          "BISECT: running pass \\(\\d+\\) (.+) on (?:function|loop|module|basic block)");
  private static final Pattern BAD_CODE =
      Pattern.compile(
          "^# After (.+)(?s:.*?)^\\*\\*\\* Bad machine code: (.*) \\*\\*\\*\\n"
              + "(?:- (?!instr).*\\n"
              + ")*(?:- instruction: (?:\\w+\\t)?((?:[^=\\n"
              + "]* = )?(?:[a-z-]+ )*(\\w+).*))?",
          Pattern.MULTILINE);
  private static final String BISECT = "-opt-bisect-limit=";
  private static final String START_AFTER = "-start-after=";
  private static final String PRINT_ALL = "-print-after-all";

  /** The last whose output llc prints. Only the stack protector follows. */
  private static final String LAST_IR_PASS = "safe-stack";

  private static final String EMPTY = "define void @empty() {\n  ret void\n}\n";
  private static final int FIRST_WITH_OPT_DISABLE = 22;

  private final LlcBackend llc;
  private final Target target;
  private final CombinerRules rules;
  private final DagPhases dag;
  private final Map<List<String>, PassList> byCommand = new HashMap<>();

  LlcPipeline(LlcBackend llc, Target target) {
    this.llc = llc;
    this.target = target;
    rules = new CombinerRules(llc, target);
    dag = new DagPhases(llc, target);
  }

  private PassList passes(Program program) {
    List<String> command = new ArrayList<>(llc.command(target, program));
    command.set(0, llc.options().program());
    command.removeIf(word -> word.startsWith(START_AFTER) || word.startsWith("-x="));
    command.addAll(List.of("-x=ir", PRINT_ALL, "-o", "-"));
    return byCommand.computeIfAbsent(
        command,
        unused ->
            new PassList(llc.program().runForked(command, EMPTY, LlcProgram.TOOL_LIMIT).errors()));
  }

  @Override
  public List<Dump> irDumps(Program program) {
    return irDumps(program, PRINT_ALL);
  }

  @Override
  public List<Dump> outerIrDumps(Program program) {
    return irDumps(program, "-print-after=" + LAST_IR_PASS);
  }

  private List<Dump> irDumps(Program program, String printed) {
    if (RunKind.of(program, llc).start() != PipelineStart.LLVM_IR) {
      return List.of();
    }
    List<Dump> changes = new ArrayList<>(List.of(new Dump("", llc.source(target, program))));
    for (Dump dump :
        PassList.dumps(
            run(
                    llc,
                    target,
                    program,
                    printed,
                    "-print-module-scope",
                    "-stop-after=stack-protector",
                    onlyOf(program))
                .errors(),
            false)) {
      String module = dump.text().strip();
      if (!module.equals(changes.get(changes.size() - 1).text())) {
        changes.add(new Dump(dump.pass(), module));
      }
    }
    return changes;
  }

  @Override
  public List<String> genericPasses(Program program) {
    List<String> command = llc.command(target, program);
    List<String> all = usesGlobalIsel(program) ? passes(program).genericPasses() : List.of();
    int start = all.size();
    while (start > 0 && !command.contains(START_AFTER + all.get(start - 1))) {
      start--;
    }
    return all.subList(start, all.size());
  }

  private boolean usesGlobalIsel(Program program) {
    return passes(program).hasGlobalIsel()
        && (RunKind.of(program, llc).refusesFallback()
            || !run(
                    llc,
                    target,
                    program,
                    "-stop-after=" + PassList.GLOBAL_SELECTION,
                    PRINT_ALL,
                    onlyOf(program))
                .errors()
                .contains("FailedISel"));
  }

  @Override
  public String selection(Program program) {
    return usesGlobalIsel(program) ? PassList.GLOBAL_SELECTION : Pipeline.SELECTION_DAG;
  }

  @Override
  public String passCalled(String reported, Program program) {
    return passes(program).called(reported);
  }

  @Override
  public Optional<String> partOfCrash(String log) {
    return DagPhases.ofCrash(log);
  }

  @Override
  public Optional<String> dumpAfter(String pass, Program program) {
    return isOfGlobalIsel(pass, program)
        ? stoppedAfter(pass, llc, target, program)
        : side(pass, program, 0);
  }

  @Override
  public Optional<String> dumpAfter(Culprit culprit, Program program) {
    String flag = culprit.flag();
    return flag != null && DagPhases.isCounter(flag)
        ? dag.selected(DagPhases.withOneMoreStep(flag), program)
        : dumpAfter(culprit.pass(), program);
  }

  @Override
  public Optional<String> dumpBefore(Culprit culprit, Program program) {
    String flag = culprit.flag();
    if (flag != null && DagPhases.isCounter(flag)) {
      return dag.selected(flag, program);
    } else if (!isOfGlobalIsel(culprit.pass(), program)) {
      return side(culprit.pass(), program, 1);
    }
    Subprocess.Result result =
        run(llc, target, program, "-stop-before=" + culprit.pass(), "-simplify-mir");
    return result.succeeded() ? Optional.of(codeIn(result.output())) : Optional.empty();
  }

  /** Before the IR translator, a file of MIR holds nothing but its module of IR. */
  private static String codeIn(String mir) {
    return mir.contains("\nbody:")
        ? mir
        : mir.substring(mir.indexOf('\n') + 1, mir.indexOf("\n...") + 1).indent(-2);
  }

  private boolean isOfGlobalIsel(String pass, Program program) {
    return pass.equals(PassList.GLOBAL_SELECTION) || passes(program).genericPasses().contains(pass);
  }

  /** The dump {@code back} steps before the first one in which the pass has changed the code. */
  private Optional<String> side(String pass, Program program, int back) {
    List<Dump> dumps = machineDumps(llc, target, program);
    if (dumps.stream().noneMatch(dump -> dump.pass().equals(pass))) {
      dumps = irDumps(program);
    }
    for (int i = back; i < dumps.size(); i++) {
      if (dumps.get(i).pass().equals(pass)
          && (i == 0 || !dumps.get(i).text().equals(dumps.get(i - 1).text()))) {
        return Optional.of(dumps.get(i - back).text());
      }
    }
    return Optional.empty();
  }

  static Optional<String> stoppedAfter(
      String pass, LlcBackend llc, Target target, Program program) {
    Subprocess.Result result = run(llc, target, program, "-stop-after=" + pass, "-simplify-mir");
    return result.succeeded() ? Optional.of(result.output()) : Optional.empty();
  }

  static List<Dump> machineDumps(LlcBackend llc, Target target, Program program) {
    return PassList.dumps(run(llc, target, program, PRINT_ALL, onlyOf(program)).errors(), true);
  }

  private static String onlyOf(Program program) {
    return "-filter-print-funcs="
        + (program instanceof IrProgram ? program.name() : LlcInput.name(0));
  }

  static Subprocess.Result run(LlcBackend llc, Target target, Program program, String... flags) {
    return llc.program()
        .runForked(
            command(llc, target, program, flags),
            llc.source(target, program),
            llc.options().timeout());
  }

  static List<String> command(LlcBackend llc, Target target, Program program, String... flags) {
    List<String> command =
        new ArrayList<>(LlcFlags.overridden(llc.command(target, program), List.of(flags)));
    command.set(0, llc.options().program());
    command.addAll(List.of("-o", "-"));
    return command;
  }

  @Override
  public Backend resumedAfter(String pass) {
    return llc.withFlag(START_AFTER + pass);
  }

  @Override
  public Optional<Culprit> findRule(String pass, FailingFunction failure) {
    return rules.find(pass, failure);
  }

  @Override
  public Optional<Culprit> findInvalidCode(Program program) {
    String errors = run(llc, target, program, "-verify-machineinstrs").errors();
    Matcher complaint = BAD_CODE.matcher(errors);
    if (!complaint.find()) {
      return errors.contains("LLVM ERROR: Broken") ? findInvalidIr(program) : Optional.empty();
    }
    String opcode = complaint.group(4);
    String message = complaint.group(2);
    // Any fault at all can leave a bad copy, or a bad register in some instruction.
    String rule =
        opcode == null || opcode.equals("COPY")
            ? null
            : message
                + ": "
                + (message.contains("register") || opcode.startsWith("G_")
                    ? EncodingCheck.stem(opcode)
                    : "");
    String pass =
        complaint.group(1).equals("Instruction Selection")
            ? selection(program)
            : passCalled(complaint.group(1), program);
    // That pass only spells out the impossible copy that an earlier one has asked for.
    if (pass.equals("postrapseudos")) {
      return Optional.empty();
    }
    return Optional.of(
        new Culprit(
            pass,
            rule,
            null,
            null,
            "`-verify-machineinstrs` rejects its output: %s%s."
                .formatted(
                    message, opcode == null ? "" : ", in `" + complaint.group(3).strip() + "`")));
  }

  /** llc verifies what it reads, and then only what the last IR pass has left. */
  private Optional<Culprit> findInvalidIr(Program program) {
    List<String> reading = command(llc, target, program, "-stop-before=verify");
    for (Dump dump : irDumps(program).stream().skip(1).toList()) {
      Subprocess.Result read =
          llc.program().runForked(reading, dump.text(), llc.options().timeout());
      if (read.errors().contains("cannot be verified")) {
        String message = LlcProgram.firstError(read);
        return Optional.of(
            new Culprit(
                dump.pass(),
                message,
                null,
                null,
                "LLVM's verifier rejects its output: " + message + "."));
      }
    }
    return Optional.empty();
  }

  @Override
  public Optional<Culprit> findLatePass(FailingFunction failure) {
    PassList passes = passes(failure.program());
    List<String> optional =
        OPTIONAL_PASS
            .matcher(run(llc, target, failure.program(), BISECT + Integer.MAX_VALUE / 2).errors())
            .results()
            .map(match -> passes.called(match.group(1)))
            .toList();
    int early = optional.size();
    while (early > 0
        && !isOfGlobalIsel(optional.get(early - 1), failure.program())
        && !optional.get(early - 1).equals(Pipeline.SELECTION_DAG)) {
      early--;
    }
    IntPredicate fails =
        limit -> failure.tryOn(llc.withFlag(BISECT + limit)) != FailingFunction.Effect.PASSES;
    if (early == optional.size() || fails.test(early)) {
      return Optional.empty();
    }
    int last = Bisection.least(early + 1, optional.size(), fails) - 1;
    return Optional.of(
        new Culprit(
            optional.get(last),
            null,
            null,
            BISECT + last,
            "The code is right with `%s`, and wrong with `%s`, which adds this pass."
                .formatted(BISECT + last, BISECT + (last + 1))));
  }

  @Override
  public Optional<Culprit> findSelectorPhase(FailingFunction failure) {
    return dag.find(failure);
  }

  @Override
  public List<List<Misencoding>> misencodings(List<Program> programs, List<MachineCode> code) {
    return programs.isEmpty() ? List.of() : new EncodingCheck(llc, target).of(programs, code);
  }

  @Override
  public Optional<Backend> without(String pass, @Nullable String rule) {
    if (rule != null) {
      return CombinerRules.isCombiner(pass)
          ? Optional.of(llc.withFlag(rules.flag(pass, rule)))
          : Optional.empty();
    }
    return llc.major() < FIRST_WITH_OPT_DISABLE
        ? Optional.empty()
        : Optional.of(llc.withFlag("-opt-disable=" + pass));
  }
}
