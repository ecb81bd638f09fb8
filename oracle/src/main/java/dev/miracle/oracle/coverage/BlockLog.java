package dev.miracle.oracle.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The file through which {@code block-coverage.c} learns where the blocks are, and tells of those
 * that are hit. That has its layout.
 */
final class BlockLog {
  /** Takes the index of a function in its run, or -1, and what it was the first to reach. */
  interface Reader {
    void hit(int function, int id);
  }

  /** The starts of their mangled names, in the order of the library's own list. */
  private static final List<String> KNOWN_FUNCTIONS =
      List.of(
          "_ZN4llvm13FPPassManager13runOnFunctionE",
          "_ZN4llvm15MachineFunction18CreateMachineInstrE",
          "_ZN4llvm16MCObjectStreamer15emitInstructionE",
          "_ZN4llvm15TargetInstrInfoD2Ev",
          "_ZNK4llvm5Value7getNameEv");

  private static final int OPCODES = 1 << 16;
  private static final int PATH_BYTES = 4096;
  private static final int HIT_BYTES = 2 * Integer.BYTES;
  private static final int IMAGE_BYTES = PATH_BYTES + Long.BYTES * (2 + KNOWN_FUNCTIONS.size());

  // The offsets of the header's fields.
  private static final int BLOCK_COUNT = 4;
  private static final int HIT_COUNT = 8;
  private static final int IS_PLANTED = 12;
  private static final int INSTR_INFO = 16;
  private static final int INSTR_INFO_WORDS = 8;
  private static final int IMAGES = INSTR_INFO + INSTR_INFO_WORDS * Long.BYTES + OPCODES;

  private final ByteBuffer bytes;
  private final int hits;
  private int hitsRead;

  /** Takes a file that has the {@link #plan} of a build, and makes room for the hits in it. */
  BlockLog(Path file) throws IOException {
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      hits = (int) channel.size();
      int mostHits = hits / Integer.BYTES + OPCODES;
      bytes =
          channel
              .map(FileChannel.MapMode.READ_WRITE, 0, hits + (long) HIT_BYTES * mostHits)
              .order(ByteOrder.LITTLE_ENDIAN);
    }
  }

  static byte[] plan(CodeMap map) {
    int blocks = IMAGES + IMAGE_BYTES * map.images.size();
    ByteBuffer plan =
        ByteBuffer.allocate(blocks + Integer.BYTES * map.blockCount())
            .order(ByteOrder.LITTLE_ENDIAN);
    plan.putInt(map.images.size()).putInt(map.blockCount());
    for (int i = 0; i < map.images.size(); i++) {
      describe(map.images.get(i), plan.position(IMAGES + IMAGE_BYTES * i));
    }
    IntBuffer addresses = plan.position(blocks).asIntBuffer();
    map.images.forEach(image -> addresses.put(image.table().blocks()));
    return plan.array();
  }

  private static void describe(CodeMap.Image image, ByteBuffer plan) {
    plan.put(Arrays.copyOf(image.file().path.toString().getBytes(UTF_8), PATH_BYTES));
    plan.putLong(0).putInt(image.firstBlock()).putInt(image.table().blockCount());
    for (String name : KNOWN_FUNCTIONS) {
      // A suffix marks a part or a clone of the function.
      int address =
          image.file().symbols().entrySet().stream()
              .filter(symbol -> symbol.getKey().startsWith(name) && !symbol.getKey().contains("."))
              .map(Map.Entry::getValue)
              .findFirst()
              .orElse(0);
      int function = image.table().functionAt(address);
      plan.putInt(address).putInt(function < 0 ? 0 : image.table().movable(function));
    }
  }

  int blockCount() {
    return bytes.getInt(BLOCK_COUNT);
  }

  boolean isPlanted() {
    return bytes.getInt(IS_PLANTED) != 0;
  }

  /** Gives the hits since the last call. No run may be under way. */
  void read(Reader reader) {
    for (; hitsRead < bytes.getInt(HIT_COUNT); hitsRead++) {
      int at = hits + HIT_BYTES * hitsRead;
      reader.hit(bytes.getInt(at), bytes.getInt(at + Integer.BYTES));
    }
  }

  /** By opcode, once a run has ended in good order. None if the build does not show them. */
  List<String> opcodeNames(CodeMap map) {
    long[] words = new long[INSTR_INFO_WORDS];
    Arrays.setAll(words, i -> bytes.getLong(INSTR_INFO + Long.BYTES * i));
    for (int i = 0; i < map.images.size(); i++) {
      long base = bytes.getLong(IMAGES + IMAGE_BYTES * i + PATH_BYTES);
      List<String> names = OpcodeNames.read(map.images.get(i).file(), base, words);
      if (!names.isEmpty()) {
        return names;
      }
    }
    return List.of();
  }
}
