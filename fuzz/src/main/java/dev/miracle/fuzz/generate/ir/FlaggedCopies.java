package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;

import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrValue;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Repeats an operation under flags that need not hold. The copy may be poison, and is only shown. A
 * compiler that merges the two has to drop the flags.
 */
final class FlaggedCopies {
  private FlaggedCopies() {}

  static void write(FunctionDraft f) {
    List<IrValue> before = f.body.available(value -> true);
    if (!before.isEmpty() && f.choices.flip()) {
      // Combines make a negation out of many other operations, and may then meet this one.
      IrValue value = f.choices.oneOf(before);
      show(
          f,
          isFloat(value.type())
              ? IrInstruction.of(null, IrOpcode.FNEG, value.type(), List.of(value))
              : IrInstruction.of(
                  null,
                  IrOpcode.SUB,
                  value.type(),
                  List.of(IrConstants.of(value.type(), 0), value)));
      return;
    }
    f.operation(f.types.any());
    List<IrValue> inScope = f.body.available(value -> true);
    List<IrInstruction> plain =
        f.body.currentBlock().stream()
            .filter(at -> at.flags().isEmpty() && !flagsOf(f, at).isEmpty())
            .filter(at -> inScope.contains(at.result()) && IrTypes.isNumeric(at.operand(0).type()))
            .toList();
    if (!plain.isEmpty()) {
      show(f, plain.get(plain.size() - 1 - f.choices.mostlySmall(plain.size())));
    }
  }

  private static void show(FunctionDraft f, IrInstruction plain) {
    List<IrFlag> possible = flagsOf(f, plain);
    IrFlag certain = f.choices.oneOf(possible);
    Set<IrFlag> flags =
        possible.stream()
            .filter(flag -> flag == certain || f.choices.flip())
            .collect(Collectors.toSet());
    Outputs.show(f, f.body.hidden(f.body.add(plain.withFlags(flags))));
  }

  private static List<IrFlag> flagsOf(FunctionDraft f, IrInstruction at) {
    return switch (at.opcode()) {
      case FADD, FSUB, FMUL, FDIV, FNEG, FCMP -> List.of(IrFlag.NNAN, IrFlag.NINF, IrFlag.NSZ);
      default ->
          GuardedArithmetic.poisonFlags(at.opcode()).stream()
              .filter(flag -> f.config.reads(flag, at.opcode()))
              .toList();
    };
  }
}
