package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.linkage.Effects;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.List;

/** How one run of a function ends. */
public sealed interface Outcome {
  /**
   * The function returned, or made a call that does not return.
   *
   * @param registers the registers on the return that was reached, in its order
   * @param memory the words of {@link ScratchMemory} that were stored to, in address order; all
   *     others keep the input's content
   * @param alternatives where flags such as {@code contract} allow several results, each of them;
   *     {@code registers} and {@code memory} then define only the bits that all share
   */
  record Returned(
      List<Output> registers,
      List<WrittenWord> memory,
      Effects effects,
      List<Returned> alternatives)
      implements Outcome {
    public Returned(List<Output> registers, List<WrittenWord> memory) {
      this(registers, memory, Effects.NONE, List.of());
    }

    /** The results of which compiled code has to give one. */
    public List<Returned> allowed() {
      return alternatives.isEmpty() ? List.of(this) : alternatives;
    }

    /** Whether any bit of a result register or of a stored byte is defined, or a call is made. */
    public boolean hasDefinedOutput() {
      if (!alternatives.isEmpty()) {
        return alternatives.stream().allMatch(Returned::hasDefinedOutput);
      }
      for (Output output : registers) {
        if ((output.definedLow() | output.definedHigh()) != 0) {
          return true;
        }
      }
      for (WrittenWord word : memory) {
        if ((word.defined() & word.stored()) != 0) {
          return true;
        }
      }
      return effects.hasDefinedOutput();
    }

    /** Whether there is an output, and every bit of every output is defined. */
    public boolean isFullyDefined() {
      if (!alternatives.isEmpty()) {
        return alternatives.stream().allMatch(Returned::isFullyDefined);
      }
      for (Output output : registers) {
        if (!output.isFullyDefined()) {
          return false;
        }
      }
      for (WrittenWord word : memory) {
        if (word.defined() != -1) {
          return false;
        }
      }
      return effects.isFullyDefined()
          && (!registers.isEmpty() || !memory.isEmpty() || effects.hasDefinedOutput());
    }
  }

  /** The input has undefined behaviour, so compiled code may do anything. */
  record Undefined(String reason) implements Outcome {}

  /** What happens depends on bits that are fixed but unknown. Only a stated result can judge. */
  record Unknown(String reason) implements Outcome {}

  /** A result register, from its own bit 0. Bits that are not defined are zero in the value. */
  record Output(PhysicalRegister register, long low, long high, long definedLow, long definedHigh) {
    public RegisterValue value() {
      return new RegisterValue(register, low, high);
    }

    public boolean isFullyDefined() {
      return definedLow == RegisterValue.mask(register, 0)
          && definedHigh == RegisterValue.mask(register, 1);
    }

    /** Whether these low and high 64 bits agree with every defined bit. */
    public boolean admits(long actualLow, long actualHigh) {
      return (actualLow & definedLow) == low && (actualHigh & definedHigh) == high;
    }
  }

  /**
   * Eight bytes of {@link ScratchMemory} after the run, the first in the lowest bits.
   *
   * @param offset a multiple of 8
   * @param value all eight bytes, stored to or not; bits that are not defined are zero
   * @param stored all bits of the bytes that were stored to
   */
  record WrittenWord(int offset, long value, long defined, long stored) {
    public boolean admits(long actual) {
      return (actual & defined) == value;
    }
  }
}
