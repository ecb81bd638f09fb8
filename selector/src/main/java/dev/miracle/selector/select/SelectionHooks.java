package dev.miracle.selector.select;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;

/** A target's Java around its rules, in the order in which it runs for each generic instruction. */
public interface SelectionHooks {
  /** Reshapes the instruction in place for the rules. The builder stands before it. */
  void lower(Instruction instruction, Builder builder);

  /** Selects ahead of the rules. True means that the instruction is replaced, and has to go. */
  boolean selectEarly(Instruction instruction, Builder builder);

  /** Selects what no rule matched, with the same result as {@link #selectEarly}. */
  boolean selectLate(Instruction instruction, Builder builder);

  /** Tidies the function once everything in it is selected. */
  void finish(MachineFunction function);
}
