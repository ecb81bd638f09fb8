package dev.miracle.selector.select;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A target's instructions that set and read the flags, in terms of {@link ConditionCodes}. */
public interface FlagForms {
  /** In place of a condition or an operand's index: there is none. */
  int NONE = -1;

  /** What a compare asks of a value that is 0 or 1. */
  enum Question {
    /** EQ or NE will tell. */
    IS_ZERO,
    /** The carry flag becomes the value. */
    CARRY,
    /** The carry flag becomes its opposite. */
    BORROW
  }

  /** A compare of one value with a constant. */
  record Probe(Question question, Operand value) {}

  PhysicalRegister flags();

  /** Whether an instruction that sets the flags has no other result. */
  boolean isCompare(Instruction setter);

  @Nullable Probe probeOf(Instruction compare);

  /** The condition under which this defines 1, if it defines 0 otherwise. */
  int oneIf(Instruction instruction);

  /** Whether an instruction that reads the flags reads only the carry. */
  boolean takesCarry(Instruction reader);

  /** Where the condition code stands in an instruction that reads the flags only through that. */
  int conditionIndex(Instruction reader);

  /** May replace a branch on a value by one on the flags, given when each value is 1. */
  default void branchOnFlags(Instruction terminator, ToIntFunction<Operand> oneIf) {}
}
