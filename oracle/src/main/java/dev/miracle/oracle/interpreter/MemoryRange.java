package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.program.input.ScratchMemory;
import org.jspecify.annotations.Nullable;

/** Bytes of an object that an operation may access. */
record MemoryRange(MemoryObject region, int offset, int length) {
  /**
   * Finds the {@code length} bytes at the address in {@code slot}, moved by {@code displacement}.
   * Where that access is not certainly defined, ends the run and returns null.
   */
  static @Nullable MemoryRange of(
      Operation operation,
      ProgramRunner run,
      int slot,
      long displacement,
      long length,
      long alignment) {
    SlotValues frame = run.frame;
    MemoryObject region = run.memory.scratch;
    long start = frame.bits[slot] - ScratchMemory.ADDRESS;
    if (frame.kind[slot] == SlotValues.ADDRESS) {
      region = frame.region(slot);
      start = frame.bits[slot];
    } else if (!frame.isPlainAndDefined(slot)) {
      run.fail(operation, frame.scalar(slot).fixed(), "the address is not defined");
      return null;
    }
    if (!region.contains(start + displacement, length)) {
      run.fail(operation, false, "the access lies outside its object");
      return null;
    }
    boolean misaligned = (start & (Math.min(alignment, region.alignment()) - 1)) != 0;
    boolean tolerated =
        run.toleratesMisalignment && alignment == length && !operation.access().isAtomic();
    if ((misaligned && !tolerated) || alignment > region.alignment()) {
      run.metMisalignment = true;
      run.fail(operation, !misaligned, "the address is below its stated alignment");
      return null;
    }
    region.touch((int) (start + displacement), (int) length);
    return new MemoryRange(region, (int) (start + displacement), (int) length);
  }

  /** Notes a read. Ends the run and returns false if it is invariant but the bytes were written. */
  boolean beginRead(Operation operation, ProgramRunner run, boolean invariant) {
    if (invariant && !run.stack.mayOverwrite(region)) {
      region.mark(offset, length, MemoryObject.INVARIANT);
    }
    return (!invariant || isFreeOf(MemoryObject.STORED, operation, run))
        && keepsAliasPromises(operation, run, false);
  }

  /** Ends the run and returns false if any of the bytes is constant, or was loaded as invariant. */
  boolean beginWrite(Operation operation, ProgramRunner run) {
    if (region.isConstant()) {
      run.fail(operation, false, "the function writes to a constant");
      return false;
    }
    return isFreeOf(MemoryObject.INVARIANT, operation, run)
        && keepsAliasPromises(operation, run, true);
  }

  private boolean keepsAliasPromises(Operation operation, ProgramRunner run, boolean isWrite) {
    if (run.aliases != null && !run.aliases.admits(operation, this, isWrite)) {
      run.fail(operation, false, "the access meets another that it is promised not to alias");
      return false;
    }
    return true;
  }

  private boolean isFreeOf(int mark, Operation operation, ProgramRunner run) {
    if (region.anyMarked(offset, length, mark)) {
      run.fail(operation, false, "the function writes what an invariant load reads");
      return false;
    }
    return true;
  }
}
