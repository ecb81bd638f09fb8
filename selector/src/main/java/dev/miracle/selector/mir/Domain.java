package dev.miracle.selector.mir;

/** The kind of work that a generic opcode does, whatever types one instruction gives it. */
public enum Domain {
  /** Integers and pointers, with plain memory accesses and branches. */
  INTEGER,
  FLOAT,
  /** Has a meaning only on vectors. */
  VECTOR,
  /** Atomics, globals, intrinsics, the machine's state, and a target's own generic opcodes. */
  OTHER,
  /** Calls of a target's own intrinsics, which only LLVM IR can hold. No opcode is of it. */
  INTRINSIC
}
