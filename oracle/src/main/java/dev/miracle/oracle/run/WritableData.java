package dev.miracle.oracle.run;

import dev.miracle.oracle.program.input.GlobalPatch;
import dev.miracle.oracle.program.input.Input;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** The writable globals of a job before and after one call. Offsets count from their first byte. */
public final class WritableData {
  private final LoadedSymbols symbols;
  private final Map<Integer, Byte> stated = new HashMap<>();
  private final Map<Integer, Long> words;

  /** Takes the aligned words that differ from the job's, the first byte in the lowest bits. */
  WritableData(LoadedSymbols symbols, Input input, Map<Integer, Long> words) {
    this.symbols = symbols;
    this.words = words;
    for (GlobalPatch patch : ScriptWriter.storedPatches(input, symbols.module())) {
      for (int i = 0; i < patch.length(); i++) {
        stated.put(symbols.dataOffset(patch.name()) + patch.offset() + i, patch.byteAt(i));
      }
    }
  }

  public LoadedSymbols symbols() {
    return symbols;
  }

  public byte before(int offset) {
    return stated.getOrDefault(offset, symbols.initialByte(offset));
  }

  public byte after(int offset) {
    Long word = words.get(offset & -Long.BYTES);
    return word == null ? symbols.initialByte(offset) : (byte) (word >>> Byte.SIZE * offset);
  }

  /** In rising order. */
  public IntStream changedOffsets() {
    return IntStream.concat(
            words.keySet().stream().flatMapToInt(word -> IntStream.range(word, word + Long.BYTES)),
            stated.keySet().stream().mapToInt(Integer::intValue))
        .filter(offset -> before(offset) != after(offset))
        .sorted();
  }
}
