package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Rewrites a function as clang does under {@code -ffp-model=strict}: with constrained calls. */
final class FloatConstrainer {
  private static final Set<String> ROUNDING =
      Set.of(
          "fadd",
          "fsub",
          "fmul",
          "fdiv",
          "frem",
          "fma",
          "fmuladd",
          "sqrt",
          "rint",
          "nearbyint",
          "ldexp",
          "fptrunc",
          "sitofp",
          "uitofp");
  private static final Set<String> EXACT =
      Set.of(
          "floor",
          "ceil",
          "round",
          "roundeven",
          "trunc",
          "minnum",
          "maxnum",
          "minimum",
          "maximum",
          "fpext",
          "fptosi",
          "fptoui",
          "fcmp");

  private final ModuleDraft module;
  private final String rounding;
  private final String exceptions;

  private FloatConstrainer(ModuleDraft module) {
    this.module = module;
    rounding = module.choices.oneOf(List.of("round.dynamic", "round.tonearest"));
    exceptions =
        "fpexcept." + module.choices.oneOf(List.of("strict", "strict", "maytrap", "ignore"));
  }

  /** What is constrained already stays as it is. */
  static IrFunction of(ModuleDraft module, IrFunction plain) {
    FloatConstrainer rewriting = new FloatConstrainer(module);
    return plain
        .withAttributes(marked(plain.attributes()))
        .withBlocks(
            plain.blocks().stream()
                .map(
                    block ->
                        new IrBlock(
                            block.name(),
                            block.instructions().stream().map(rewriting::rewritten).toList()))
                .toList());
  }

  private static IrCallAttributes marked(IrCallAttributes plain) {
    return new IrCallAttributes(
        plain.convention(),
        plain.ofResult(),
        plain.ofArguments(),
        Stream.concat(
                plain.ofFunction().stream(), Stream.of(IrAttribute.of(IrAttribute.STRICT_FLOATS)))
            .distinct()
            .toList());
  }

  private IrInstruction rewritten(IrInstruction plain) {
    String word = plain.word().replace("llvm.", "");
    boolean hasConstrainedForm =
        (ROUNDING.contains(word) || EXACT.contains(word))
            && plain.opcode() != IrOpcode.TRUNC
            && !(plain.detail() instanceof IrDetail.Predicate predicate
                && List.of("true", "false").contains(predicate.name()));
    IrInstruction at = hasConstrainedForm ? constrained(word, plain) : plain;
    return at.detail() instanceof IrDetail.Call call
        ? at.withDetail(
            new IrDetail.Call(call.signature(), marked(call.attributes()), call.bundles()))
        : at;
  }

  private IrInstruction constrained(String word, IrInstruction plain) {
    List<IrValue> operands =
        new ArrayList<>(plain.opcode() == IrOpcode.CALL ? plain.arguments() : plain.operands());
    String types = "." + operands.get(0).type().mangled();
    String name =
        plain
            .callee()
            .map(callee -> callee.substring("llvm.".length()))
            .orElse(word + (operands.size() == 1 ? "." + plain.type().mangled() : "") + types);
    if (plain.detail() instanceof IrDetail.Predicate predicate) {
      name = (module.choices.flip() ? "fcmp" : "fcmps") + types;
      operands.add(text(predicate.name()));
    } else if (ROUNDING.contains(word)) {
      operands.add(text(rounding));
    }
    operands.add(text(exceptions));
    IrType.Signature signature =
        new IrType.Signature(plain.type(), operands.stream().map(IrValue::type).toList(), false);
    IrCallAttributes none = IrCallAttributes.none(operands.size());
    operands.add(0, module.declare("llvm.experimental.constrained." + name, signature, none));
    return IrInstruction.of(plain.name(), IrOpcode.CALL, plain.type(), operands)
        .withFlags(
            isFloat(plain.operand(plain.operands().size() - 1).type()) && isFloat(plain.type())
                ? plain.flags()
                : Set.of())
        .withDetail(IrDetail.Call.plain(signature));
  }

  private static IrValue text(String text) {
    return new IrValue.MetadataArgument(new IrMetadata.Text(text));
  }
}
