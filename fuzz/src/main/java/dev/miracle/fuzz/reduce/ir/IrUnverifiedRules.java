package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.Processors;
import dev.miracle.oracle.ir.abi.ArgumentLayout;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rules of IR that some release's verifier lets pass. An edit that broke one could turn a bug of
 * llc into a crash on input that means nothing.
 */
final class IrUnverifiedRules {
  private interface Rule {
    boolean holds(IrSource source, IrFunction function);
  }

  private static final List<Rule> RULES =
      List.of(
          (source, function) -> function.instructions().allMatch(IrUnverifiedRules::fits),
          (source, function) -> function.instructions().allMatch(at -> extendsLike(function, at)),
          (source, function) ->
              function.instructions().noneMatch(at -> at.has(IrFlag.MUSTTAIL))
                  || ArgumentLayout.allowsMustTail(function, source.target(), source.flags()),
          (source, function) ->
              Processors.suit(
                  function, source.target(), function.instructions().flatMap(IrTypeEdits::types)));

  private IrUnverifiedRules() {}

  static boolean areKept(IrProgram before, IrProgram after) {
    return RULES.stream().allMatch(rule -> holdsIn(after, rule) || !holdsIn(before, rule));
  }

  private static boolean holdsIn(IrProgram program, Rule rule) {
    return program.module().definitions().stream()
        .allMatch(function -> rule.holds(program.source(), function));
  }

  /** A {@code musttail} call has to extend its result as its caller does. */
  private static boolean extendsLike(IrFunction caller, IrInstruction at) {
    return !at.has(IrFlag.MUSTTAIL)
        || !(at.detail() instanceof IrDetail.Call call)
        || Stream.of("signext", "zeroext")
            .allMatch(
                name ->
                    IrAttribute.has(call.attributes().ofResult(), name)
                        == IrAttribute.has(caller.attributes().ofResult(), name));
  }

  /** An inserted or extracted vector, or one of partial sums, has to fit the whole one. */
  private static boolean fits(IrInstruction at) {
    String callee = at.callee().orElse("").replace("experimental.", "");
    if (callee.startsWith("llvm.vector.insert.")) {
      List<IrValue> operands = at.arguments();
      return fits(operands.get(1).type(), at.type(), operands.get(2));
    } else if (callee.startsWith("llvm.vector.extract.") && !callee.contains("last.active")) {
      List<IrValue> operands = at.arguments();
      return fits(at.type(), operands.get(0).type(), operands.get(1));
    } else if (callee.startsWith("llvm.vector.partial.reduce.")) {
      IrType terms = at.arguments().get(1).type();
      return terms.laneCount() % at.type().laneCount() == 0
          && fits(at.type(), terms, new IrValue.Zero(IrType.I64));
    }
    return true;
  }

  /** A fixed part may lie beyond the least length of a scalable whole. */
  private static boolean fits(IrType inner, IrType outer, IrValue index) {
    long first = index instanceof IrValue.Bits number ? number.bits().longValue() : 0;
    return inner instanceof IrType.Vector part
        && outer instanceof IrType.Vector whole
        && part.element().equals(whole.element())
        && first % part.lanes() == 0
        && (part.scalable() == whole.scalable()
            ? first + part.lanes() <= whole.lanes()
            : whole.scalable());
  }
}
