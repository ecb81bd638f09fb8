package dev.miracle.oracle.coverage;

import dev.miracle.selector.mir.UnsupportedException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import net.fornwall.jelf.ElfException;
import net.fornwall.jelf.ElfFile;
import net.fornwall.jelf.ElfSegment;
import net.fornwall.jelf.ElfSymbol;
import net.fornwall.jelf.ElfSymbolTableSection;
import org.jspecify.annotations.Nullable;

/** A program or a shared library for x86-64. Addresses are those that its file states. */
final class Executable {
  /** The bytes of one function. */
  record Range(int start, int end) {}

  private static final int X86_64 = 62;
  private static final int LOADED = 1;
  private static final int UNWIND_INDEX = 0x6474e550;

  /** Version 1, with offsets and counts of four bytes, as all linkers write it. */
  private static final int USUAL_INDEX_HEADER = 0x3b031b01;

  final Path path;
  private final MappedByteBuffer bytes;
  private final ElfFile elf;
  private final List<ElfSegment> segments;
  private final Map<Integer, String> names = new HashMap<>();
  private @Nullable Map<String, Integer> symbols;

  /** Throws {@link UnsupportedException} for any other kind of file. */
  Executable(Path file) throws IOException {
    path = file.toRealPath();
    try (FileChannel channel = FileChannel.open(path)) {
      // Debugging information can make a file larger than a buffer, but comes after the code.
      bytes =
          channel.map(
              FileChannel.MapMode.READ_ONLY, 0, Math.min(channel.size(), Integer.MAX_VALUE));
      elf = ElfFile.from(bytes.duplicate());
      segments = IntStream.range(0, elf.e_phnum).mapToObj(elf::getProgramHeader).toList();
    } catch (ElfException e) {
      throw new UnsupportedException(file + " is a script, or no ELF program");
    }
    bytes.order(ByteOrder.LITTLE_ENDIAN);
    if (elf.e_machine != X86_64) {
      throw new UnsupportedException(file + " is no program for x86-64");
    }
  }

  /** Changes with any byte that is loaded. */
  long checksum() {
    Checksum high = new CRC32C();
    Checksum low = new CRC32();
    loaded()
        .forEach(
            segment -> {
              high.update(bytes.slice((int) segment.p_offset, (int) segment.p_filesz));
              low.update(bytes.slice((int) segment.p_offset, (int) segment.p_filesz));
            });
    return high.getValue() << Integer.SIZE | low.getValue();
  }

  private Stream<ElfSegment> loaded() {
    return segments.stream().filter(segment -> segment.p_type == LOADED);
  }

  /** Whether code that is built for one fixed address could mean a part of this by the number. */
  boolean isFixedAddress(long number) {
    return elf.e_type == ElfFile.ET_EXEC
        && loaded().anyMatch(it -> number >= it.p_vaddr && number <= it.p_vaddr + it.p_memsz);
  }

  /** From {@code address} to the end of its segment; empty if the file has nothing there. */
  ByteBuffer from(long address) {
    for (ElfSegment segment : segments) {
      long offset = address - segment.p_vaddr;
      if (segment.p_type == LOADED && offset >= 0 && offset < segment.p_filesz) {
        return bytes
            .slice((int) (segment.p_offset + offset), (int) (segment.p_filesz - offset))
            .order(ByteOrder.LITTLE_ENDIAN);
      }
    }
    return ByteBuffer.allocate(0);
  }

  /** In the order of their addresses. Even a stripped file has them, for unwinding. */
  List<Range> functions() {
    long address =
        segments.stream()
            .filter(segment -> segment.p_type == UNWIND_INDEX)
            .map(segment -> segment.p_vaddr)
            .filter(start -> from(start).getInt() == USUAL_INDEX_HEADER)
            .findFirst()
            .orElseThrow(() -> new UnsupportedException(path + " has no index of its functions"));
    IntBuffer index = from(address).asIntBuffer();
    List<Range> functions = new ArrayList<>();
    for (int i = 0; i < index.get(2); i++) {
      int start = (int) address + index.get(3 + 2 * i);
      // The description has its length, its parent, the function's start and then its size.
      int size = from(address + index.get(4 + 2 * i)).getInt(3 * Integer.BYTES);
      functions.add(new Range(start, start + size));
    }
    return functions;
  }

  /**
   * The functions' mangled names with their addresses; only the exported ones if it is stripped.
   */
  Map<String, Integer> symbols() {
    if (symbols == null) {
      symbols = readSymbols();
    }
    return symbols;
  }

  /** The name of the function at {@code address}, without a linker's suffix; else nothing. */
  synchronized String nameAt(int address) {
    if (names.isEmpty()) {
      symbols()
          .forEach(
              (name, start) ->
                  names.merge(
                      start,
                      name.replaceFirst("\\..*", ""),
                      BinaryOperator.minBy(Comparator.naturalOrder())));
    }
    return names.getOrDefault(address, "");
  }

  private Map<String, Integer> readSymbols() {
    Map<String, Integer> found = new LinkedHashMap<>();
    ElfSymbolTableSection table = symbolTable();
    for (ElfSymbol symbol : table == null ? new ElfSymbol[0] : table.symbols) {
      String name = symbol.getType() == ElfSymbol.STT_FUNC ? symbol.getName() : null;
      if (name != null && symbol.st_shndx != 0) {
        found.put(name, (int) symbol.st_value);
      }
    }
    return found;
  }

  private @Nullable ElfSymbolTableSection symbolTable() {
    if (elf.e_shoff >= bytes.capacity()) {
      return null;
    }
    ElfSymbolTableSection all = elf.getSymbolTableSection();
    return all == null ? elf.getDynamicSymbolTableSection() : all;
  }
}
