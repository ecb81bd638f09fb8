package dev.miracle.oracle.coverage;

import dev.miracle.oracle.process.Preload;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What the runs of one compiler have reached for one architecture, and which function was the
 * first. An id is the number of a block, or that of a machine opcode after all blocks. For one
 * thread.
 */
public final class Coverage implements AutoCloseable {
  private final Path file;
  private final Target target;
  private final BlockLog log;
  private final BitSet reached = new BitSet();
  private final IdentityHashMap<Program, IntStream.Builder> firsts = new IdentityHashMap<>();
  private IntStream.Builder news = IntStream.builder();

  /** Takes a file from {@link CodeMap#writePlan} for itself, and deletes it in the end. */
  public Coverage(Path file, Target target) throws IOException {
    this.file = file;
    this.target = target;
    log = new BlockLog(file);
  }

  /** Each architecture numbers its opcodes anew. */
  public boolean covers(Target other) {
    return other.architecture().llvmName().equals(target.architecture().llvmName());
  }

  /** What the compiler has to load for its runs to count. */
  public Preload preload() {
    return new Preload(
        "block-coverage", Map.of("MIRACLE_BLOCK_LOG", file.toAbsolutePath().toString()));
  }

  /** Whether the compiler has loaded that, and it works. */
  public boolean isPlanted() {
    return log.isPlanted();
  }

  /** Takes what the run that has just ended has reached. It compiled these, named by index. */
  public void credit(List<Program> programs) {
    log.read(
        (function, id) -> {
          if (!reached.get(id)) {
            reached.set(id);
            news.add(id);
            int index = programs.size() == 1 ? 0 : function;
            if (index >= 0 && index < programs.size()) {
              firsts.computeIfAbsent(programs.get(index), unused -> IntStream.builder()).add(id);
            }
          }
        });
  }

  /** No later function is the first to reach these. */
  public void addReached(BitSet ids) {
    reached.or(ids);
  }

  public BitSet reached() {
    return (BitSet) reached.clone();
  }

  /** Whether {@link #takeFirsts} would give any. */
  public boolean hasFirsts(Program program) {
    return firsts.containsKey(program);
  }

  /** The ids that {@code program} was the first to reach. They are given once. */
  public int[] takeFirsts(Program program) {
    IntStream.Builder ids = firsts.remove(program);
    return ids == null ? new int[0] : ids.build().toArray();
  }

  /** The ids that have been reached since the last call. */
  public int[] takeNews() {
    int[] ids = news.build().toArray();
    news = IntStream.builder();
    return ids;
  }

  /** The target's own instructions by their ids, once a run has ended in good order. */
  public SortedMap<Integer, String> instructions(CodeMap map) {
    List<String> names = log.opcodeNames(map);
    SortedMap<Integer, String> own = new TreeMap<>();
    // The opcodes that all targets share come first, and end with the generic ones.
    for (int opcode = Math.max(0, names.indexOf("G_ADD")); opcode < names.size(); opcode++) {
      if (!names.get(opcode).startsWith("G_")) {
        own.put(log.blockCount() + opcode, names.get(opcode));
      }
    }
    return own;
  }

  /** Also ends the processes that write to the log. */
  @Override
  public void close() {
    Subprocess.endServers(preload());
    file.toFile().delete();
  }
}
