package dev.miracle.fuzz.cli;

import static java.util.stream.Collectors.joining;

import dev.miracle.oracle.inputs.InputGenerator;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.interpreter.Trace;
import dev.miracle.oracle.judge.Contradiction;
import dev.miracle.oracle.judge.ValueText;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseEntry;
import dev.miracle.oracle.program.input.InputLine;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.oracle.program.input.StatedResult;
import dev.miracle.selector.mir.text.MirPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "interpret", description = "Run MIR in the reference interpreter.")
final class InterpretCommand extends FunctionCommand {
  @Option(
      names = "--input",
      paramLabel = "'x0=1 x1=2'",
      description = "An input line. Repeatable. Default: the file's own, else generated ones.")
  private List<String> inputs = new ArrayList<>();

  @Option(names = "--trace", description = "Print each instruction with its results.")
  private boolean trace;

  private boolean interpreted;
  private boolean contradicted;

  @Override
  public Integer call() {
    Leftovers rest = forEachFunction(this::interpret);
    return ExitCode.of(contradicted, rest.badInput(), interpreted);
  }

  private void interpret(CaseEntry entry, Case subject) {
    Interpreter interpreter = Interpreter.of(subject.function());
    for (StatedInput stated : inputsFor(subject, interpreter)) {
      Outcome outcome = trace ? trace(interpreter, stated) : interpreter.run(stated.input());
      String input = InputLine.print(stated.input());
      out().println((entry.name() + ": " + input).strip() + " -> " + describe(outcome));
      interpreted = true;
      StatedResult result = stated.result();
      if (result != null) {
        Contradiction.between(subject.program().inputs(), stated.input(), result, outcome)
            .ifPresent(reason -> contradict(entry, stated, reason));
      }
    }
  }

  private List<StatedInput> inputsFor(Case subject, Interpreter interpreter) {
    if (!inputs.isEmpty()) {
      return inputs.stream()
          .map(text -> InputLine.parse(text, subject.target().machine(), "--input", 1, 1))
          .toList();
    }
    if (!subject.inputs().isEmpty()) {
      return subject.inputs();
    }
    return InputGenerator.trials(interpreter).stream()
        .map(trial -> new StatedInput(trial.input()))
        .toList();
  }

  private Outcome trace(Interpreter interpreter, StatedInput stated) {
    Trace run = interpreter.trace(stated.input());
    for (Trace.Step step : run.steps()) {
      String results = step.results().stream().map(Object::toString).collect(joining(", "));
      String comment = results.isEmpty() ? "" : "  ; " + results;
      out().println("  " + MirPrinter.print(step.instruction()) + comment);
    }
    return run.outcome();
  }

  private void contradict(CaseEntry entry, StatedInput stated, String reason) {
    String message = "bad-expectation: " + InputLine.print(stated) + ": " + reason;
    out().println(FunctionMessages.about(file(), entry, message));
    contradicted = true;
  }

  private static String describe(Outcome outcome) {
    if (outcome instanceof Outcome.Undefined undefined) {
      return "undefined behaviour: " + undefined.reason();
    }
    if (outcome instanceof Outcome.Unknown unknown) {
      return "cannot tell: " + unknown.reason();
    }
    return ((Outcome.Returned) outcome)
        .allowed().stream().map(InterpretCommand::outputs).collect(joining(" or "));
  }

  private static String outputs(Outcome.Returned returned) {
    String outputs =
        Stream.concat(
                returned.registers().stream().map(ValueText::of),
                returned.memory().stream().map(ValueText::of))
            .collect(joining(" "));
    return outputs.isEmpty() ? "nothing" : outputs;
  }
}
