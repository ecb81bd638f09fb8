package dev.miracle.fuzz.reduce.ir;

import dev.miracle.fuzz.reduce.edit.Complexity;
import dev.miracle.fuzz.reduce.edit.Definedness;
import dev.miracle.fuzz.reduce.edit.Editor;
import dev.miracle.fuzz.reduce.edit.Language;
import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.Processors;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import java.util.List;

/** LLVM IR, as the minimizer sees it. */
public final class IrLanguage implements Language<IrEdit> {
  public static final Language<?> INSTANCE = new IrLanguage();

  private IrLanguage() {}

  @Override
  public Editor<IrEdit> editor(Case subject, SourceFormat format) {
    return new IrEditor(subject, format);
  }

  @Override
  public Complexity complexity(Case subject) {
    return IrComplexity.of(IrDraftInputs.draft(subject));
  }

  @Override
  public Definedness definedness(Case subject) {
    return IrRun.definedness(subject, Interpreter.STEP_ALLOWANCE);
  }

  /** Nothing says which features a target's intrinsic needs, so it has to keep them all. */
  @Override
  public boolean mayLackFeature(Case before, Case after) {
    IrProgram edited = (IrProgram) after.program();
    return edited.module().definitions().stream()
            .flatMap(IrFunction::instructions)
            .anyMatch(IrIntrinsicCalls::isOfTarget)
        && !processors((IrProgram) before.program()).containsAll(processors(edited));
  }

  private static List<Target> processors(IrProgram program) {
    return program.module().definitions().stream()
        .map(each -> Processors.of(each.attributes().ofFunction(), program.source().target()))
        .toList();
  }

  @Override
  public int size(Program program) {
    return IrComplexity.operations(IrUnit.of(((IrProgram) program).module(), program.name()));
  }

  @Override
  public Program emptyBeside(Case subject) {
    IrBlock body = new IrBlock("entry", List.of(IrBodies.returning(List.of())));
    IrFunction empty =
        new IrFunction(
            "empty",
            List.of(),
            new IrType.Signature(IrType.Special.VOID, List.of(), false),
            List.of(),
            IrCallAttributes.none(0),
            List.of(),
            List.of(body),
            null,
            0);
    IrSource source = ((IrProgram) subject.program()).source();
    return new IrProgram(
        source.withModule(source.module().withSymbols(List.of(empty))), empty.name());
  }
}
