package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.selector.mir.AliasClasses;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function and all that it reaches, made ready to run. Its functions have separate slots for
 * their virtual registers, and share those of the physical ones.
 *
 * @param routines the function to run, then its callees
 * @param globals the variables and pool constants
 * @param operations those of all reachable blocks in layout order, phis included
 * @param types the type of each slot; a scalar for a register that has no type
 * @param steps what one pass through every block counts as
 * @param allowsRewrites whether an operation has a flag of {@link Rewrites}
 * @param linked null unless the function was lowered from LLVM IR
 */
record PreparedProgram(
    Machine machine,
    List<PreparedFunction> routines,
    List<Global> globals,
    List<Operation> operations,
    List<Type> types,
    PhysicalSlots physical,
    long steps,
    boolean allowsRewrites,
    @Nullable LinkedModule linked,
    @Nullable AliasClasses aliasClasses) {
  int pointerWidth() {
    return machine.pointerType().bits();
  }

  /** AAPCS keeps the stack pointer aligned to two words. */
  int stackAlignment() {
    return 2 * machine.pointerType().bytes();
  }
}
