package dev.miracle.oracle.target.abi;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;

/** What an architecture's procedure call standard adds to the {@link CallingConvention}. */
public interface Abi {
  /** Whether a caller is free to choose the register's value. */
  boolean canPass(PhysicalRegister register);

  /** Whether a function may leave a new value in the register. */
  boolean canReturn(PhysicalRegister register);

  /** The name of what a function must preserve in one 64-bit slot of the guest's register file. */
  String preservedName(int slot);

  /** Whether a vector of 64 or 128 bits travels as it is, in one register of that size. */
  boolean passesInOneRegister(Type vector);

  /** In bytes, at a call. */
  int stackAlignment();

  /**
   * A call of a symbol or of the address in a virtual register, as yet without arguments and
   * results.
   */
  Instruction newCall(Operand callee);

  /** What stands before a call that passes nothing on the stack. */
  Instruction newCallStart();

  /** What stands after it. */
  Instruction newCallEnd();
}
