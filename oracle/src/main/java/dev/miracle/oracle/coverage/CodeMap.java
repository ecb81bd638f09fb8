package dev.miracle.oracle.coverage;

import dev.miracle.oracle.process.InstalledTools;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.UnsupportedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The basic blocks of one build of a compiler, numbered through its program and its libraries. */
public final class CodeMap {
  /** One file, whose blocks have the numbers from {@code firstBlock} on. */
  record Image(Executable file, BlockTable table, int firstBlock) {}

  /** A function with the blocks from {@code first}, its entry, to before {@code end}. */
  public record CodeFunction(int first, int end) {}

  private static final Pattern LLVM_LIBRARY = Pattern.compile("(?m)^\\s*libLLVM\\S* => (.+) \\(0x");
  private static final Duration LOADER_LIMIT = Duration.ofSeconds(20);

  final List<Image> images = new ArrayList<>();
  private final String build;
  private int blockCount;

  CodeMap(List<Executable> files, BlockCache cache) {
    long joint = BlockTable.VERSION;
    for (Executable file : files) {
      long checksum = file.checksum();
      BlockTable table = cache.tableOf(file, checksum);
      if (table.blockCount() > 0) {
        images.add(new Image(file, table, blockCount));
      }
      blockCount += table.blockCount();
      joint = 31 * joint + checksum;
    }
    build = HexFormat.of().toHexDigits(joint);
  }

  /**
   * That of a program and the libraries of LLVM that it loads.
   *
   * @throws UnsupportedException with the reason, if its blocks cannot be found
   */
  public static CodeMap of(String program) {
    try {
      Path path = InstalledTools.find(program).orElseThrow(() -> new IOException("no such file"));
      List<Executable> files = new ArrayList<>(List.of(new Executable(path)));
      Matcher library =
          LLVM_LIBRARY.matcher(
              Subprocess.run(
                      List.of("env", "LD_TRACE_LOADED_OBJECTS=1", path.toString(), "--version"),
                      new byte[0],
                      LOADER_LIMIT)
                  .output());
      while (library.find()) {
        files.add(new Executable(Path.of(library.group(1))));
      }
      return new CodeMap(files, BlockCache.ofUser());
    } catch (IOException e) {
      throw new UnsupportedException("cannot read " + program + ": " + e.getMessage());
    }
  }

  /** Equal where the ids of a {@link Coverage} mean the same. */
  public String buildFor(Target target) {
    return build + "-" + target.architecture().llvmName();
  }

  public int blockCount() {
    return blockCount;
  }

  /** Writes what a {@link Coverage} starts from, in this process or another. */
  public void writePlan(Path file) throws IOException {
    Files.write(file, BlockLog.plan(this));
  }

  /** Its file and its address there, which {@code addr2line} takes. */
  public String placeOf(CodeFunction function) {
    Image image =
        images.stream()
            .filter(it -> it.firstBlock <= function.first)
            .reduce((earlier, later) -> later)
            .orElseThrow();
    return image.file.path.getFileName()
        + "+0x"
        + Integer.toHexString(image.table.blocks().get(function.first - image.firstBlock));
  }

  /** The functions whose code {@code baseline} has nowhere. */
  public List<CodeFunction> changedSince(CodeMap baseline) {
    long[] old =
        baseline.images.stream()
            .map(Image::table)
            .flatMapToLong(it -> IntStream.range(0, it.functionCount()).mapToLong(it::hash))
            .sorted()
            .toArray();
    return images.stream()
        .flatMap(
            image ->
                IntStream.range(0, image.table.functionCount())
                    .filter(i -> Arrays.binarySearch(old, image.table.hash(i)) < 0)
                    .mapToObj(i -> function(image, i)))
        .toList();
  }

  /** The functions that the build has symbols for. */
  public Map<CodeFunction, SymbolName> names() {
    Map<CodeFunction, SymbolName> names = new HashMap<>();
    for (Image image : images) {
      image
          .file
          .symbols()
          .forEach(
              (symbol, address) -> {
                int index = image.table.functionAt(address);
                if (index >= 0) {
                  names.putIfAbsent(function(image, index), new SymbolName(symbol));
                }
              });
    }
    return names;
  }

  private static CodeFunction function(Image image, int index) {
    return new CodeFunction(
        image.firstBlock + image.table.firstBlock(index),
        image.firstBlock + image.table.firstBlock(index + 1));
  }
}
