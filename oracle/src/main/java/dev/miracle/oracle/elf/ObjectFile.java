package dev.miracle.oracle.elf;

import dev.miracle.oracle.elf.ElfFile.Relocation;
import dev.miracle.oracle.elf.ElfFile.Section;
import dev.miracle.oracle.elf.ElfFile.Symbol;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.mir.UnsupportedException;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Cuts a relocatable object into functions, each followed by the constants that it reads. */
public final class ObjectFile {
  public static final String SELF = MachineCode.SELF;

  /** Code is loaded at multiples of this, so constants may rely on it. */
  public static final int ALIGNMENT = 16;

  private static final int FIRST_RESERVED_SECTION = 0xff00;

  private record Slice(int section, long start, long size) {}

  private final ElfFile elf;
  private final Map<String, Symbol> functions = new HashMap<>();
  private final Map<Integer, NavigableMap<Long, Relocation>> relocations = new HashMap<>();

  public ObjectFile(ElfFile elf) {
    this.elf = elf;
    for (Symbol symbol : elf.symbols()) {
      if (symbol.isGlobalFunction()) {
        functions.put(symbol.name(), symbol);
      }
    }
  }

  /**
   * The code of one global function.
   *
   * @throws UnsupportedException if there is none, or it needs more than constants and routines
   */
  public MachineCode function(String name) {
    Symbol function = functions.get(name);
    if (function == null) {
      throw new UnsupportedException("the object has no code for the function");
    }
    ByteArrayOutputStream image = new ByteArrayOutputStream();
    image.writeBytes(elf.content(function.section(), function.value(), function.size()));
    Map<Slice, Integer> placed = new HashMap<>();
    List<MachineCode.Relocation> open = new ArrayList<>();
    for (Relocation relocation : within(function).values()) {
      int offset = (int) (relocation.offset() - function.value());
      Symbol symbol = relocation.symbol();
      if (isConstant(symbol)) {
        long target = symbol.value() + relocation.addend();
        Slice slice = sliceAround(symbol.section(), target);
        long moved = placed.computeIfAbsent(slice, added -> append(added, image)) - slice.start;
        open.add(new MachineCode.Relocation(offset, relocation.type(), SELF, target + moved));
      } else {
        open.add(
            new MachineCode.Relocation(
                offset, relocation.type(), symbol.name(), relocation.addend()));
      }
    }
    return new MachineCode(image.toByteArray(), open);
  }

  private Map<Long, Relocation> within(Symbol function) {
    return relocationsOf(function.section())
        .subMap(function.value(), function.value() + function.size());
  }

  private NavigableMap<Long, Relocation> relocationsOf(int section) {
    return relocations.computeIfAbsent(
        section,
        index -> {
          NavigableMap<Long, Relocation> byOffset = new TreeMap<>();
          elf.relocations(index).forEach(entry -> byOffset.put(entry.offset(), entry));
          return byOffset;
        });
  }

  private boolean isConstant(Symbol symbol) {
    int index = symbol.section();
    return index > 0
        && index < FIRST_RESERVED_SECTION
        && elf.section(index).isReadOnlyData()
        && relocationsOf(index).isEmpty();
  }

  /** A pool of equal-sized constants serves the whole batch, so only one entry is taken. */
  private Slice sliceAround(int index, long target) {
    Section section = elf.section(index);
    int entry = section.entrySize();
    return entry > 1
        ? new Slice(index, target - target % entry, entry)
        : new Slice(index, 0, section.size());
  }

  private int append(Slice slice, ByteArrayOutputStream image) {
    // At least one zero word, so that running off the end of the code faults.
    image.writeBytes(new byte[ALIGNMENT - image.size() % ALIGNMENT]);
    int start = image.size();
    image.writeBytes(elf.content(slice.section, slice.start, slice.size));
    return start;
  }
}
