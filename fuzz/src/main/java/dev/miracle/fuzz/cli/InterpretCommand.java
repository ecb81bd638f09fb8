package dev.miracle.fuzz.cli;

import static java.util.stream.Collectors.joining;

import dev.miracle.fuzz.triage.IrTraceText;
import dev.miracle.oracle.inputs.InputGenerator;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.interpreter.Trace;
import dev.miracle.oracle.judge.ContentText;
import dev.miracle.oracle.judge.Contradiction;
import dev.miracle.oracle.judge.ValueText;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseEntry;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.program.input.InputNotation;
import dev.miracle.oracle.program.input.IrInputs;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.oracle.program.input.StatedResult;
import dev.miracle.selector.mir.text.MirPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "interpret", description = "Run a file in the reference interpreter.")
final class InterpretCommand extends FunctionCommand {
  @Option(
      names = "--input",
      paramLabel = "'x0=1 x1=2'",
      description = "An input line. Repeatable. Default: the file's own, else generated ones.")
  private List<String> inputs = new ArrayList<>();

  @Option(names = "--trace", description = "Print each instruction with its results.")
  private boolean trace;

  private String config = "";
  private boolean interpreted;
  private boolean contradicted;

  @Override
  public Integer call() {
    Leftovers rest = forEachFunction(this::interpret);
    return ExitCode.of(contradicted, rest.badInput(), interpreted);
  }

  private void interpret(CaseEntry entry, Case subject) {
    Interpreter interpreter = Interpreter.of(subject.function());
    InputNotation notation = subject.program().inputs();
    if (!entry.config().equals(config)) {
      config = entry.config();
      out().println("; " + config);
    }
    for (StatedInput stated : inputsFor(subject, interpreter)) {
      Outcome outcome =
          trace
              ? trace(subject.program(), interpreter.trace(stated.input()))
              : interpreter.run(stated.input());
      String input = notation.print(stated.input());
      out().println((entry.name() + ": " + input).strip() + " -> " + describe(notation, outcome));
      interpreted = true;
      StatedResult result = stated.result();
      if (result != null) {
        Contradiction.between(notation, stated.input(), result, outcome)
            .ifPresent(reason -> contradict(entry, notation.print(stated), reason));
      }
    }
  }

  private List<StatedInput> inputsFor(Case subject, Interpreter interpreter) {
    if (!inputs.isEmpty()) {
      return inputs.stream()
          .map(text -> subject.program().inputs().parse(text, "--input", 1, 1))
          .toList();
    }
    if (!subject.inputs().isEmpty()) {
      return subject.inputs();
    }
    return InputGenerator.trials(interpreter).stream()
        .map(trial -> new StatedInput(trial.input()))
        .toList();
  }

  private Outcome trace(Program program, Trace run) {
    if (program instanceof IrProgram ir) {
      new IrTraceText(ir).lines(run).forEach(line -> out().println("  " + line));
      return run.outcome();
    }
    for (Trace.Step step : run.steps()) {
      String results = step.results().stream().map(Object::toString).collect(joining(", "));
      String comment = results.isEmpty() ? "" : "  ; " + results;
      out().println("  " + MirPrinter.print(step.instruction()) + comment);
    }
    return run.outcome();
  }

  private void contradict(CaseEntry entry, String stated, String reason) {
    String message = "bad-expectation: " + stated + ": " + reason;
    out().println(FunctionMessages.about(file(), entry, message));
    contradicted = true;
  }

  private static String describe(InputNotation notation, Outcome outcome) {
    if (outcome instanceof Outcome.Undefined undefined) {
      return "undefined behaviour: " + undefined.reason();
    }
    if (outcome instanceof Outcome.Unknown unknown) {
      return "cannot tell: " + unknown.reason();
    }
    return ((Outcome.Returned) outcome)
        .allowed().stream().map(each -> outputs(notation, each)).collect(joining(" or "));
  }

  private static String outputs(InputNotation notation, Outcome.Returned returned) {
    Stream<String> results = returned.registers().stream().map(ValueText::of);
    Stream<Outcome.WrittenWord> memory = returned.memory().stream();
    if (notation instanceof IrInputs named) {
      results = Stream.of(named.results().describe(ValueText.state(returned)));
      memory = memory.filter(word -> !named.results().holds(word.offset()));
    }
    String outputs =
        Stream.of(
                results, memory.map(ValueText::of), ContentText.lines(returned.effects()).stream())
            .flatMap(part -> part)
            .collect(joining(" "))
            .strip();
    return outputs.isEmpty() ? "nothing" : outputs;
  }
}
