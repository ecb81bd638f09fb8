package dev.miracle.fuzz.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** Writes files so that a kill or a full disk leaves the old content or the new, never a part. */
public final class Disk {
  private Disk() {}

  /** Also waits for the device, so that the file outlives a loss of power. */
  public static void write(Path file, String text) {
    replace(file, text.getBytes(UTF_8), /* durable= */ true);
  }

  /** For a file that a loss of power may take. */
  public static void writeQuickly(Path file, String text) {
    replace(file, text.getBytes(UTF_8), /* durable= */ false);
  }

  private static void replace(Path file, byte[] content, boolean durable) {
    Path partial = file.resolveSibling("." + file.getFileName() + ".partial");
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      Files.write(partial, content);
      if (durable) {
        try (FileChannel channel = FileChannel.open(partial, WRITE)) {
          channel.force(false);
        }
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // "No space left on device" comes without the file's name.
      throw new UncheckedIOException(
          e instanceof FileSystemException
              ? e
              : new FileSystemException(file.toString(), null, e.getMessage()));
    }
  }

  public static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Copies a file or a tree. What is missing, or vanishes meanwhile, is left out. */
  public static void copy(Path from, Path to) {
    if (Files.isDirectory(from)) {
      list(from).forEach(entry -> copy(entry, to.resolve(entry.getFileName())));
      return;
    }
    try {
      replace(to, Files.readAllBytes(from), /* durable= */ false);
    } catch (NoSuchFileException gone) {
      // A campaign that is still running takes sorted failures out of its backlog.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A folder's entries by name, without hidden ones such as partial files. None if no folder. */
  public static List<Path> list(Path folder) {
    return entries(folder).stream()
        .filter(entry -> !entry.getFileName().toString().startsWith("."))
        .toList();
  }

  private static List<Path> entries(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Deletes a file or a tree, if it exists. Follows no link. */
  public static void delete(Path path) {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      entries(path).forEach(Disk::delete);
    }
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
