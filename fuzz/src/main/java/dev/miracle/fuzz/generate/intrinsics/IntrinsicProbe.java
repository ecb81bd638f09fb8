package dev.miracle.fuzz.generate.intrinsics;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MeasuredOperation;
import dev.miracle.selector.mir.UnsupportedException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A function that only calls one intrinsic, on its own arguments and on constants. */
final class IntrinsicProbe {
  /** The steps that lead to each operand that is neither a constant nor a vector. */
  static final int STEPS = 16;

  private static final List<String> FLAGS =
      List.of("-O0", "-global-isel=false", "-fast-isel=false", "-verify-machineinstrs");

  /** Stands for the machine where nothing is interpreted. */
  private static final MeasuredOperation NEVER_RUN =
      new MeasuredOperation() {
        @Override
        public Optional<List<BigInteger>> results(List<BigInteger> operands) {
          return Optional.empty();
        }

        @Override
        public boolean isLaneWise() {
          return false;
        }

        @Override
        public boolean passesThrough(int operand) {
          return false;
        }
      };

  private IntrinsicProbe() {}

  /** Whether the interpreter describes the call, or would take its meaning from the machine. */
  static boolean hasMeaning(IrProgram probe) {
    probe.source().intrinsics().learnFrom(call -> NEVER_RUN);
    try {
      probe.lowered();
      return true;
    } catch (UnsupportedException e) {
      return false;
    }
  }

  /** {@code values} are those of the form's fixed operands. */
  static IrProgram of(IntrinsicForm form, List<Integer> values, Target target) {
    List<IrType> types = form.signature().parameters();
    List<String> parameters = new ArrayList<>();
    List<String> operands = new ArrayList<>();
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < types.size(); i++) {
      IrType type = types.get(i);
      String value = "%a" + i;
      parameters.add(passed(type) + " " + value);
      if (!passed(type).equals(type)) {
        body.append(
            "  %1$s.p = icmp ne %2$s %1$s, zeroinitializer\n".formatted(value, passed(type)));
        value += ".p";
      } else if (form.fixed().contains(i)) {
        value = values.get(form.fixed().indexOf(i)).toString();
      } else if (type instanceof IrType.Int) {
        for (int step = 0; step < STEPS; step++) {
          body.append("  %1$s.s = mul %2$s %1$s, %1$s\n".formatted(value, type));
          value += ".s";
        }
      }
      operands.add(type + " " + value);
    }
    IrType result = form.signature().result();
    String call = "call %s @%s(%s)".formatted(result, form.callee(), String.join(", ", operands));
    String text =
        "declare %s @%s(%s)\ndefine %s @f(%s) {\n%s%s\n}\n"
            .formatted(
                result,
                form.callee(),
                types.stream().map(IrType::toString).collect(Collectors.joining(", ")),
                passed(result),
                String.join(", ", parameters),
                body,
                returning(call, result));
    return new IrProgram(new IrSource(IrParser.parse(form.name(), text), null, target, FLAGS), "f");
  }

  private static String returning(String call, IrType type) {
    if (type == IrType.Special.VOID) {
      return call + "\nret void";
    }
    return passed(type).equals(type)
        ? "%%r = %s\nret %s %%r".formatted(call, type)
        : "%%r = %1$s\n%%w = zext %2$s %%r to %3$s\nret %3$s %%w"
            .formatted(call, type, passed(type));
  }

  /** No convention passes a predicate of MVE, so it travels as the lanes that it selects. */
  private static IrType passed(IrType type) {
    return type instanceof IrType.Vector vector
            && !vector.scalable()
            && vector.element().equals(IrType.I1)
        ? vector.withScalar(new IrType.Int(128 / vector.lanes()))
        : type;
  }
}
