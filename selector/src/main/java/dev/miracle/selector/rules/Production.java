package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.SubRegisterIndex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to make one operand of a rule's result. */
sealed interface Production {
  /** The operand that the pattern matched. */
  record Copied(Place place) implements Production {}

  /** A physical register or a subregister index. */
  record Fixed(Operand operand) implements Production {}

  /** An immediate or a predicate. */
  record Computed(Expression value) implements Production {}

  /** A register that an earlier {@code let} of the result defined. */
  record Temporary(int index) implements Production {}

  /** A subregister copy, or {@code whole} itself when it is no wider. */
  record Part(Production whole, SubRegisterIndex index) implements Production {}

  /**
   * A new instruction; as an operand, its first def.
   *
   * @param type the type of a generic instruction's first def; null to take the root's
   * @param bank that def's bank; null to take the root's
   * @param access the matched instruction whose memory operand it inherits
   * @param memoryBits a narrower size for that access
   */
  record Emit(
      Opcode opcode,
      int defCount,
      List<Production> uses,
      @Nullable Expression type,
      @Nullable RegisterBank bank,
      @Nullable Place access,
      @Nullable Expression memoryBits)
      implements Production {}

  /** One step of a result. Its values go to the temporaries from {@code first} on, if any. */
  record Statement(Production production, int first, int count) {}

  /**
   * A whole result.
   *
   * @param values one production for each def of the root, or one instruction that defines them all
   */
  record Result(List<Statement> statements, List<Production> values, int temporaryCount) {}
}
