package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Type;
import java.util.Locale;
import java.util.Map;

/** Atomic updates and fences. */
final class AtomicLifter {
  /** The release from which IR has each update that LLVM 14 lacks. */
  private static final Map<String, Integer> LATER_UPDATES =
      Map.of(
          "fmax", 15,
          "fmin", 15,
          "uinc_wrap", 16,
          "udec_wrap", 16,
          "usub_cond", 20,
          "usub_sat", 20,
          "fmaximum", 21,
          "fminimum", 21);

  /** By LLVM's numbers. The strongest stands in for any other. */
  private static final Map<Long, String> FENCES =
      Map.of(4L, "acquire", 5L, "release", 6L, "acq_rel");

  private AtomicLifter() {}

  static LiftedValue update(LiftedInstruction op) {
    String name = op.instruction.opcode().name().replace("G_ATOMICRMW_", "");
    String operation = name.toLowerCase(Locale.ROOT);
    op.requireRelease(LATER_UPDATES.getOrDefault(operation, 0));
    LiftedValue operand = op.ir.as(operation.startsWith("f"), operand(op, 1));
    String place = op.ir.pointer(op.use(0), operand) + ", " + operand;
    return op.ir.define(
        operand,
        "atomicrmw"
            + AccessLifter.volatility(op)
            + operation
            + " "
            + place
            + orderingSuffix(op, 1));
  }

  static void compareExchange(LiftedInstruction op) {
    LiftedValue expected = operand(op, 1);
    String operands = op.ir.pointer(op.use(0), expected) + ", " + expected + ", " + operand(op, 2);
    String both =
        op.ir.define("cmpxchg" + AccessLifter.volatility(op) + operands + orderingSuffix(op, 2));
    LiftedValue[] results = op.ir.split(expected, LiftedValue.poison(Type.S1, false), both);
    for (int i = 0; i < op.instruction.defCount(); i++) {
      op.define(i, results[i]);
    }
  }

  private static LiftedValue operand(LiftedInstruction op, int use) {
    return op.ir.resize("zext", op.use(use), AccessLifter.inMemory(op, op.type()).element().bits());
  }

  /** The scope, {@code count} orderings and the alignment. MIR may leave orderings out. */
  private static String orderingSuffix(LiftedInstruction op, int count) {
    MemoryAccess access = op.instruction.access();
    String written = access.ordering().replace("unordered", "monotonic");
    String orderings = written.substring(written.lastIndexOf(')') + 1).strip();
    long given = orderings.isEmpty() ? 0 : orderings.split(" ", -1).length;
    String missing = " monotonic".repeat((int) Math.max(0, count - given));
    return (" " + written).stripTrailing() + missing + ", align " + access.alignment();
  }

  static void fence(LiftedInstruction op) {
    String scope = op.immediate(1) == 0 ? "syncscope(\"singlethread\") " : "";
    op.ir.line("fence " + scope + FENCES.getOrDefault(op.immediate(0), "seq_cst"));
  }
}
