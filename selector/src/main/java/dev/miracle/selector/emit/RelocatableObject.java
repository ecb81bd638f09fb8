package dev.miracle.selector.emit;

import dev.miracle.selector.emit.ElfWriter.Section;
import dev.miracle.selector.emit.MachineCode.Relocation;
import dev.miracle.selector.emit.MachineCode.Span;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.MachineFunction;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The sections, symbols and relocations of a relocatable object. */
public final class RelocatableObject {
  private static final int SHT_PROGBITS = 1;
  private static final int SHT_SYMTAB = 2;
  private static final int SHT_RELA = 4;
  private static final int SHT_REL = 9;
  private static final int SHT_ARM_ATTRIBUTES = 0x70000003;
  private static final int SHF_WRITE = 1;
  private static final int SHF_ALLOC = 2;
  private static final int SHF_EXECINSTR = 4;
  private static final int SHF_INFO_LINK = 0x40;
  private static final int LOCAL = 0;
  private static final int GLOBAL_UNTYPED = 0x10;
  private static final int GLOBAL_OBJECT = 0x11;
  private static final int GLOBAL_FUNCTION = 0x12;

  /** A section that a program loads. Its index is fixed, since these come first. */
  private static final class Contents {
    final int index;
    final String title;
    final int flags;
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    final List<Relocation> relocations = new ArrayList<>();
    long alignment = 1;

    Contents(int index, String title, int flags) {
      this.index = index;
      this.title = title;
      this.flags = flags;
    }

    /** Returns where {@code piece} starts. */
    int append(byte[] piece, long pieceAlignment) {
      int start = CodeLayout.alignUp(bytes.size(), pieceAlignment);
      bytes.writeBytes(new byte[start - bytes.size()]);
      bytes.writeBytes(piece);
      alignment = Math.max(alignment, pieceAlignment);
      return start;
    }
  }

  private record Entry(String name, int info, int section, long value, int size) {}

  private final ObjectFormat format;
  private final Contents text = new Contents(1, ".text", SHF_ALLOC | SHF_EXECINSTR);
  private final Contents constants = new Contents(2, ".rodata", SHF_ALLOC);
  private final Contents variables = new Contents(3, ".data", SHF_ALLOC | SHF_WRITE);
  private final List<Entry> locals = new ArrayList<>(List.of(new Entry("", LOCAL, 0, 0, 0)));
  private final Map<String, Entry> globals = new LinkedHashMap<>();
  private final Map<String, Integer> indices = new HashMap<>();

  private RelocatableObject(ObjectFormat format) {
    this.format = format;
  }

  /** One object with a global symbol for each function, and for each variable that they reach. */
  public static byte[] write(
      List<MachineFunction> functions,
      ObjectFormat format,
      Function<MachineFunction, MachineCode> encoder) {
    RelocatableObject object = new RelocatableObject(format);
    functions.forEach(function -> object.define(function, encoder.apply(function)));
    Globals.reachedFrom(functions).forEach(object::define);
    return object.toBytes();
  }

  private void define(MachineFunction function, MachineCode code) {
    int start = text.append(code.bytes(), CodeLayout.alignment(function));
    int address = start + (format.isThumb() ? 1 : 0);
    String name = function.name();
    globals.put(name, new Entry(name, GLOBAL_FUNCTION, text.index, address, code.bytes().length));
    locals.add(new Entry(format.codeMark(), LOCAL, text.index, start, 0));
    for (Span data : code.constants()) {
      locals.add(new Entry("$d", LOCAL, text.index, start + data.from(), 0));
    }
    relocate(text, start, code.relocations());
  }

  private void define(Global global) {
    Contents section = global.constant() ? constants : variables;
    ByteBuffer bytes = ByteBuffer.allocate(global.data().size()).order(format.order());
    List<Relocation> relocations = new ArrayList<>();
    CodeLayout.put(global.data(), bytes, format, relocations);
    int start = section.append(bytes.array(), global.data().alignment());
    String name = global.name();
    globals.put(name, new Entry(name, GLOBAL_OBJECT, section.index, start, bytes.capacity()));
    relocate(section, start, relocations);
  }

  private void relocate(Contents section, int start, List<Relocation> relocations) {
    for (Relocation relocation : relocations) {
      String symbol = relocation.symbol();
      long addend = relocation.addend();
      if (symbol.equals(MachineCode.SELF)) {
        // A label of its own, since a field may have no room for the addend.
        symbol = ".Ldata" + locals.size();
        indices.put(symbol, locals.size());
        locals.add(new Entry(symbol, LOCAL, section.index, start + addend, 0));
        addend = 0;
      } else {
        globals.putIfAbsent(symbol, new Entry(symbol, GLOBAL_UNTYPED, 0, 0, 0));
      }
      section.relocations.add(
          new Relocation(start + relocation.offset(), relocation.type(), symbol, addend));
    }
  }

  private byte[] toBytes() {
    ElfWriter file = new ElfWriter(format);
    List<Contents> loaded = List.of(text, constants, variables);
    for (Contents section : loaded) {
      file.add(
          new Section(section.title, SHT_PROGBITS, section.flags, 0, 0, section.alignment, 0),
          section.bytes.toByteArray());
    }
    int symbols = addSymbols(file);
    for (Contents section : loaded) {
      if (!section.relocations.isEmpty()) {
        addRelocations(file, section, symbols);
      }
    }
    if (format.attributes().length > 0) {
      file.add(
          new Section(".ARM.attributes", SHT_ARM_ATTRIBUTES, 0, 0, 0, 1, 0), format.attributes());
    }
    return file.toBytes();
  }

  private int addSymbols(ElfWriter file) {
    List<Entry> all = new ArrayList<>(locals);
    for (Entry global : globals.values()) {
      indices.put(global.name(), all.size());
      all.add(global);
    }
    int entrySize = 8 + 2 * format.pointerBytes();
    ByteBuffer table = ByteBuffer.allocate(all.size() * entrySize);
    table.order(format.order());
    for (Entry entry : all) {
      table.putInt(file.string(entry.name()));
      if (!format.isElf64()) {
        table.putInt((int) entry.value()).putInt(entry.size());
      }
      table.put((byte) entry.info()).put((byte) 0).putShort((short) entry.section());
      if (format.isElf64()) {
        table.putLong(entry.value()).putLong(entry.size());
      }
    }
    // The strings follow at once.
    int strings = file.nextIndex() + 1;
    int index =
        file.add(
            new Section(
                ".symtab", SHT_SYMTAB, 0, strings, locals.size(), format.pointerBytes(), entrySize),
            table.array());
    file.addStrings();
    return index;
  }

  private void addRelocations(ElfWriter file, Contents section, int symbols) {
    boolean wide = format.isElf64();
    int entrySize = wide ? 3 * Long.BYTES : 2 * Integer.BYTES;
    ByteBuffer table = ByteBuffer.allocate(section.relocations.size() * entrySize);
    table.order(format.order());
    for (Relocation relocation : section.relocations) {
      long symbol = indices.getOrDefault(relocation.symbol(), 0);
      file.putWords(table, relocation.offset(), symbol << (wide ? 32 : 8) | relocation.type());
      if (wide) {
        table.putLong(relocation.addend());
      }
    }
    file.add(
        new Section(
            (wide ? ".rela" : ".rel") + section.title,
            wide ? SHT_RELA : SHT_REL,
            SHF_INFO_LINK,
            symbols,
            section.index,
            format.pointerBytes(),
            entrySize),
        table.array());
  }
}
