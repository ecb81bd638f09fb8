package dev.miracle.selector.mir;

/**
 * What a row of {@link GenericOpcode} can say of its operation. A {@link Trait}, by contrast,
 * applies to a target's opcodes too.
 *
 * <p>The interpreter takes no arithmetic from these, not even a sign, so that a wrong fact cannot
 * make it agree with a wrong lowering.
 */
public enum OpcodeFact {
  /** Reads its integer operands as signed numbers or, if it has none, gives a signed result. */
  SIGNED,
  /** Adds two integers, perhaps with a carry or with saturation. */
  ADDS,
  /** Subtracts one integer from another, perhaps with a borrow or with saturation. */
  SUBTRACTS,
  /** Multiplies two integers of the width of its result. */
  MULTIPLIES,
  /** Divides two integers, so that a divisor of zero is undefined behaviour. */
  DIVIDES,
  /** Gives the nearest value of its result's type in place of one that does not fit. */
  SATURATES,
  /** Its result depends on which of two integers is the greater. */
  ORDERS,
  /** Gives the least of its operands or lanes. */
  MINIMUM,
  /** Gives the greatest of its operands or lanes. */
  MAXIMUM,
  /** A shift that takes its amount modulo the width. */
  WRAPS_AMOUNT,
  /** A count of bits that gives poison for zero. */
  POISON_AT_ZERO,
  /** At a greater width, it gives the same low bits whatever the added bits hold. */
  IGNORES_HIGH_BITS,
  /** A load that defines the bits above those that it reads. */
  EXTENDING_LOAD,
  /** Converts an integer to a floating-point number. */
  FROM_INTEGER,
  /** Converts a floating-point number to an integer. */
  TO_INTEGER,
  /** Floating-point arithmetic that has no one right result. */
  INEXACT,
  /** Is its {@linkplain GenericOpcode#base base} in the default floating-point environment. */
  STRICT,
  /** Gives its operand back, if that is defined. */
  KEEPS_VALUE,
  /** Is among the conversions that fit an argument or a result to its registers. */
  ADAPTS_TYPE,
  /** Puts a vector together or takes it apart. */
  MOVES_LANES,
  /** Is a way to choose between two values. */
  CHOOSES,
  /** No backend turns it into a call, so it may stand among the copies around one. */
  NEVER_A_CALL;

  int mask() {
    return 1 << ordinal();
  }
}
