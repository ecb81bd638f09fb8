package dev.miracle.selector.mir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What MIR needs to know of an architecture: its names, and the registers of its calls. */
public interface Machine {
  /** The name that {@code --target} and {@code # target:} give. */
  String name();

  /** {@code p0}. */
  Type pointerType();

  /** Whether a value's most significant byte lies first in memory. */
  default boolean isBigEndian() {
    return false;
  }

  /** Whether vector instructions may take a single-precision denormal for zero. */
  boolean flushesVectorDenormals();

  /** One more than the highest {@link PhysicalRegister#unit}. */
  int unitCount();

  @Nullable PhysicalRegister register(String name);

  @Nullable RegisterClass registerClass(String name);

  @Nullable RegisterBank bank(String name);

  @Nullable SubRegisterIndex subRegisterIndex(String name);

  @Nullable TargetOpcode opcode(String name);

  /**
   * Whether LLVM has a register, class or subregister index of this name that the lookups above
   * leave out. A function that names one is unsupported, not malformed.
   */
  default boolean isUnmodelled(String name) {
    return false;
  }

  /** Stands for an opcode that {@link #opcode} lacks, and knows at least whether it branches. */
  default ForeignOpcode foreignOpcode(String name) {
    return new ForeignOpcode(name);
  }

  /** The registers of {@code bits} bits that carry integer arguments and results, in order. */
  List<PhysicalRegister> argumentRegisters(int bits);

  /** The same for floats and vectors; empty where no register has {@code bits} bits. */
  List<PhysicalRegister> floatArgumentRegisters(int bits);

  /** Whether a function may hand back a result in {@code register}. */
  boolean isResultRegister(PhysicalRegister register);

  /** A return whose implicit uses are {@code results}. */
  Instruction newReturn(List<PhysicalRegister> results);
}
