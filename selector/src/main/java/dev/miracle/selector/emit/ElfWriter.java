package dev.miracle.selector.emit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** The container of a relocatable ELF file of either class and byte order. */
final class ElfWriter {
  /** The fields of a section's header that its place in the file does not decide. */
  record Section(
      String title, int type, int flags, int link, int info, long alignment, int entrySize) {}

  private static final byte[] MAGIC = {0x7F, 'E', 'L', 'F'};
  private static final int IDENTIFICATION_SIZE = 16;
  private static final short ET_REL = 1;
  private static final byte EV_CURRENT = 1;
  private static final int SHT_STRTAB = 3;

  private final ObjectFormat format;
  private final List<Section> sections = new ArrayList<>();
  private final List<byte[]> contents = new ArrayList<>();
  private final ByteArrayOutputStream strings = new ByteArrayOutputStream();
  private int stringsIndex;

  ElfWriter(ObjectFormat format) {
    this.format = format;
    add(new Section("", 0, 0, 0, 0, 0, 0), new byte[0]);
    strings.write(0);
  }

  int nextIndex() {
    return sections.size();
  }

  /** Returns the section's index. */
  int add(Section section, byte[] content) {
    sections.add(section);
    contents.add(content);
    return sections.size() - 1;
  }

  /** Adds the one table for the names of symbols and sections. It is filled last. */
  void addStrings() {
    stringsIndex = add(new Section(".strtab", SHT_STRTAB, 0, 0, 0, 1, 0), new byte[0]);
  }

  /** The offset of {@code text} in the string table. */
  int string(String text) {
    if (text.isEmpty()) {
      return 0;
    }
    int offset = strings.size();
    strings.writeBytes(text.getBytes(UTF_8));
    strings.write(0);
    return offset;
  }

  /** Writes fields that are as wide as an address. */
  void putWords(ByteBuffer into, long... words) {
    for (long word : words) {
      if (format.isElf64()) {
        into.putLong(word);
      } else {
        into.putInt((int) word);
      }
    }
  }

  byte[] toBytes() {
    int[] titles = sections.stream().mapToInt(section -> string(section.title())).toArray();
    contents.set(stringsIndex, strings.toByteArray());
    int headerSize = 40 + 3 * format.pointerBytes();
    int sectionHeaderSize = 16 + 6 * format.pointerBytes();
    int end = headerSize;
    int[] offsets = new int[sections.size()];
    for (int i = 1; i < offsets.length; i++) {
      offsets[i] = end;
      end = CodeLayout.alignUp(end + contents.get(i).length, format.pointerBytes());
    }
    ByteBuffer file = ByteBuffer.allocate(end + sections.size() * sectionHeaderSize);
    file.order(format.order());
    file.put(MAGIC).put((byte) (format.isElf64() ? 2 : 1));
    file.put((byte) (format.order() == ByteOrder.BIG_ENDIAN ? 2 : 1)).put(EV_CURRENT);
    file.position(IDENTIFICATION_SIZE).putShort(ET_REL).putShort((short) format.machine());
    // The zeros: no entry point and no program headers.
    putWords(file.putInt(EV_CURRENT), 0, 0, end);
    file.putInt(format.flags()).putShort((short) headerSize).putInt(0);
    file.putShort((short) sectionHeaderSize).putShort((short) sections.size());
    file.putShort((short) stringsIndex).position(end);
    for (int i = 0; i < offsets.length; i++) {
      Section section = sections.get(i);
      file.put(offsets[i], contents.get(i)).putInt(titles[i]).putInt(section.type());
      putWords(file, section.flags(), 0, offsets[i], contents.get(i).length);
      file.putInt(section.link()).putInt(section.info());
      putWords(file, section.alignment(), section.entrySize());
    }
    return file.array();
  }
}
