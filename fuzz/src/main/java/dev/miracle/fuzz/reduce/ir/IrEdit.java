package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import java.util.function.UnaryOperator;

/**
 * One change to a case. It need not keep the meaning, or even validity: the checker, the
 * interpreter and the oracle examine every result. Several may be applied in turn, so an edit does
 * nothing when its place has gone.
 */
@FunctionalInterface
interface IrEdit {
  IrDraft apply(IrDraft draft);

  default IrEdit andThen(IrEdit next) {
    return draft -> next.apply(apply(draft));
  }

  static IrEdit of(IrFunction owner, UnaryOperator<IrFunction> change) {
    return draft -> draft.edit(owner.name(), change);
  }

  /** Changes what has become of {@code original}. */
  static IrEdit at(IrFunction owner, IrInstruction original, UnaryOperator<IrInstruction> change) {
    return of(
        owner,
        function ->
            IrBodies.map(
                function,
                at ->
                    at.line() == original.line()
                            && at.opcode() == original.opcode()
                            && at.operands().size() == original.operands().size()
                        ? change.apply(at)
                        : at));
  }

  static IrEdit everywhere(UnaryOperator<IrInstruction> change) {
    return draft -> draft.editAll(function -> IrBodies.map(function, change));
  }
}
