package dev.miracle.selector.aarch64.select;

import static dev.miracle.selector.rules.Kind.*;

import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.aarch64.isa.LogicalImmediate;
import dev.miracle.selector.aarch64.simd.SimdSelection;
import dev.miracle.selector.rules.RuleFunction;
import dev.miracle.selector.rules.Vocabulary;
import dev.miracle.selector.select.ConditionCodes;
import java.util.List;
import java.util.Map;

/** The functions and features that AArch64's rules can name. */
public final class AArch64Vocabulary {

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
            ConditionCodes.AFTER_COMPARE),
        Map.of("little-endian", true, "two-widths", true, "fp", true, "cssc", false));
  }

  private static boolean isWord(long bits) {
    return bits == 32 || bits == 64;
  }
}
