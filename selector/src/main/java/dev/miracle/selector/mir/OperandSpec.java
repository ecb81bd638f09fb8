package dev.miracle.selector.mir;

import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** What one explicit operand of a {@link TargetOpcode} admits. */
public sealed interface OperandSpec {
  /** The operand's name in the architecture manual, such as {@code Rd}. */
  String name();

  /**
   * A register.
   *
   * @param tiedTo the index of the operand that must get the same register, or {@link #UNTIED}; set
   *     on both sides
   * @param earlyClobber whether this def must differ from every use that is not tied to it
   * @param takesStackObject whether a {@link StackObject} may stand here until the frame is laid
   *     out
   * @param ownZero a zero register that this operand nominates whatever its class says
   */
  record RegisterSpec(
      String name,
      RegisterClass registerClass,
      boolean def,
      int tiedTo,
      boolean earlyClobber,
      boolean takesStackObject,
      @Nullable PhysicalRegister ownZero)
      implements OperandSpec {
    public static final int UNTIED = -1;

    /** The register that replaces a constant zero here. A tied use is written, so it has none. */
    public @Nullable PhysicalRegister zeroRegister() {
      if (def || tiedTo != UNTIED) {
        return null;
      }
      return ownZero == null ? registerClass.zeroRegister() : ownZero;
    }
  }

  /** A number, in the form that LLVM's MIR gives it; {@code range} says in words what is valid. */
  record ImmediateSpec(String name, String range, LongPredicate accepts) implements OperandSpec {}

  /** The destination of a branch. */
  record BlockSpec(String name) implements OperandSpec {}

  /** The destination of a call. */
  record SymbolSpec(String name) implements OperandSpec {}
}
