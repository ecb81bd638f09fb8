package dev.miracle.oracle.run.elf;

import dev.miracle.oracle.run.elf.ElfFile.Relocation;
import dev.miracle.oracle.run.elf.ElfFile.Section;
import dev.miracle.oracle.run.elf.ElfFile.Symbol;
import dev.miracle.oracle.run.elf.SectionJoiner.Piece;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.arch.RelocationType;
import dev.miracle.oracle.target.arch.Relocations;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.emit.MachineCode.Span;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Cuts functions out of a relocatable object, each with the callees and the data that it reaches.
 * Data with local symbols is taken by whole sections, so {@code -function-sections -data-sections}
 * keeps it small.
 */
public final class ObjectFile {
  private static final int FIRST_RESERVED_SECTION = 0xff00;
  private static final int SIZE_LIMIT = 64 << 20;

  private record Slice(int section, long start, long size) {
    /** No symbol's name holds a zero. */
    String name() {
      return "\0" + section + "+" + start;
    }
  }

  private final ElfFile elf;
  private final Relocations relocationTypes;
  private final int pointerBytes;

  /** The mapping symbol of the instruction set that the machine does not start in. */
  private final char otherSet;

  private final Map<String, Piece> gotEntries = new HashMap<>();
  private final Map<String, Symbol> functions = new HashMap<>();
  private final Map<Integer, SectionSymbols> indices = new HashMap<>();
  private final Map<Integer, NavigableMap<Long, Relocation>> relocations = new HashMap<>();
  private final Map<String, Slice> slices = new HashMap<>();

  public ObjectFile(ElfFile elf, Target target) {
    this.elf = elf;
    relocationTypes = target.architecture().relocations();
    pointerBytes = target.machine().pointerType().bytes();
    otherSet = target.architecture().encoding(false).addressBias() == 0 ? 't' : 'a';
    elf.symbols().stream().filter(ObjectFile::isDefined).forEach(this::add);
    for (int i = 0; i < elf.sectionNames().size(); i++) {
      index(i).privateOwner(i, elf.sectionNames().get(i), elf.section(i)).ifPresent(this::add);
    }
  }

  private void add(Symbol symbol) {
    index(symbol.section()).add(symbol);
    if (symbol.isFunction()) {
      functions.put(symbol.name(), symbol);
    }
  }

  /** The code of a function whose symbols have their own names. */
  public MachineCode function(String name) {
    return function(name, Optional::of);
  }

  /**
   * The code of one function.
   *
   * @param ownNames what its program calls a symbol of the object; empty for one of another program
   * @throws UnsupportedException if there is none, or it cannot be taken out of the object
   */
  public MachineCode function(String name, Function<String, Optional<String>> ownNames) {
    Symbol function = functions.getOrDefault(name, functions.get(SectionSymbols.PRIVATE + name));
    // An empty symbol, which GlobalISel leaves when it gives up, lies on the next function.
    if (function == null || function.size() == 0) {
      throw new UnsupportedException("the object has no code for the function");
    }
    Slice root = sliceOf(function);
    return SectionJoiner.join(
        root.name(),
        cut(root, ownNames),
        wanted -> {
          Slice slice = slices.get(wanted);
          return slice == null ? gotEntries.get(wanted) : cut(slice, ownNames);
        });
  }

  private static boolean isDefined(Symbol symbol) {
    return symbol.section() > 0 && symbol.section() < FIRST_RESERVED_SECTION;
  }

  private SectionSymbols index(int section) {
    return indices.computeIfAbsent(section, absent -> new SectionSymbols());
  }

  /** With the rest of a section of its own: Armv4T's pads for indirect calls lie past its size. */
  private Slice sliceOf(Symbol function) {
    int section = function.section();
    boolean isAlone = index(section).functions.size() == 1;
    return new Slice(
        section,
        function.start(),
        isAlone ? elf.section(section).size() - function.start() : function.size());
  }

  private Piece cut(Slice slice, Function<String, Optional<String>> ownNames) {
    Map<String, Long> labels = new HashMap<>();
    index(slice.section)
        .between(slice.start, slice.start + slice.size)
        .forEach(
            symbol ->
                ownNames
                    .apply(plainName(symbol))
                    .ifPresent(own -> labels.put(own, symbol.value() - slice.start)));
    return content(slice, ownNames).withLabels(labels);
  }

  private static String plainName(Symbol symbol) {
    String name = symbol.name();
    return name.startsWith(SectionSymbols.PRIVATE)
        ? name.substring(SectionSymbols.PRIVATE.length())
        : name;
  }

