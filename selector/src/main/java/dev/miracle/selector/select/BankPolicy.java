package dev.miracle.selector.select;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.Type;
import org.jspecify.annotations.Nullable;

/** Which banks a target's legal generic instructions work in. */
public interface BankPolicy {
  /** The general registers, where a value lives unless something speaks for the other bank. */
  RegisterBank defaultBank();

  RegisterBank floatBank();

  /** The only bank that can hold {@code type}, if there is just one. */
  @Nullable RegisterBank bankOf(Type type);

  /**
   * The bank that an operand needs, or null when selection has a form for either. A select whose
   * values are all null gets them in one bank. Copies, phis, hints and bitcasts are never asked.
   */
  @Nullable RegisterBank bankOf(Instruction instruction, int index);

  /** Whether an instruction's operands that can be in either bank cost less in the float one. */
  default boolean favorsFloatBank(Instruction instruction) {
    return false;
  }
}
