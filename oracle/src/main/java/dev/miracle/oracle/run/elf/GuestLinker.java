package dev.miracle.oracle.run.elf;

import dev.miracle.oracle.run.elf.ElfFile.Section;
import dev.miracle.oracle.run.elf.ElfFile.Symbol;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.arch.Architecture;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** Links a big-endian Arm guest from its objects, which lld cannot do before release 17. */
public final class GuestLinker {
  private static final int BASE = 0x6d30_0000;
  private static final int SIZE = 1 << 20;
  private static final int PAGE = 1 << 12;
  private static final int HEADER_SIZE = 52;
  private static final int SEGMENT_HEADER_SIZE = 32;
  private static final int UNWIND_INDEX = 0x7000_0001;
  private static final int EM_ARM = 40;
  private static final int EABI_5_BE8 = 0x0580_0000;
  private static final int READ_EXECUTE = 5;
  private static final int READ_WRITE = 6;

  private record Input(ElfFile file, int section) {}

  private final Architecture arm = Target.ARM_BE.architecture();
  private final ByteBuffer image = ByteBuffer.allocate(SIZE);
  private final Map<Input, Integer> offsets = new LinkedHashMap<>();
  private final Map<String, Symbol> globals = new HashMap<>();

  public GuestLinker(List<ElfFile> objects) {
    image.position(HEADER_SIZE + 2 * SEGMENT_HEADER_SIZE);
    objects.forEach(file -> place(file, false));
    int dataStart = align(PAGE);
    objects.forEach(file -> place(file, true));
    int end = image.position();
    for (ElfFile file : objects) {
      for (Symbol symbol : file.symbols()) {
        if (symbol.isGlobal() && symbol.section() != 0) {
          globals.put(
              symbol.name(),
              new Symbol(
                  symbol.name(),
                  symbol.info(),
                  symbol.visibility(),
                  symbol.section(),
                  address(file, symbol),
                  symbol.size()));
        }
      }
    }
    offsets.forEach(this::link);
    image.position(0).put(new byte[] {0x7f, 'E', 'L', 'F', 1, 2, 1}).position(16);
    image.putShort((short) 2).putShort((short) EM_ARM).putInt(1).putInt((int) global("_start"));
    image.putInt(HEADER_SIZE).putInt(0).putInt(EABI_5_BE8).putShort((short) HEADER_SIZE);
    image.putShort((short) SEGMENT_HEADER_SIZE).putShort((short) 2).position(HEADER_SIZE);
    putSegment(0, dataStart, READ_EXECUTE);
    putSegment(dataStart, end, READ_WRITE);
    image.limit(end);
  }

  public byte[] executable() {
    return Arrays.copyOf(image.array(), image.limit());
  }

  /** The global ones, at their final addresses. */
  public List<Symbol> symbols() {
    return List.copyOf(globals.values());
  }

  private void place(ElfFile file, boolean writable) {
    for (int index = 0; index < file.sectionCount(); index++) {
      Section section = file.section(index);
      if (section.isLoaded()
          && section.isWritable() == writable
          && section.type() != UNWIND_INDEX) {
        offsets.put(new Input(file, index), align(Math.max(Integer.BYTES, section.alignment())));
        image.put(file.content(index, 0, section.size()));
      }
    }
  }

  private int align(int alignment) {
    return image.position(image.position() + alignment - 1 & -alignment).position();
  }

  private long address(ElfFile file, Symbol symbol) {
    return symbol.section() == 0
        ? global(symbol.name())
        : BASE
            + Objects.requireNonNull(offsets.get(new Input(file, symbol.section())))
            + symbol.value();
  }

  private long global(String name) {
    return Objects.requireNonNull(globals.get(name), name).value();
  }

  private void link(Input input, int start) {
    for (ElfFile.Relocation open : input.file.relocations(input.section, arm.relocations())) {
      int at = start + (int) open.offset();
      long target = address(input.file, open.symbol()) + open.addend();
      arm.relocations().type(open.type()).apply(image, at, BASE + at, target);
    }
    NavigableMap<Integer, Character> marks = new TreeMap<>();
    for (Symbol symbol : input.file.symbols()) {
      if (symbol.section() == input.section && symbol.mapping() != 0) {
        marks.put(start + (int) symbol.value(), symbol.mapping());
      }
    }
    marks.put(start + input.file.section(input.section).size(), 'd');
    marks.forEach(
        (from, kind) -> {
          if (kind != 'd') {
            arm.encoding(kind == 't').makeLittleEndian(image, from, marks.higherKey(from));
          }
        });
  }

  private void putSegment(int from, int to, int access) {
    image.putInt(1).putInt(from).putInt(BASE + from).putInt(BASE + from);
    image.putInt(to - from).putInt(to - from).putInt(access).putInt(PAGE);
  }
}
