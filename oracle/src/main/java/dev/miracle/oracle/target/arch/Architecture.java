package dev.miracle.oracle.target.arch;

import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.selector.mir.Machine;
import java.util.function.Predicate;

/** An instruction set in one byte order: what all its targets share, whatever their processor. */
public interface Architecture {
  /** The vector instructions that every target of an architecture has. */
  enum VectorUnit {
    NONE,
    NEON,
    MVE
  }

  /** Its tables are built on the first call, so that an unused architecture costs nothing. */
  Machine machine();

  Abi abi();

  Relocations relocations();

  VectorUnit vectorUnit();

  /** Whether an LLVM triple names some version of this instruction set. */
  boolean isNamedBy(String triple);

  /** The name of the instruction set that llc wrote {@code assembly} in. Flags can change it. */
  String instructionSetOf(String assembly);

  /** False where llc takes {@code -fast-isel} but uses SelectionDAG. */
  boolean hasFastIsel();

  /** What LLVM calls its backend, and so the start of the names of its classes. */
  String llvmName();

  /** The machine's own instruction set, or with {@code switched} the other one that it has. */
  InstructionEncoding encoding(boolean switched);

  /** How QEMU runs code for a processor with these features. */
  GuestChoice guests(Predicate<String> has);
}
