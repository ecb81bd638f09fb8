package dev.miracle.selector.emit;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;

/** A target's instructions for one function's frame. None of them changes the flags. */
public interface FrameForms {
  /** The bytes that {@link #save} pushes. They keep SP aligned. */
  long savedBytes();

  void save(Builder builder);

  /** Pops what {@link #save} pushed. */
  void restore(Builder builder);

  /** Sets {@code to} to {@code from + amount}; either may be SP. */
  void add(Builder builder, PhysicalRegister to, PhysicalRegister from, long amount);

  /**
   * Sets {@code to}, which may be SP, to a multiple of {@code alignment}, and may spoil {@code
   * from}.
   */
  void roundDown(Builder builder, PhysicalRegister to, PhysicalRegister from, long alignment);

  /** Whether this adds a constant to the stack object that it names, and does no more. */
  boolean isAddress(Instruction instruction);

  /** The constant of such an addition. */
  long displacement(Instruction address);

  /** Adds {@code bytes} to the offset that follows operand {@code base}, if the sum fits there. */
  boolean addOffset(Instruction access, int base, long bytes);

  /** Moves what a return reads out of the epilogue's way. */
  default void prepareReturn(Builder builder, Instruction exit) {}
}