  private Piece content(Slice slice, Function<String, Optional<String>> ownNames) {
    Section section = elf.section(slice.section);
    if (slice.size < 0 || slice.size > SIZE_LIMIT) {
      throw new UnsupportedException("the code or its data exceed " + (SIZE_LIMIT >> 20) + " MiB");
    }
    if (index(slice.section).hasHiddenCalls()) {
      throw new UnsupportedException("calls within a section leave no relocation to follow");
    }
    byte[] bytes = elf.content(slice.section, slice.start, slice.size);
    List<MachineCode.Relocation> open = new ArrayList<>();
    for (Relocation relocation : relocationsIn(slice).values()) {
      Optional<String> own = ownNames.apply(plainName(relocation.symbol()));
      // Variables that LLVM has merged may hold addresses that only another program uses.
      if (own.isPresent() || section.isExecutable()) {
        open.add(
            throughGot(
                relocation,
                (int) (relocation.offset() - slice.start),
                own.orElse(relocation.symbol().name())));
      }
    }
    if (!section.isExecutable()) {
      return Piece.data(bytes, open, section.alignment(), section.isWritable());
    }

    int alignment = Math.max(MachineCode.LEAST_ALIGNMENT, section.alignment());
    return new Piece(
        new MachineCode(bytes, open, spansIn(slice, 'd'), alignment, MachineCode.Data.NONE)
            .withSwitched(spansIn(slice, otherSet)),
        false,
        0);
  }

  /** Each symbol that code reaches through the GOT gets an entry among its constants. */
  private MachineCode.Relocation throughGot(Relocation relocation, int offset, String ownName) {
    List<RelocationType.GotWord> words = relocationTypes.type(relocation.type()).gotEntry();
    if (words.isEmpty()) {
      return retarget(relocation, offset, ownName);
    }
    List<MachineCode.Relocation> contents = new ArrayList<>();
    for (RelocationType.GotWord word : words) {
      int at = pointerBytes * contents.size();
      contents.add(
          word.routine() == null
              ? retarget(new Relocation(at, word.type(), relocation.symbol(), 0), at, ownName)
              : new MachineCode.Relocation(at, word.type(), word.routine(), 0));
    }
    String name = "\0" + contents;
    gotEntries.put(
        name, Piece.data(new byte[pointerBytes * words.size()], contents, pointerBytes, false));
    return new MachineCode.Relocation(offset, relocation.type(), name, relocation.addend());
  }

  private MachineCode.Relocation retarget(Relocation relocation, int offset, String ownName) {
    Symbol symbol = relocation.symbol();
    if (!isDefined(symbol)) {
      return new MachineCode.Relocation(offset, relocation.type(), ownName, relocation.addend());
    }
    Slice slice =
        sliceAround(symbol, symbol.start() + (symbol.isSection() ? relocation.addend() : 0));
    slices.put(slice.name(), slice);
    long addend = symbol.value() + relocation.addend() - slice.start;
    return new MachineCode.Relocation(offset, relocation.type(), slice.name(), addend);
  }

  private Slice sliceAround(Symbol symbol, long target) {
    Section section = elf.section(symbol.section());
    if (section.isExecutable()) {
      Map.Entry<Long, Symbol> holder = index(symbol.section()).functions.floorEntry(target);
      if (holder == null || (symbol.isFunction() && symbol.size() == 0)) {
        throw new UnsupportedException("the object has no code for a callee");
      }
      return sliceOf(holder.getValue());
    }
    // A pool of equal-sized constants serves the whole batch, so only one entry is taken.
    int entry = section.entrySize();
    if (section.isPool() && entry > 0) {
      return new Slice(symbol.section(), target - target % entry, entry);
    }
    Map.Entry<Long, Long> variable = index(symbol.section()).variableAt(target, section.size());
    if (variable == null) {
      return new Slice(symbol.section(), 0, section.size());
    }
    return new Slice(symbol.section(), variable.getKey(), variable.getValue() - variable.getKey());
  }

  private Map<Long, Relocation> relocationsIn(Slice slice) {
    return relocations
        .computeIfAbsent(
            slice.section,
            section -> {
              NavigableMap<Long, Relocation> byOffset = new TreeMap<>();
              elf.relocations(section, relocationTypes)
                  .forEach(entry -> byOffset.put(entry.offset(), entry));
              return byOffset;
            })
        .subMap(slice.start, slice.start + slice.size);
  }

  /** What mapping symbols mark as {@code kind}. The last one before the slice still holds in it. */
  private List<Span> spansIn(Slice slice, char kind) {
    List<Span> spans = new ArrayList<>();
    long end = slice.start + slice.size;
    NavigableMap<Long, Character> all = index(slice.section).mappings;
    NavigableMap<Long, Character> marks =
        all.subMap(
            Objects.requireNonNullElse(all.floorKey(slice.start), slice.start), true, end, false);
    marks.forEach(
        (from, marked) -> {
          if (marked == kind) {
            long to = Objects.requireNonNullElse(marks.higherKey(from), end);
            spans.add(new Span((int) Math.max(0, from - slice.start), (int) (to - slice.start)));
          }
        });
    return spans;
  }
}
