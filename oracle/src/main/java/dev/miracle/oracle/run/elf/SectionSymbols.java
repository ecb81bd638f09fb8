package dev.miracle.oracle.run.elf;

import dev.miracle.oracle.run.elf.ElfFile.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the symbols of an object say of one of its sections. */
final class SectionSymbols {
  /** Starts the name of a private symbol, which the symbol table mostly lacks. */
  static final String PRIVATE = ".L";

  private static final int LOCAL_FUNCTION = 2;

  final NavigableMap<Long, Symbol> functions = new TreeMap<>();
  final NavigableMap<Long, Character> mappings = new TreeMap<>();

  private final NavigableMap<Long, List<Symbol>> named = new TreeMap<>();

  private boolean hasLocalFunction;
  private boolean hasLocal;

  /** The end of each run of variables that overlap, by its start. */
  private @Nullable NavigableMap<Long, Long> variables;

  void add(Symbol symbol) {
    if (!symbol.isFunction() && symbol.mapping() != 0) {
      mappings.put(symbol.value(), symbol.mapping());
      return;
    }
    hasLocal |= !symbol.isGlobal();
    hasLocalFunction |= !symbol.isGlobal() && symbol.isFunction();
    // A function that llc gave up on is empty, and lies at the next one's address.
    if (symbol.isFunction() && symbol.size() > 0) {
      functions.put(symbol.start(), symbol);
    }
    if (!symbol.isSection()) {
      named.computeIfAbsent(symbol.start(), absent -> new ArrayList<>(1)).add(symbol);
    }
  }

  /** A private symbol that has a section to itself gives that its name, as in {@code .bss..Lg}. */
  Optional<Symbol> privateOwner(int index, String sectionName, ElfFile.Section section) {
    int at = sectionName.indexOf("." + PRIVATE);
    if (at < 0 || !functions.isEmpty()) {
      return Optional.empty();
    }
    boolean isCode = section.isExecutable();
    return Optional.of(
        new Symbol(
            sectionName.substring(at + 1),
            isCode ? LOCAL_FUNCTION : 0,
            0,
            index,
            mappings.getOrDefault(0L, 'd') == 't' ? 1 : 0,
            section.size()));
  }

  /** Whether calls within the section may have left no relocation. */
  boolean hasHiddenCalls() {
    return hasLocalFunction && functions.size() > 1;
  }

  Stream<Symbol> between(long start, long end) {
    return named.subMap(start, Math.max(end, start + 1)).values().stream().flatMap(List::stream);
  }

  /**
   * The start of the variable at {@code offset}, and that of the next. Null where code may reach
   * one variable from the address of another, which takes a local symbol.
   */
  Map.@Nullable Entry<Long, Long> variableAt(long offset, long sectionSize) {
    if (hasLocal) {
      return null;
    }
    if (variables == null) {
      NavigableMap<Long, Long> ends = new TreeMap<>();
      between(0, Long.MAX_VALUE)
          .forEach(
              symbol -> {
                Map.Entry<Long, Long> last = ends.lastEntry();
                long start =
                    last != null && symbol.start() < last.getValue()
                        ? last.getKey()
                        : symbol.start();
                ends.merge(start, symbol.start() + symbol.size(), Math::max);
              });
      variables = ends;
    }
    Long start = variables.floorKey(offset);
    return start == null
        ? null
        : Map.entry(start, Objects.requireNonNullElse(variables.higherKey(start), sectionSize));
  }
}
