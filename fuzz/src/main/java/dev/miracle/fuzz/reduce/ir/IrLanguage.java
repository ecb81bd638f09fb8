package dev.miracle.fuzz.reduce.ir;

import dev.miracle.fuzz.reduce.edit.Candidate;
import dev.miracle.fuzz.reduce.edit.Complexity;
import dev.miracle.fuzz.reduce.edit.Editor;
import dev.miracle.fuzz.reduce.edit.Language;
import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.program.Program;
import java.util.List;
import java.util.Optional;

/** LLVM IR, as the minimizer sees it. */
public final class IrLanguage implements Language<Object> {
  public static final Language<?> INSTANCE = new IrLanguage();

  private IrLanguage() {}

  @Override
  public Editor<Object> editor(Case subject) {
    return new Editor<>() {
      @Override
      public List<List<Object>> stages() {
        return List.of();
      }

      @Override
      public List<Object> configurations() {
        return List.of();
      }

      @Override
      public Optional<Candidate> apply(List<Object> edits, boolean removesDeadCode) {
        return Optional.empty();
      }
    };
  }

  @Override
  public Complexity complexity(Case subject) {
    return new Complexity(new long[] {size(subject.program())});
  }

  @Override
  public int size(Program program) {
    return (int)
        ((IrProgram) program)
            .definition()
            .instructions()
            .filter(each -> each.opcode() != IrOpcode.RET)
            .count();
  }

  @Override
  public Program emptyBeside(Case subject) {
    IrBlock body =
        new IrBlock(
            "entry", List.of(IrInstruction.of(null, IrOpcode.RET, IrType.Special.VOID, List.of())));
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
