package dev.miracle.selector.select;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.Type;
import org.jspecify.annotations.Nullable;

/** Which banks a target's legal generic instructions work in. */
public interface BankPolicy {
  /** The bank of a value that nothing else decides. */
  RegisterBank defaultBank();

  /** The only bank that can hold {@code type}, if there is just one. */
  @Nullable RegisterBank bankOf(Type type);

  /** The bank that an operand needs, or null when a load or store could use any. */
  @Nullable RegisterBank bankOf(Instruction instruction, int index);
}
