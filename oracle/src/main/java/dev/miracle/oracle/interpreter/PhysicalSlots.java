package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The physical registers that a function names. Each has its own slot, even where they overlap. */
final class PhysicalSlots {
  /** A register with its slot, and how the function uses it. */
  static final class Entry {
    final PhysicalRegister register;
    final int slot;
    private boolean readsInput;
    private boolean readsAfterWrite;
    private @Nullable Block writtenInBlock;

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

  /** The caller and the prologue set the link register and the frame pointer; no input does. */
  static boolean isData(PhysicalRegister register) {
    return register.role() == PhysicalRegister.Role.VALUE
        && !register.name().equals("lr")
        && !register.name().equals("fp");
  }

  /** Notes a read, in layout order. {@code runsFirst} says that no block can precede this one. */
  void noteRead(PhysicalRegister register, Block block, boolean inRoot, boolean runsFirst) {
    Entry read = entry(register);
    if (inRoot && read.writtenInBlock != block && !read.readsInput) {
      read.readsInput = true;
      inputs.add(read);
    }
    read.readsAfterWrite |= !runsFirst;
    for (Entry other : entries) {
      read.readsAfterWrite |=
          other.register.unit() == register.unit() && other.writtenInBlock != null;
    }
  }

  void noteWrite(PhysicalRegister register, Block block) {
    entry(register).writtenInBlock = block;
  }

  /** Whether a write of {@code written} must also change the slot of {@code other}. */
  static boolean disturbs(PhysicalRegister written, Entry other) {
    return other.readsAfterWrite && other.register != written && written.overlaps(other.register);
  }

  /** Whether the function names a higher part of the unit apart, as with S0 and S1 on ARM. */
  boolean isSliced(int unit) {
    return entries.stream().anyMatch(e -> e.register.unit() == unit && e.register.offset() > 0);
  }

  /** Makes every bit undefined that is in none of the registers whose slots are {@code kept}. */
  void keepOnly(int[] kept, SlotValues frame) {
    for (Entry entry : entries) {
      if (!contains(kept, entry.slot)) {
        frame.setUndefined(entry.slot);
        for (int slot : kept) {
          if (registerAt(slot).overlaps(entry.register)) {
            share(slot, entry, frame);
          }
        }
      }
    }
  }

  private void share(int slot, Entry alias, SlotValues frame) {
    int offset = registerAt(slot).offset() - alias.register.offset();
    Value value = frame.getAsWritten(slot);
    frame.set(
        alias.slot,
        alias.register.bits() < value.width()
            ? value.cut(-offset, alias.register.bits())
            : frame.getAsWritten(alias.slot).insert(offset, value));
  }

  private static boolean contains(int[] slots, int slot) {
    for (int each : slots) {
      if (each == slot) {
        return true;
      }
    }
    return false;
  }
}
