package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.PhysicalRegister;
import java.util.ArrayList;
import java.util.List;

/** The physical registers that a function names. Each has its own slot, even where they overlap. */
final class PhysicalSlots {
  /** A register with its slot, and how the function uses it. */
  static final class Entry {
    final PhysicalRegister register;
    final int slot;
    private boolean readsInput;
    private boolean readsAfterWrite;
    private int writtenInBlock = -1;

    private Entry(PhysicalRegister register, int slot) {
      this.register = register;
      this.slot = slot;
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final List<Entry> inputs = new ArrayList<>();
  private final int firstSlot;

  PhysicalSlots(int firstSlot) {
    this.firstSlot = firstSlot;
  }

  List<Entry> entries() {
    return entries;
  }

  /** The registers whose content on entry may be read, in the order of their first reads. */
  List<Entry> inputs() {
    return inputs;
  }

  Entry entry(PhysicalRegister register) {
    for (Entry entry : entries) {
      if (entry.register == register) {
        return entry;
      }
    }
    entries.add(new Entry(register, firstSlot + entries.size()));
    return entries.get(entries.size() - 1);
  }

  PhysicalRegister registerAt(int slot) {
    return entries.get(slot - firstSlot).register;
  }

  boolean holds(int slot) {
    return slot >= firstSlot && slot < firstSlot + entries.size();
  }

  /** Notes a read, in layout order. {@code runsFirst} says that no block can precede this one. */
  void noteRead(PhysicalRegister register, int block, boolean runsFirst) {
    Entry read = entry(register);
    if (read.writtenInBlock != block && !read.readsInput) {
      read.readsInput = true;
      inputs.add(read);
    }
    read.readsAfterWrite |= !runsFirst;
    for (Entry other : entries) {
      read.readsAfterWrite |= other.register.unit() == register.unit() && other.writtenInBlock >= 0;
    }
  }

  void noteWrite(PhysicalRegister register, int block) {
    entry(register).writtenInBlock = block;
  }

  /** Whether a write of {@code written} must also change the slot of {@code other}. */
  static boolean disturbs(PhysicalRegister written, Entry other) {
    PhysicalRegister register = other.register;
    return other.readsAfterWrite
        && register != written
        && register.unit() == written.unit()
        && register.offset() < written.offset() + written.bits()
        && written.offset() < register.offset() + register.bits();
  }

  /** Whether the function names a higher part of the unit apart, as with S0 and S1 on ARM. */
  boolean isSliced(int unit) {
    return entries.stream().anyMatch(e -> e.register.unit() == unit && e.register.offset() > 0);
  }
}
