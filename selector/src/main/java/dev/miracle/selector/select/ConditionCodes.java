package dev.miracle.selector.select;

import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.rules.Kind;
import dev.miracle.selector.rules.RuleFunction;
import java.util.List;

/**
 * The conditions on the N, Z, C and V flags, which every Arm architecture numbers alike. The lowest
 * bit of a code inverts it.
 */
public final class ConditionCodes {
  public static final int EQ = 0;
  public static final int NE = 1;
  public static final int HS = 2;
  public static final int LO = 3;
  public static final int ALWAYS = 14;

  private static final List<IntPredicate> PREDICATES = List.of(IntPredicate.values());

  /**
   * {@code (condition p)}: the code that holds after comparing x with y exactly when x p y does.
   */
  public static final RuleFunction AFTER_COMPARE =
      RuleFunction.of(
          "condition",
          Kind.NUMBER,
          List.of(Kind.PREDICATE),
          (context, predicate, unused, alsoUnused) ->
              afterCompare(PREDICATES.get((int) predicate)));

  private ConditionCodes() {}

  private static int afterCompare(IntPredicate predicate) {
    return switch (predicate) {
      case EQ -> EQ;
      case NE -> NE;
      case UGE -> HS;
      case ULT -> LO;
      case UGT -> 8;
      case ULE -> 9;
      case SGE -> 10;
      case SLT -> 11;
      case SGT -> 12;
      case SLE -> 13;
    };
  }
}
