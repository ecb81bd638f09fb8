package dev.miracle.oracle.coverage;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Keeps the {@link BlockTable}s of the latest builds in the user's cache folder. */
final class BlockCache {
  /** Whoever works on LLVM makes a new build every day. */
  private static final Duration KEPT_UNUSED = Duration.ofDays(7);

  private final Path folder;

  BlockCache(Path folder) {
    this.folder = folder;
  }

  static BlockCache ofUser() {
    String home = Objects.requireNonNullElse(System.getenv("HOME"), "/nonexistent");
    String stated = Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), "");
    return new BlockCache(Path.of(stated.isEmpty() ? home + "/.cache" : stated, "miracle/blocks"));
  }

  /** A wrong address would break the compiler, so a damaged table is made anew. */
  BlockTable tableOf(Executable file, long checksum) {
    Path place = folder.resolve(HexFormat.of().toHexDigits(checksum) + "-" + BlockTable.VERSION);
    return read(place)
        .orElseGet(
            () -> {
              BlockTable table = BlockTable.of(file);
              write(place, table);
              return table;
            });
  }

  private static Optional<BlockTable> read(Path place) {
    try (FileChannel channel = FileChannel.open(place)) {
      ByteBuffer all = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
      place.toFile().setLastModified(System.currentTimeMillis());
      return Optional.of(all)
          .filter(bytes -> bytes.limit() > Long.BYTES)
          .map(bytes -> bytes.slice(Long.BYTES, bytes.limit() - Long.BYTES))
          .filter(table -> checksum(table.duplicate()) == all.getLong(0))
          .map(BlockTable::new);
    } catch (IOException missing) {
      return Optional.empty();
    }
  }

  private void write(Path place, BlockTable table) {
    try {
      Path partial = Files.createTempFile(Files.createDirectories(folder), "partial", "");
      try (FileChannel channel = FileChannel.open(partial, StandardOpenOption.WRITE)) {
        channel.write(
            new ByteBuffer[] {
              ByteBuffer.allocate(Long.BYTES).putLong(0, checksum(table.bytes())), table.bytes()
            });
      }
      Files.move(partial, place, StandardCopyOption.ATOMIC_MOVE);
      long oldest = System.currentTimeMillis() - KEPT_UNUSED.toMillis();
      try (Stream<Path> tables = Files.list(folder)) {
        tables.map(Path::toFile).filter(it -> it.lastModified() < oldest).forEach(File::delete);
      }
    } catch (IOException e) {
      // Without a cache, each process decodes for itself.
    }
  }

  private static long checksum(ByteBuffer bytes) {
    Checksum sum = new CRC32C();
    sum.update(bytes);
    return sum.getValue();
  }
}
