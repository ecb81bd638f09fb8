package dev.miracle.oracle.inputs;

import dev.miracle.oracle.interpreter.GlobalInputs;
import dev.miracle.oracle.program.input.GlobalPatch;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.ArrayList;
import java.util.List;

/** An input under construction. Its registers never overlap, so that it can be stated in a line. */
final class InputDraft {
  private final List<PhysicalRegister> registers = new ArrayList<>();
  private final List<RegisterValue> values = new ArrayList<>();
  private final List<MemoryPatch> patches = new ArrayList<>();

  private final List<GlobalPatch> globals = new ArrayList<>(0);
  private final GlobalInputs globalInputs;

  InputDraft(List<PhysicalRegister> read, GlobalInputs globalInputs) {
    this.globalInputs = globalInputs;
    for (PhysicalRegister register : read) {
      if (indexOf(register) < 0) {
        registers.removeIf(narrower -> covers(register, narrower));
        registers.add(register);
      }
    }
    registers.forEach(register -> values.add(new RegisterValue(register, 0, 0)));
  }

  private static boolean covers(PhysicalRegister outer, PhysicalRegister inner) {
    return outer.unit() == inner.unit()
        && outer.offset() <= inner.offset()
        && inner.offset() + inner.bits() <= outer.offset() + outer.bits();
  }

  List<PhysicalRegister> registers() {
    return registers;
  }

  /** The position of the register that covers {@code register}, or -1. */
  int indexOf(PhysicalRegister register) {
    for (int i = 0; i < registers.size(); i++) {
      if (covers(registers.get(i), register)) {
        return i;
      }
    }
    return -1;
  }

  long low(int index) {
    return values.get(index).low();
  }

  /** Says whether anything changed. */
  boolean set(int index, long low, long high) {
    RegisterValue value = new RegisterValue(registers.get(index), low, high);
    RegisterValue old = values.set(index, value);
    return old.low() != value.low() || old.high() != value.high();
  }

  /**
   * Sets {@code size} bits of a register from {@code position} on to {@code value}, sign-extended.
   */
  boolean setField(PhysicalRegister register, int position, int size, long value) {
    int index = indexOf(register);
    if (index < 0 || position >= register.bits()) {
      return false;
    }
    int start = position + register.offset() - registers.get(index).offset();
    int end = start + Math.min(size, register.bits() - position);
    RegisterValue old = values.get(index);
    return set(
        index,
        splice(old.low(), start, end, value),
        splice(old.high(), start - Long.SIZE, end - Long.SIZE, value));
  }

  private static long splice(long word, int start, int end, long value) {
    if (start >= Long.SIZE || end <= 0) {
      return word;
    }
    long field = ValuePool.mask(end) & ~ValuePool.mask(Math.max(start, 0));
    return (word & ~field) | ((start < 0 ? value >> Math.min(63, -start) : value << start) & field);
  }

  /** Puts {@code value}, sign-extended, at {@code address}; says whether that lies in memory. */
  boolean store(long address, int length, long value) {
    long start = address - ScratchMemory.ADDRESS;
    if (!MemoryPatch.fits(start, length)) {
      return storeInGlobal(address, length, value);
    }
    patches.removeIf(old -> old.offset() >= start && old.offset() + old.length() <= start + length);
    for (int at = 0; at < length; at += Long.BYTES) {
      int count = Math.min(Long.BYTES, length - at);
      patches.add(new MemoryPatch((int) start + at, count, at == 0 ? value : value >> 63));
    }
    return true;
  }

  private boolean storeInGlobal(long address, int length, long value) {
    boolean stored = false;
    for (int at = 0; at < length; at += Long.BYTES) {
      GlobalPatch patch =
          globalInputs.patch(
              address + at, Math.min(Long.BYTES, length - at), at == 0 ? value : value >> 63);
      if (patch != null) {
        globals.removeIf(
            old ->
                old.name().equals(patch.name())
                    && old.offset() >= patch.offset()
                    && old.offset() + old.length() <= patch.offset() + patch.length());
        stored = globals.add(patch);
      }
    }
    return stored;
  }

  void clearMemory() {
    globals.clear();
    patches.clear();
  }

  Input toInput() {
    return new Input(values, patches, globals);
  }
}
