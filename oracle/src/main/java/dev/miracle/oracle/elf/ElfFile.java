package dev.miracle.oracle.elf;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The sections, symbols and relocations of a little-endian 64-bit ELF file. */
public final class ElfFile {
  /** An entry of the symbol table. {@code section} is 0 where another file must define it. */
  public record Symbol(String name, int info, int section, long value, long size) {
    private static final int GLOBAL_FUNCTION = 0x12;

    public boolean isGlobalFunction() {
      return info == GLOBAL_FUNCTION;
    }
  }

  record Section(int type, int flags, int offset, int size, int link, int info, int entrySize) {
    private static final int PROGRAM_BITS = 1;
    private static final int WRITABLE_OR_EXECUTABLE = 0x5;

    boolean isReadOnlyData() {
      return type == PROGRAM_BITS && (flags & WRITABLE_OR_EXECUTABLE) == 0;
    }
  }

  record Relocation(long offset, int type, Symbol symbol, long addend) {}

  private static final byte[] IDENTITY = {0x7f, 'E', 'L', 'F', 2, 1};
  private static final int SYMBOL_TABLE = 2;
  private static final int RELOCATION_TABLE = 4;

  private final ByteBuffer bytes;
  private final List<Section> sections = new ArrayList<>();
  private final List<Symbol> symbols = new ArrayList<>();

  /** Reads {@code content}, which {@link #recognizes} must accept. */
  public ElfFile(byte[] content) {
    bytes = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
    int table = bytes.getInt(0x28);
    for (int i = 0; i < bytes.getChar(0x3c); i++) {
      sections.add(readSection(table + i * bytes.getChar(0x3a)));
    }
    sections.stream().filter(section -> section.type == SYMBOL_TABLE).forEach(this::readSymbols);
  }

  public static boolean recognizes(byte[] content) {
    return Arrays.equals(Arrays.copyOf(content, IDENTITY.length), IDENTITY);
  }

  public List<Symbol> symbols() {
    return symbols;
  }

  Section section(int index) {
    return sections.get(index);
  }

  byte[] content(int section, long from, long size) {
    int start = section(section).offset + (int) from;
    return Arrays.copyOfRange(bytes.array(), start, start + (int) size);
  }

  /** The places in a section that a linker must fill in. */
  List<Relocation> relocations(int section) {
    List<Relocation> found = new ArrayList<>();
    for (Section table : sections) {
      if (table.type == RELOCATION_TABLE && table.info == section) {
        for (int at = table.offset; at < table.offset + table.size; at += table.entrySize) {
          Symbol symbol = symbols.get(bytes.getInt(at + 12));
          found.add(
              new Relocation(
                  bytes.getLong(at), bytes.getInt(at + 8), symbol, bytes.getLong(at + 16)));
        }
      }
    }
    return found;
  }

  private Section readSection(int at) {
    return new Section(
        bytes.getInt(at + 4),
        bytes.getInt(at + 8),
        bytes.getInt(at + 0x18),
        bytes.getInt(at + 0x20),
        bytes.getInt(at + 0x28),
        bytes.getInt(at + 0x2c),
        bytes.getInt(at + 0x38));
  }

  private void readSymbols(Section table) {
    int names = section(table.link).offset;
    for (int at = table.offset; at < table.offset + table.size; at += table.entrySize) {
      symbols.add(
          new Symbol(
              string(names + bytes.getInt(at)),
              bytes.get(at + 4),
              bytes.getChar(at + 6),
              bytes.getLong(at + 8),
              bytes.getLong(at + 16)));
    }
  }

  private String string(int start) {
    int end = start;
    while (bytes.get(end) != 0) {
      end++;
    }
    return new String(bytes.array(), start, end - start, StandardCharsets.UTF_8);
  }
}
