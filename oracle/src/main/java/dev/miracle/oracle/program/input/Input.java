package dev.miracle.oracle.program.input;

import dev.miracle.selector.mir.PhysicalRegister;
import java.util.List;

/**
 * The state in which a function starts. Whatever it leaves out holds fixed, non-zero filler. Where
 * entries overlap, the later one counts. A variable with an initializer holds that in place of
 * filler.
 */
public record Input(
    List<RegisterValue> registers, List<MemoryPatch> patches, List<GlobalPatch> globals) {
  /** Filler everywhere. */
  public static final Input EMPTY = new Input(List.of(), List.of());

  public Input {
    registers = List.copyOf(registers);
    patches = List.copyOf(patches);
    globals = List.copyOf(globals);
  }

  public Input(List<RegisterValue> registers, List<MemoryPatch> patches) {
    this(registers, patches, List.of());
  }

  public Input withGlobals(List<GlobalPatch> others) {
    return new Input(registers, patches, others);
  }

  /** What the low (0) or high (1) word of a unit holds where nothing is stated. No byte is zero. */
  public static long filler(int unit, int word) {
    return 0x9e37_79b9_7f4a_7c15L * (2 * unit + word + 1) | 0x8101_0101_8101_0101L;
  }

  /** The low (0) or high (1) 64 bits of a {@link PhysicalRegister#unit}, filler included. */
  public long unitWord(int unit, int word) {
    long content = filler(unit, word);
    for (int i = 0; i < registers.size(); i++) {
      RegisterValue stated = registers.get(i);
      PhysicalRegister register = stated.register();
      int own = word - register.offset() / Long.SIZE;
      if (register.unit() == unit && own >= 0) {
        content &= ~(RegisterValue.mask(register, own) << register.offset());
        content |= stated.word(own) << register.offset();
      }
    }
    return content;
  }

  /** What a read of {@code register} gives, filler included. */
  public RegisterValue valueOf(PhysicalRegister register) {
    long low = unitWord(register.unit(), register.offset() / Long.SIZE) >>> register.offset();
    return new RegisterValue(register, low, unitWord(register.unit(), 1));
  }

  /** The same, and at once if the entry at {@code likelyIndex} alone states the register. */
  public RegisterValue valueOf(PhysicalRegister register, int likelyIndex) {
    return isSole(register, likelyIndex) ? registers.get(likelyIndex) : valueOf(register);
  }

  private boolean isSole(PhysicalRegister register, int index) {
    if (index >= registers.size() || registers.get(index).register() != register) {
      return false;
    }
    for (int later = index + 1; later < registers.size(); later++) {
      if (registers.get(later).register().unit() == register.unit()) {
        return false;
      }
    }
    return true;
  }

  /** The first {@code size} bytes at the stack pointer, filler included. */
  public byte[] stack(int size) {
    byte[] stack = new byte[size];
    byte[] filler = ScratchMemory.filler();
    byte[] memory = memory();
    for (int i = 0; i < size; i++) {
      stack[i] =
          i < ScratchMemory.STACK_ARGUMENTS
              ? memory[ScratchMemory.SIZE - ScratchMemory.STACK_ARGUMENTS + i]
              : filler[i % ScratchMemory.SIZE];
    }
    for (MemoryPatch patch : patches) {
      int start = patch.offset() - ScratchMemory.STACK;
      for (int i = 0; patch.isOnStack() && i < Math.min(patch.length(), size - start); i++) {
        stack[start + i] = patch.byteAt(i);
      }
    }
    return stack;
  }

  /** A fresh copy of the whole of {@link ScratchMemory}, filler included. */
  public byte[] memory() {
    byte[] content = ScratchMemory.filler();
    for (MemoryPatch patch : patches) {
      if (!patch.isOnStack()) {
        patch.applyTo(content);
      }
    }
    return content;
  }
}
