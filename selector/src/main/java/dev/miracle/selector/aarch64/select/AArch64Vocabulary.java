package dev.miracle.selector.aarch64.select;

import static dev.miracle.selector.rules.Kind.*;

import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.aarch64.isa.Condition;
import dev.miracle.selector.aarch64.isa.LogicalImmediate;
import dev.miracle.selector.aarch64.simd.SimdSelection;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.rules.RuleFunction;
import dev.miracle.selector.rules.Vocabulary;
import java.util.List;
import java.util.Map;

/** The functions and features that AArch64's rules can name. */
public final class AArch64Vocabulary {
  private static final List<IntPredicate> PREDICATES = List.of(IntPredicate.values());

  private AArch64Vocabulary() {}

  public static Vocabulary create() {
    return new Vocabulary(
        AArch64.MACHINE,
        List.of(
            SimdSelection.IS_FLOAT_IMMEDIATE,
            SimdSelection.FLOAT_IMMEDIATE,
            RuleFunction.of(
                "is-logical-imm",
                CONDITION,
                List.of(NUMBER, TYPE),
                (context, value, bits, unused) ->
                    isWord(bits) && LogicalImmediate.isEncodable(value, (int) bits) ? 1 : 0),
            RuleFunction.of(
                "logical-imm",
                NUMBER,
                List.of(NUMBER, TYPE),
                (context, value, bits, unused) ->
                    isWord(bits)
                        ? LogicalImmediate.encode(value, (int) bits)
                        : LogicalImmediate.NONE),
            RuleFunction.of(
                "condition",
                NUMBER,
                List.of(PREDICATE),
                (context, predicate, unused, alsoUnused) ->
                    conditionAfterCompare(PREDICATES.get((int) predicate)).code())),
        Map.of("little-endian", true, "fp", true, "cssc", false));
  }

  private static boolean isWord(long bits) {
    return bits == 32 || bits == 64;
  }

  private static Condition conditionAfterCompare(IntPredicate predicate) {
    return switch (predicate) {
      case EQ -> Condition.EQ;
      case NE -> Condition.NE;
      case UGT -> Condition.HI;
      case UGE -> Condition.HS;
      case ULT -> Condition.LO;
      case ULE -> Condition.LS;
      case SGT -> Condition.GT;
      case SGE -> Condition.GE;
      case SLT -> Condition.LT;
      case SLE -> Condition.LE;
    };
  }
}
