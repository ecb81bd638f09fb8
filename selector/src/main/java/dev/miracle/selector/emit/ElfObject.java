package dev.miracle.selector.emit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.selector.emit.MachineCode.Relocation;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A relocatable little-endian ELF64 file, with one text section and only global symbols. */
public final class ElfObject {
  private static final byte[] IDENTIFICATION = {0x7F, 'E', 'L', 'F', 2, 1, 1};
  private static final int IDENTIFICATION_SIZE = 16;
  private static final int HEADER_SIZE = 64;
  private static final int SECTION_HEADER_SIZE = 64;
  private static final int ENTRY_SIZE = 24;
  private static final int ALIGNMENT = 8;
  private static final short ET_REL = 1;
  private static final int EV_CURRENT = 1;
  private static final byte GLOBAL_FUNCTION = 0x12;
  private static final byte GLOBAL_UNTYPED = 0x10;

  /** The sections after the null one, in order, with the constant fields of their headers. */
  private enum Section {
    TEXT(".text", 1, 0x6, 0, 0, 0),
    STRINGS(".strtab", 3, 0, 0, 0, 0),
    SYMBOLS(".symtab", 2, 0, STRINGS.index(), 1, ENTRY_SIZE),
    RELOCATIONS(".rela.text", 4, 0x40, SYMBOLS.index(), TEXT.index(), ENTRY_SIZE);

    private final String title;
    private final int type;
    private final long flags;
    private final int link;
    private final int info;
    private final long entrySize;

    Section(String title, int type, long flags, int link, int info, long entrySize) {
      this.title = title;
      this.type = type;
      this.flags = flags;
      this.link = link;
      this.info = info;
      this.entrySize = entrySize;
    }

    short index() {
      return (short) (ordinal() + 1);
    }
  }

  private record Definition(int offset, int size) {}

  private final int machine;
  private final ByteArrayOutputStream text = new ByteArrayOutputStream();
  private final Map<String, Integer> symbolIndices = new LinkedHashMap<>();
  private final Map<String, Definition> definitions = new LinkedHashMap<>();
  private final List<Relocation> relocations = new ArrayList<>();

  /** An empty object; {@code machine} is the header's {@code e_machine}. */
  public ElfObject(int machine) {
    this.machine = machine;
  }

  public void define(String name, MachineCode code) {
    int start = text.size();
    symbolIndex(name);
    definitions.put(name, new Definition(start, code.bytes().length));
    for (Relocation local : code.relocations()) {
      symbolIndex(local.symbol());
      relocations.add(
          new Relocation(start + local.offset(), local.type(), local.symbol(), local.addend()));
    }
    text.writeBytes(code.bytes());
  }

  private int symbolIndex(String name) {
    int next = symbolIndices.size() + 1;
    return symbolIndices.computeIfAbsent(name, absent -> next);
  }

  public byte[] toBytes() {
    ByteArrayOutputStream strings = new ByteArrayOutputStream();
    addString(strings, "");
    Section[] sections = Section.values();
    int[] titles = new int[sections.length];
    for (Section section : sections) {
      titles[section.ordinal()] = addString(strings, section.title);
    }
    byte[] symbols = symbolTable(strings);
    byte[][] contents = {text.toByteArray(), strings.toByteArray(), symbols, relocationTable()};

    int headersAt = HEADER_SIZE;
    for (byte[] content : contents) {
      headersAt += padded(content.length);
    }
    byte[] bytes = new byte[headersAt + (sections.length + 1) * SECTION_HEADER_SIZE];
    ByteBuffer file = writer(bytes);
    putHeader(file, headersAt, sections.length + 1);
    int offset = HEADER_SIZE;
    for (Section section : sections) {
      byte[] content = contents[section.ordinal()];
      file.put(offset, content).position(headersAt + section.index() * SECTION_HEADER_SIZE);
      file.putInt(titles[section.ordinal()]).putInt(section.type).putLong(section.flags).putLong(0);
      file.putLong(offset).putLong(content.length).putInt(section.link).putInt(section.info);
      file.putLong(section == Section.TEXT ? Integer.BYTES : ALIGNMENT).putLong(section.entrySize);
      offset += padded(content.length);
    }
    return bytes;
  }

  private void putHeader(ByteBuffer file, int headersAt, int sectionCount) {
    file.put(IDENTIFICATION).position(IDENTIFICATION_SIZE);
    file.putShort(ET_REL).putShort((short) machine).putInt(EV_CURRENT);
    // The zeros: no entry point, no program headers and no flags.
    file.putLong(0).putLong(0).putLong(headersAt).putInt(0);
    file.putShort((short) HEADER_SIZE).putInt(0).putShort((short) SECTION_HEADER_SIZE);
    file.putShort((short) sectionCount).putShort(Section.STRINGS.index());
  }

  private byte[] symbolTable(ByteArrayOutputStream strings) {
    byte[] bytes = new byte[(symbolIndices.size() + 1) * ENTRY_SIZE];
    ByteBuffer table = writer(bytes).position(ENTRY_SIZE);
    for (String name : symbolIndices.keySet()) {
      Definition definition = definitions.get(name);
      table.putInt(addString(strings, name));
      if (definition == null) {
        table.put(GLOBAL_UNTYPED).put((byte) 0).putShort((short) 0).putLong(0).putLong(0);
      } else {
        table.put(GLOBAL_FUNCTION).put((byte) 0).putShort(Section.TEXT.index());
        table.putLong(definition.offset()).putLong(definition.size());
      }
    }
    return bytes;
  }

  private byte[] relocationTable() {
    byte[] bytes = new byte[relocations.size() * ENTRY_SIZE];
    ByteBuffer table = writer(bytes);
    for (Relocation relocation : relocations) {
      table.putLong(relocation.offset()).putInt(relocation.type());
      table.putInt(symbolIndex(relocation.symbol())).putLong(relocation.addend());
    }
    return bytes;
  }

  private static int addString(ByteArrayOutputStream strings, String string) {
    int offset = strings.size();
    strings.writeBytes(string.getBytes(UTF_8));
    strings.write(0);
    return offset;
  }

  private static int padded(int size) {
    return size + ALIGNMENT - 1 & -ALIGNMENT;
  }

  private static ByteBuffer writer(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
