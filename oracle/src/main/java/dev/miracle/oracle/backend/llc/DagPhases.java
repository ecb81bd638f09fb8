package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.FailingFunction;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the phases of SelectionDAG apart, all of which run in one pass. */
record DagPhases(LlcBackend llc, Target target) {
  private static final String COUNTER = "-debug-counter=dagcombine=";

  /** Earlier release builds take the counter and ignore it. */
  private static final int FIRST_WITH_COUNTER = 22;

  private static final int NEVER = Integer.MAX_VALUE;
  private static final Pattern COUNT = Pattern.compile("dagcombine +: \\{(\\d+),");

  /** What {@code SelectionDAGISel} calls for each phase. */
  private static final Map<String, String> ENTRY_POINTS =
      Map.of(
          "SelectionDAG::Combine(", Pipeline.COMBINING,
          "SelectionDAG::LegalizeTypes(", "type legalization",
          "SelectionDAG::LegalizeVectors(", "vector legalization",
          "SelectionDAG::Legalize(", "operation legalization",
          "SelectionDAGISel::DoInstructionSelection(", "selection",
          "SelectionDAGBuilder::visit(", "building the DAG",
          "SelectionDAGISel::LowerArguments(", "lowering arguments",
          "::EmitSchedule(", "emitting instructions",
          "FastISel::selectInstruction(", "FastISel");

  static Optional<String> ofCrash(String log) {
    return ENTRY_POINTS.entrySet().stream()
        .filter(entry -> log.contains(entry.getKey()))
        .max(Comparator.comparingInt(entry -> log.lastIndexOf(entry.getKey())))
        .map(Map.Entry::getValue);
  }

  Optional<Pipeline.Culprit> find(FailingFunction failure) {
    return fastIsel(failure).or(() -> combining(failure)).or(() -> legalizing(failure));
  }

  private Optional<Pipeline.Culprit> fastIsel(FailingFunction failure) {
    String flag = "-fast-isel=false";
    return llc.forProgram(failure.program()).options().isel() != LlcOptions.Isel.DAG
            && failure.tryOn(llc.with(llc.options().withIsel(LlcOptions.Isel.DAG))).isCure()
        ? Optional.of(
            new Pipeline.Culprit(
                "FastISel",
                null,
                null,
                flag,
                "SelectionDAG alone, with `" + flag + "`, gives right code."))
        : Optional.empty();
  }

  private Optional<Pipeline.Culprit> combining(FailingFunction failure) {
    IntPredicate fails =
        steps -> failure.tryOn(llc.withFlag(flag(steps))) == FailingFunction.Effect.FAILS_ALIKE;
    if (llc.major() < FIRST_WITH_COUNTER || fails.test(0)) {
      return Optional.empty();
    } else if (failure.hangs()) {
      return Optional.of(
          phase(
              Pipeline.COMBINING,
              flag(0),
              "It ends with `" + flag(0) + "`, which skips every combine."));
    }
    Program program = failure.program();
    Matcher count = COUNT.matcher(errors(program, flag(NEVER), "-print-debug-counter"));
    if (!count.find()) {
      return Optional.empty();
    }
    int right = Bisection.least(1, Integer.parseInt(count.group(1)), fails) - 1;
    if (!failure.tryOn(llc.withFlag(flag(right))).isCure()) {
      return Optional.empty();
    }
    String effect =
        selected(flag(right), program)
            .flatMap(
                before ->
                    selected(flag(right + 1), program)
                        .map(after -> Rewriting.between(before, after)))
            .map(it -> " In the selected code, it " + it.asVerb() + ".")
            .orElse("");
    Optional<CombineStep> step = lastStep(flag(right + 1), program);
    return Optional.of(
        new Pipeline.Culprit(
            Pipeline.SELECTION_DAG,
            step.map(CombineStep::identity).orElse(null),
            Pipeline.COMBINING + step.map(it -> " " + it.inWords()).orElse(""),
            flag(right),
            "The code is right with `%s`, and wrong with `%s`, which allows one more step of DAGCombiner.%s%s"
                .formatted(
                    flag(right),
                    flag(right + 1),
                    step.map(it -> " " + it.describe()).orElse(""),
                    effect)));
  }

  private Optional<CombineStep> lastStep(String flag, Program program) {
    Subprocess.Result run =
        Subprocess.runPreloading(
            CombineStep.LIBRARY,
            LlcPipeline.command(llc, target, program, flag),
            llc.source(target, program).getBytes(StandardCharsets.UTF_8),
            llc.options().timeout());
    return CombineStep.lastIn(llc.program().cpu.charge(run).errors());
  }

  /** A timer shows only if its phase ran, and a legalizer that changed something has a sequel. */
  private Optional<Pipeline.Culprit> legalizing(FailingFunction failure) {
    if (llc.major() < FIRST_WITH_COUNTER
        || failure.hangs()
        || failure.tryOn(llc.withFlag(flag(0))) != FailingFunction.Effect.FAILS_ALIKE) {
      return Optional.empty();
    }
    String timers = errors(failure.program(), flag(0), "-time-passes");
    String seen = "The code is also wrong with `" + flag(0) + "`, which skips every combine. ";
    if (timers.contains("DAG Combining after legalize types")) {
      return Optional.of(
          phase(
              "type legalization or later", null, seen + "The case has a type that is not legal."));
    } else if (timers.contains("DAG Combining after legalize vectors")) {
      return Optional.of(
          phase(
              "vector legalization or later",
              null,
              seen + "All types are legal, but a vector operation is not."));
    }
    return Optional.of(
        phase(
            "lowering or selection",
            null,
            seen + "Neither the type legalizer nor the vector legalizer changes anything."));
  }

  private static Pipeline.Culprit phase(String part, @Nullable String flag, String explanation) {
    return new Pipeline.Culprit(Pipeline.SELECTION_DAG, null, part, flag, explanation);
  }

  /** Allows the combiner its first {@code steps} visits to a node. */
  private static String flag(int steps) {
    return COUNTER + (steps == 0 ? Integer.toString(NEVER) : steps == 1 ? "0" : "0-" + (steps - 1));
  }

  static boolean isCounter(@Nullable String flag) {
    return flag != null && flag.startsWith(COUNTER);
  }

  static String withOneMoreStep(String flag) {
    int last = Integer.parseInt(flag.replaceFirst(".*[=-]", ""));
    return flag(last == NEVER ? 1 : last + 2);
  }

  Optional<String> selected(String flag, Program program) {
    return LlcPipeline.machineDumps(llc.withFlag(flag), target, program).stream()
        .filter(dump -> dump.pass().equals(Pipeline.SELECTION_DAG))
        .map(Pipeline.Dump::text)
        .findFirst();
  }

  private String errors(Program program, String... flags) {
    return LlcPipeline.run(llc, target, program, flags).errors();
  }
}
