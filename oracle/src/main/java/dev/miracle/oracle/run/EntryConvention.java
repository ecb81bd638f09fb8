package dev.miracle.oracle.run;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.oracle.target.aarch64.ScalableRegisters;
import dev.miracle.selector.mir.PhysicalRegister;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * How the guest's call of a function differs from a plain one of C.
 *
 * @param stackBytes what the function finds at its stack pointer
 * @param ownBytes the first so many of those are its own, to write to
 * @param poppedBytes what it adds to the stack pointer
 * @param released the registers that it need not keep
 * @param alsoKept further ones that it has to
 * @param given what registers and words of the stack hold on every input
 */
public record EntryConvention(
    int stackBytes,
    int ownBytes,
    int poppedBytes,
    List<PhysicalRegister> released,
    List<PhysicalRegister> alsoKept,
    Input given) {
  /** What {@link #writeTo} writes. */
  static final int BYTES = 12 * Integer.BYTES;

  private static final int MASK_WORDS = 5;

  /** Where the canary of runner.c starts. */
  private static final long STACK_TOP = 0x7c00_0000L - 16;

  public static final EntryConvention PLAIN = withStack(0);

  public static EntryConvention withStack(int bytes) {
    return new EntryConvention(bytes, bytes, 0, List.of(), List.of(), Input.EMPTY);
  }

  /** The stack pointer of a function that finds so many bytes there, on AArch64. */
  public static long stackPointer(int stackBytes) {
    return STACK_TOP - stackBytes;
  }

  /** With {@code pointer} at the guest's shadow stack, before the call and after it. */
  public EntryConvention withShadowStack(PhysicalRegister pointer) {
    return new EntryConvention(
        stackBytes,
        ownBytes,
        poppedBytes,
        released,
        Stream.concat(alsoKept.stream(), Stream.of(pointer)).toList(),
        new Input(
            Stream.concat(
                    given.registers().stream(),
                    Stream.of(new RegisterValue(pointer, Linker.SHADOW_STACK, 0)))
                .toList(),
            given.patches()));
  }

  /** With every word of the stack stated, as the guest needs it. */
  Input complete(Input input) {
    if (stackBytes == 0
        && given.registers().isEmpty()
        && input.patches().stream().noneMatch(MemoryPatch::isOnStack)) {
      return input;
    }
    List<MemoryPatch> patches = new ArrayList<>(input.patches());
    patches.removeIf(MemoryPatch::isOnStack);
    patches.addAll(MemoryPatch.of(ScratchMemory.STACK, input.stack(stackBytes)));
    patches.addAll(given.patches());
    return new Input(
        Stream.concat(input.registers().stream(), given.registers().stream()).toList(),
        patches,
        input.globals());
  }

  /** As runner.c's {@code struct convention}. */
  void writeTo(ByteBuffer job) {
    job.putShort((short) ownBytes).putShort((short) poppedBytes);
    job.putShort((short) alsoKept.size())
        .putShort((short) (alsoKept.contains(ScalableRegisters.KEPT) ? 1 : 0));
    for (List<PhysicalRegister> registers : List.of(released, alsoKept)) {
      long[] mask = Arrays.copyOf(slots(registers).toLongArray(), MASK_WORDS);
      for (int i = 0; i < MASK_WORDS; i++) {
        job.putInt((int) (mask[i / 2] >>> (i % 2 * Integer.SIZE)));
      }
    }
  }

  /** Two for each unit, as in the guest's register file. */
  private static BitSet slots(List<PhysicalRegister> registers) {
    BitSet slots = new BitSet();
    for (PhysicalRegister register : registers) {
      int first = 2 * register.unit() + register.offset() / Long.SIZE;
      slots.set(first, first + (register.bits() + Long.SIZE - 1) / Long.SIZE);
    }
    return slots;
  }
}
