package dev.miracle.selector.mir;

import java.util.List;

/** The initial contents of a global or a pool constant, in the machine's byte order. Immutable. */
public final class Data {
  /** A pointer-sized place that holds an address. Its bytes are zero until it is linked. */
  public record Slot(int offset, Symbol target) {}

  private final byte[] bytes;
  private final long alignment;
  private final List<Slot> slots;

  /** Takes over {@code bytes}. The slots come in the order of their offsets. */
  public Data(byte[] bytes, long alignment, List<Slot> slots) {
    this.bytes = bytes;
    this.alignment = alignment;
    this.slots = List.copyOf(slots);
  }

  public int size() {
    return bytes.length;
  }

  public long alignment() {
    return alignment;
  }

  /** A copy of the bytes. */
  public byte[] bytes() {
    return bytes.clone();
  }

  public List<Slot> slots() {
    return slots;
  }

  Data withSlots(List<Slot> others) {
    return new Data(bytes, alignment, others);
  }
}
