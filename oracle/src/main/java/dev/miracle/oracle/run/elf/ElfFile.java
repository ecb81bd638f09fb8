package dev.miracle.oracle.run.elf;

import dev.miracle.oracle.target.arch.Relocations;
import dev.miracle.selector.mir.Machine;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The sections, symbols and relocations of an ELF file of either class and byte order. */
public final class ElfFile {
  /** An entry of the symbol table. {@code section} is 0 where another file must define it. */
  public record Symbol(String name, int info, int visibility, int section, long value, long size) {
    private static final int FUNCTION = 2;
    private static final int SECTION = 3;
    private static final Pattern MAPPING = Pattern.compile("\\$[adtx](\\..*)?");

    public boolean isGlobal() {
      return info >> 4 != 0;
    }

    public boolean isExported() {
      return isGlobal() && visibility == 0 && section != 0;
    }

    /** The {@code a}, {@code t}, {@code x} or {@code d} of a mapping symbol; else 0. */
    char mapping() {
      return MAPPING.matcher(name).matches() ? name.charAt(1) : 0;
    }

    boolean isFunction() {
      return (info & 0xf) == FUNCTION;
    }

    boolean isSection() {
      return (info & 0xf) == SECTION;
    }

    /** Without the bit that marks a Thumb function. */
    long start() {
      return isFunction() ? value & -2 : value;
    }
  }

  record Section(
      int type, int flags, int offset, int size, int link, int info, int alignment, int entrySize) {
    private static final int WRITABLE = 0x1;
    private static final int LOADED = 0x2;
    private static final int EXECUTABLE = 0x4;
    private static final int MERGEABLE = 0x10;
    private static final int STRINGS = 0x20;

    boolean isLoaded() {
      return (flags & LOADED) != 0;
    }

    boolean isWritable() {
      return (flags & WRITABLE) != 0;
    }

    boolean isExecutable() {
      return (flags & EXECUTABLE) != 0;
    }

    /** Whether it holds separate constants of {@code entrySize} bytes each. */
    boolean isPool() {
      return (flags & (MERGEABLE | STRINGS)) == MERGEABLE;
    }
  }

  record Relocation(long offset, int type, Symbol symbol, long addend) {}

  private static final byte[] MAGIC = {0x7f, 'E', 'L', 'F'};
  private static final int IDENTITY_SIZE = 16;
  private static final int SYMBOL_TABLE = 2;
  private static final int RELOCATIONS_WITH_ADDENDS = 4;
  private static final int NO_BITS = 8;
  private static final int RELOCATIONS = 9;

  private final ByteBuffer bytes;
  private final boolean isWide;

  private final List<Section> sections = new ArrayList<>();
  private final List<String> sectionNames = new ArrayList<>();
  private final List<Symbol> symbols = new ArrayList<>();
  private final Map<Integer, Section> relocationTables = new HashMap<>();

  /** Reads {@code content}, which {@link #recognizes} must accept. */
  public ElfFile(byte[] content) {
    isWide = content[4] == 2;
    bytes = ByteBuffer.wrap(content).order(byteOrder(content));

    bytes.position(isWide ? 0x28 : 0x20);
    int table = (int) nextWord();
    int entrySize = bytes.getChar(bytes.position() + 10);
    int count = bytes.getChar(bytes.position() + 12);
    int namesSection = bytes.getChar(bytes.position() + 14);
    for (int i = 0; i < count; i++) {
      sections.add(readSection(table + i * entrySize));
    }
    for (int i = 0; i < count; i++) {
      sectionNames.add(string(section(namesSection).offset + bytes.getInt(table + i * entrySize)));
    }
    for (Section section : sections) {
      if (section.type == SYMBOL_TABLE) {
        readSymbols(section);
      } else if (section.type == RELOCATIONS || section.type == RELOCATIONS_WITH_ADDENDS) {
        relocationTables.put(section.info, section);
      }
    }
  }

  public static boolean recognizes(byte[] content) {
    return content.length > IDENTITY_SIZE
        && Arrays.equals(Arrays.copyOf(content, MAGIC.length), MAGIC);
  }

  /** Whether {@code content} has the byte order and the pointer width of the machine. */
  public static boolean fits(byte[] content, Machine machine) {
    return (content[4] == 2) == (machine.pointerType().bits() == Long.SIZE)
        && (content[5] != 1) == machine.isBigEndian();
  }

  public static ByteOrder byteOrder(byte[] content) {
    return content[5] == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
  }

  int sectionCount() {
    return sections.size();
  }

  public List<Symbol> symbols() {
    return symbols;
  }

  public List<String> sectionNames() {
    return sectionNames;
  }

  Section section(int index) {
    return sections.get(index);
  }

  byte[] content(int index, long from, long size) {
    Section section = section(index);
    int start = section.offset + (int) from;
    return section.type == NO_BITS
        ? new byte[(int) size]
        : Arrays.copyOfRange(bytes.array(), start, start + (int) size);
  }

  /** The places in a section that a linker must fill in. */
  List<Relocation> relocations(int index, Relocations types) {
    List<Relocation> found = new ArrayList<>();
    Section table = relocationTables.get(index);
    for (int at = 0; table != null && at < table.size; at += table.entrySize) {
      bytes.position(table.offset + at);
      long offset = nextWord();
      long info = nextWord();
      int type = (int) (isWide ? info : info & 0xff);
      long addend =
          table.type == RELOCATIONS
              ? types.type(type).addendAt(bytes, section(index).offset + (int) offset)
              : nextWord();
      found.add(
          new Relocation(offset, type, symbols.get((int) (info >> (isWide ? 32 : 8))), addend));
    }
    return found;
  }

  private long nextWord() {
    return isWide ? bytes.getLong() : bytes.getInt();
  }

  private Section readSection(int at) {
    int type = bytes.position(at + Integer.BYTES).getInt();
    int flags = (int) nextWord();
    nextWord();
    return new Section(
        type,
        flags,
        (int) nextWord(),
        (int) nextWord(),
        bytes.getInt(),
        bytes.getInt(),
        (int) nextWord(),
        (int) nextWord());
  }

  private void readSymbols(Section table) {
    int names = section(table.link).offset;
    for (int at = table.offset; at < table.offset + table.size; at += table.entrySize) {
      int info = at + (isWide ? 4 : 12);
      bytes.position(at + (isWide ? 8 : 4));
      symbols.add(
          new Symbol(
              string(names + bytes.getInt(at)),
              bytes.get(info),
              bytes.get(info + 1),
              bytes.getChar(info + 2),
              nextWord(),
              nextWord()));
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
