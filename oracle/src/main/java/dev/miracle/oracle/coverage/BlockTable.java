package dev.miracle.oracle.coverage;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;

/**
 * The functions and the basic blocks of one {@link Executable}, in the order of their addresses.
 */
final class BlockTable {
  /** Names the layout of {@link #bytes}, and the way in which blocks are found. */
  static final int VERSION = 2;

  /** Its first block, the hash of its code, and its movable bytes. */
  private static final int FUNCTION_WORDS = 3;

  private final ByteBuffer bytes;
  private final IntBuffer functions;
  private final IntBuffer blocks;

  /** Takes the {@link #bytes} of another. */
  BlockTable(ByteBuffer bytes) {
    this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
    IntBuffer words = bytes.asIntBuffer();
    int blockStart = 1 + FUNCTION_WORDS * words.get(0);
    functions = words.slice(1, blockStart - 1);
    blocks = words.slice(blockStart, words.limit() - blockStart);
  }

  /** Decodes all of the file's code, which takes seconds. */
  static BlockTable of(Executable file) {
    List<FunctionCode> functions =
        file.functions().parallelStream()
            .map(range -> FunctionCode.decode(file, range))
            .filter(code -> code.blocks().length > 0)
            .toList();
    int blocks = functions.stream().mapToInt(code -> code.blocks().length).sum();
    ByteBuffer bytes =
        ByteBuffer.allocate(Integer.BYTES * (1 + FUNCTION_WORDS * functions.size() + blocks))
            .order(ByteOrder.LITTLE_ENDIAN);
    IntBuffer words = bytes.asIntBuffer().put(functions.size());
    int first = 0;
    for (FunctionCode code : functions) {
      words.put(first).put(code.hash()).put(code.movable());
      first += code.blocks().length;
    }
    functions.forEach(code -> words.put(code.blocks()));
    return new BlockTable(bytes);
  }

  ByteBuffer bytes() {
    return bytes.duplicate();
  }

  /** Their addresses. */
  IntBuffer blocks() {
    return blocks.duplicate();
  }

  int blockCount() {
    return blocks.limit();
  }

  int functionCount() {
    return functions.limit() / FUNCTION_WORDS;
  }

  /** For {@link #functionCount}, the end of the last function. */
  int firstBlock(int function) {
    return function == functionCount() ? blockCount() : functions.get(FUNCTION_WORDS * function);
  }

  /** Equal for two functions with the same code. */
  long hash(int function) {
    long size = (long) firstBlock(function + 1) - firstBlock(function);
    return size << Integer.SIZE
        | Integer.toUnsignedLong(functions.get(FUNCTION_WORDS * function + 1));
  }

  /** As {@link FunctionCode#movable}. */
  int movable(int function) {
    return functions.get(FUNCTION_WORDS * function + 2);
  }

  /** The function that starts at {@code address}, or -1. */
  int functionAt(int address) {
    int low = 0;
    for (int high = functionCount(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (blocks.get(firstBlock(middle)) < address) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < functionCount() && blocks.get(firstBlock(low)) == address ? low : -1;
  }
}
