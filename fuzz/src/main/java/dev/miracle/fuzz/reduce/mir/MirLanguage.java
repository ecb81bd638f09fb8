package dev.miracle.fuzz.reduce.mir;

import dev.miracle.fuzz.reduce.edit.Candidate;
import dev.miracle.fuzz.reduce.edit.Complexity;
import dev.miracle.fuzz.reduce.edit.Definedness;
import dev.miracle.fuzz.reduce.edit.Editor;
import dev.miracle.fuzz.reduce.edit.Interpreters;
import dev.miracle.fuzz.reduce.edit.Language;
import dev.miracle.fuzz.reduce.edit.TargetEdits;
import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.oracle.target.Target;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Generic MIR, as the minimizer sees it. */
public final class MirLanguage implements Language<Edit> {
  public static final Language<?> INSTANCE = new MirLanguage();

  private static final List<Function<CurrentCase, List<Edit>>> STAGES =
      List.of(
          BlockEdits::of,
          ValueEdits::cutsByDepth,
          OutputEdits::of,
          OutputEdits::removals,
          ValueEdits::singleValues,
          OutputEdits::returningOperands,
          SimplerOpcodeEdits::of,
          TypeEdits::of,
          DetailEdits::of,
          DetailEdits::inputs);

  private record MirEditor(Case subject, CurrentCase base) implements Editor<Edit> {
    @Override
    public List<List<Edit>> stages() {
      return STAGES.stream().map(stage -> stage.apply(base)).toList();
    }

    @Override
    public List<Edit> configurations() {
      return TargetEdits.of(subject.target()).stream()
          .<Edit>map(change -> edited -> edited.retargeting = edited.retargeting.andThen(change))
          .toList();
    }

    @Override
    public Optional<Candidate> apply(
        List<Edit> edits, boolean removesDeadCode, Predicate<Complexity> isWanted) {
      return CleanedCase.of(
              base, edited -> edits.forEach(edit -> edit.apply(edited)), removesDeadCode)
          .map(this::candidate)
          .filter(made -> isWanted.test(made.complexity()));
    }

    private Candidate candidate(CleanedCase made) {
      Target target = made.retargeting().apply(subject.target());
      Case edited =
          new Case(
              target,
              new MirProgram(made.function()),
              List.of(new StatedInput(made.input())),
              subject.neighbours());
      return new Candidate(
          edited,
          made.definedness(),
          MirComplexity.of(edited),
          made.function().instructionCount(),
          () -> target.id() + made.text());
    }
  }

  private MirLanguage() {}

  @Override
  public Editor<Edit> editor(Case subject, SourceFormat format) {
    return new MirEditor(
        subject, new CurrentCase(subject.function(), subject.inputs().get(0).input()));
  }

  @Override
  public Complexity complexity(Case subject) {
    return MirComplexity.of(subject);
  }

  @Override
  public Definedness definedness(Case subject) {
    return Interpreters.of(subject.program())
        .map(interpreter -> Definedness.of(interpreter.run(subject.inputs().get(0).input())))
        .orElse(Definedness.UNKNOWN);
  }

  @Override
  public int size(Program program) {
    return FunctionViews.operations(program.function());
  }

  @Override
  public Program emptyBeside(Case subject) {
    return new MirProgram(FunctionViews.empty(subject.function().machine()));
  }
}
