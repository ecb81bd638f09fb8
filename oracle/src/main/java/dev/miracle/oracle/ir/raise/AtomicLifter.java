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

  static IrValue update(LiftedInstruction s) {
    String name = s.instruction.opcode().name().replace("G_ATOMICRMW_", "");
    String operation = name.toLowerCase(Locale.ROOT);
    s.requireRelease(LATER_UPDATES.getOrDefault(operation, 0));
    IrValue operand = s.ir.as(operation.startsWith("f"), operand(s, 1));
    String place = s.ir.pointer(s.use(0), operand) + ", " + operand;
    return s.ir.define(
        operand, "atomicrmw" + AccessLifter.volatility(s) + operation + " " + place + ending(s, 1));
  }

  static void compareExchange(LiftedInstruction s) {
    IrValue expected = operand(s, 1);
    String operands = s.ir.pointer(s.use(0), expected) + ", " + expected + ", " + operand(s, 2);
    String both = s.ir.define("cmpxchg" + AccessLifter.volatility(s) + operands + ending(s, 2));
    IrValue[] results = s.ir.split(expected, IrValue.poison(Type.S1, false), both);
    for (int i = 0; i < s.instruction.defCount(); i++) {
      s.define(i, results[i]);
    }
  }

  private static IrValue operand(LiftedInstruction s, int use) {
    return s.ir.resize("zext", s.use(use), AccessLifter.inMemory(s, s.type()).element().bits());
  }

  /** The scope, {@code count} orderings and the alignment. MIR may leave orderings out. */
  private static String ending(LiftedInstruction s, int count) {
    MemoryAccess access = s.instruction.access();
    String written = access.ordering().replace("unordered", "monotonic");
    String orderings = written.substring(written.lastIndexOf(')') + 1).strip();
    long given = orderings.isEmpty() ? 0 : orderings.split(" ", -1).length;
    String missing = " monotonic".repeat((int) Math.max(0, count - given));
    return (" " + written).stripTrailing() + missing + ", align " + access.alignment();
  }

  static void fence(LiftedInstruction s) {
    String scope = s.immediate(1) == 0 ? "syncscope(\"singlethread\") " : "";
    s.ir.line("fence " + scope + FENCES.getOrDefault(s.immediate(0), "seq_cst"));
  }
}
