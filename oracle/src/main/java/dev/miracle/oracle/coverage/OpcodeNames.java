package dev.miracle.oracle.coverage;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the names of a target's machine opcodes from the tables of LLVM's {@code MCInstrInfo}. */
final class OpcodeNames {
  /** The pointers to the offsets and to the text are followed by two more, and then the count. */
  private static final int TO_COUNT = 4;

  private static final int MOST_NAME_BYTES = 256;

  private OpcodeNames() {}

  /**
   * Takes the first {@code words} of such an object, in a process that had {@code file} at {@code
   * base}. Gives none unless they lead to a table that starts as every target's does.
   */
  static List<String> read(Executable file, long base, long[] words) {
    for (int i = 0; i + TO_COUNT < words.length; i++) {
      IntBuffer offsets = file.from(words[i] - base).asIntBuffer();
      ByteBuffer text = file.from(words[i + 1] - base);
      int count = (int) words[i + TO_COUNT];
      if (count > 0 && count <= offsets.limit() && name(text, offsets.get(0)).equals("PHI")) {
        return IntStream.range(0, count).mapToObj(at -> name(text, offsets.get(at))).toList();
      }
    }
    return List.of();
  }

  private static String name(ByteBuffer text, int offset) {
    StringBuilder name = new StringBuilder();
    int end = Math.min(text.limit(), offset + MOST_NAME_BYTES);
    for (int at = offset; at >= 0 && at < end && text.get(at) != 0; at++) {
      name.append((char) text.get(at));
    }
    return name.toString();
  }
}
