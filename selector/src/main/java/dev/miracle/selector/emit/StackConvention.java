package dev.miracle.selector.emit;

import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.regalloc.RegisterFile;
import java.util.List;

/**
 * What a calling convention says of frames.
 *
 * @param calleeSaved the pieces of {@code file} that a function must hand back as it found them
 * @param alignment of the stack pointer at a call, in bytes
 * @param sizeBits no frame has more than two to this power of bytes
 * @param scratches registers that need no saving, best first; the first is never allocated
 */
public record StackConvention(
    RegisterFile file,
    long calleeSaved,
    int alignment,
    int sizeBits,
    PhysicalRegister stackPointer,
    PhysicalRegister framePointer,
    List<PhysicalRegister> scratches) {}
