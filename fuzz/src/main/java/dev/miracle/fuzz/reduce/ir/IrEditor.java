package dev.miracle.fuzz.reduce.ir;

import dev.miracle.fuzz.reduce.edit.Candidate;
import dev.miracle.fuzz.reduce.edit.Complexity;
import dev.miracle.fuzz.reduce.edit.Editor;
import dev.miracle.fuzz.reduce.edit.Interpreters;
import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** The edits of one case in IR, and what they make of it. */
final class IrEditor implements Editor<IrEdit> {
  private final Case subject;
  private final SourceFormat format;
  private final IrDraft base;
  private final long allowance;

  IrEditor(Case subject, SourceFormat format) {
    this.subject = subject;
    this.format = format;
    allowance = Interpreters.allowanceForEdits(subject.program(), subject.inputs().get(0).input());
    AtomicInteger lines = new AtomicInteger();
    base =
        IrDraftInputs.draft(subject)
            .editAll(
                function ->
                    IrBodies.map(function, at -> IrBodies.withLine(at, lines.incrementAndGet())));
  }

  @Override
  public List<List<IrEdit>> stages() {
    if (base.rootFunction().blocks().isEmpty()) {
      return List.of();
    }
    IrRun run = IrRun.of(subject);
    IrValueEdits values = new IrValueEdits(base, run);
    return List.of(
        IrAnnotationEdits.coarse(),
        IrBlockEdits.coarse(base, run),
        IrCallEdits.of(base, run),
        IrOutputEdits.coarse(base),
        IrOutputEdits.single(base),
        values.cutsByDepth(),
        IrOutputEdits.intermediateValues(base),
        IrBlockEdits.single(base),
        IrOutputEdits.removals(base),
        values.singleValues(),
        IrSignatureEdits.of(base, run),
        IrAnnotationEdits.single(base),
        IrTypeEdits.of(base),
        IrOperandEdits.opcodes(base),
        values.leaves(),
        IrCanonicalForm.edits(),
        IrOperandEdits.constants(base),
        IrInputEdits.of(base));
  }

  @Override
  public List<IrEdit> configurations() {
    return IrConfigurationEdits.of(base, format);
  }

  @Override
  public Optional<Candidate> apply(
      List<IrEdit> edits, boolean removesDeadCode, Predicate<Complexity> isWanted) {
    IrDraft edited = base;
    for (IrEdit edit : edits) {
      edited = edit.apply(edited);
    }
    IrDraft draft = IrDraftInputs.withoutUnused(IrCanonicalForm.tidied(edited, removesDeadCode));
    Complexity complexity = IrComplexity.of(draft);
    if (!isWanted.test(complexity)) {
      return Optional.empty();
    }
    return IrDraftInputs.checked(draft, subject)
        .map(
            made ->
                new Candidate(
                    made,
                    IrRun.definedness(made, allowance),
                    complexity,
                    IrComplexity.operations(draft.module()) + 1,
                    () -> text(made)));
  }

  private static String text(Case made) {
    IrSource source = ((IrProgram) made.program()).source();
    return source.target().id() + source.flags() + made.inputs() + IrPrinter.print(source.module());
  }
}
