package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrOpcode;
import java.util.List;
import java.util.Set;

/** What each opcode asks of its operands. */
final class IrOperandRules {
  private static final Set<String> INTEGER_PREDICATES =
      Set.of("eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle");
  private static final Set<String> FLOAT_PREDICATES =
      Set.of(
          "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult",
          "ule", "une", "uno", "true");
  private static final Set<String> UPDATES =
      Set.of(
          "xchg",
          "add",
          "sub",
          "and",
          "nand",
          "or",
          "xor",
          "max",
          "min",
          "umax",
          "umin",
          "uinc_wrap",
          "udec_wrap",
          "usub_cond",
          "usub_sat",
          "fadd",
          "fsub",
          "fmax",
          "fmin",
          "fmaximum",
          "fminimum",
          "fmaximumnum",
          "fminimumnum");

  private IrOperandRules() {}

  static Set<String> predicates(IrOpcode comparison) {
    return comparison == IrOpcode.ICMP ? INTEGER_PREDICATES : FLOAT_PREDICATES;
  }

  static boolean isUpdate(String operation) {
    return UPDATES.contains(operation);
  }

  /** Whether an access can be atomic in this way, or with none, not atomic. */
  static boolean allowsOrderings(IrOpcode opcode, List<String> orderings) {
    if (orderings.size() != (opcode == IrOpcode.CMPXCHG ? 2 : 1)) {
      return orderings.isEmpty() && (opcode == IrOpcode.LOAD || opcode == IrOpcode.STORE);
    }
    String ordering = orderings.get(0);
    return switch (opcode) {
      case LOAD -> !ordering.equals("release") && !ordering.equals("acq_rel");
      case STORE -> !ordering.equals("acquire") && !ordering.equals("acq_rel");
      case FENCE -> !ordering.equals("unordered") && !ordering.equals("monotonic");
      case CMPXCHG ->
          !orderings.contains("unordered")
              && allowsOrderings(IrOpcode.LOAD, orderings.subList(1, 2));
      default -> !ordering.equals("unordered");
    };
  }

  /** Whether two operands are written after one type. */
  static boolean sharesType(IrOpcode opcode) {
    return opcode.kind() == IrOpcode.Kind.INTEGER
        || opcode.kind() == IrOpcode.Kind.FLOAT
        || opcode == IrOpcode.ICMP
        || opcode == IrOpcode.FCMP;
  }

  /** The number of operands; negative where it varies. */
  static int fixedCount(IrOpcode opcode) {
    return switch (opcode) {
      case PHI, GETELEMENTPTR, ALLOCA, CALL, RET, BR, SWITCH -> -1;
      case FENCE, UNREACHABLE -> 0;
      case EXTRACTELEMENT, INSERTVALUE, STORE, ATOMICRMW -> 2;
      case SELECT, INSERTELEMENT, SHUFFLEVECTOR, CMPXCHG -> 3;
      default -> sharesType(opcode) ? 2 : 1;
    };
  }
}
