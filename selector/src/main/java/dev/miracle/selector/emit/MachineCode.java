package dev.miracle.selector.emit;

import java.util.List;

/** One function's position-independent code, entered at its first byte. */
public final class MachineCode {
  /** A place that the linker fills in; {@code type} is the target's ELF relocation number. */
  public record Relocation(int offset, int type, String symbol, long addend) {}

  private final byte[] bytes;
  private final List<Relocation> relocations;

  public MachineCode(byte[] bytes, List<Relocation> relocations) {
    this.bytes = bytes;
    this.relocations = relocations;
  }

  /** The code itself, not a copy. */
  public byte[] bytes() {
    return bytes;
  }

  public List<Relocation> relocations() {
    return relocations;
  }
}
