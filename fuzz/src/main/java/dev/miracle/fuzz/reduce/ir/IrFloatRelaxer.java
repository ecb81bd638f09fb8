package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns constrained calls into the operations that they stand for. */
final class IrFloatRelaxer {
  private static final String PREFIX = "llvm.experimental.constrained.";

  private IrFloatRelaxer() {}

  static IrInstruction relaxed(IrInstruction at) {
    if (!at.word().startsWith(PREFIX)) {
      return at;
    }
    String word = at.word().substring(PREFIX.length()).replace("fcmps", "fcmp");
    List<IrValue> operands =
        at.arguments().stream().filter(each -> each.type() != IrType.Special.METADATA).toList();
    Optional<IrOpcode> opcode =
        Stream.of(IrOpcode.values())
            .filter(each -> each != IrOpcode.TRUNC && each.spelling().equals(word))
            .findFirst();
    if (opcode.isEmpty()) {
      IrValue callee =
          new IrValue.GlobalName(
              at.operand(0).type(), at.callee().orElseThrow().replace(PREFIX, "llvm."));
      return at.withOperands(Stream.concat(Stream.of(callee), operands.stream()).toList())
          .withDetail(
              IrDetail.Call.plain(
                  new IrType.Signature(
                      at.type(), operands.stream().map(IrValue::type).toList(), false)));
    }
    IrInstruction plain = IrInstruction.of(at.name(), opcode.get(), at.type(), operands);
    return opcode.get() == IrOpcode.FCMP
            && at.arguments().get(2) instanceof IrValue.MetadataArgument argument
            && argument.metadata() instanceof IrMetadata.Text predicate
        ? plain.withDetail(new IrDetail.Predicate(predicate.text()))
        : plain;
  }
}
