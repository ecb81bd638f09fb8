package dev.miracle.oracle.cases;

import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Finds the case files that a path on the command line stands for. */
public final class CaseFinder {
  private CaseFinder() {}

  public static boolean isIr(Path file) {
    return hasSuffix(file, ".ll");
  }

  /**
   * Hands {@code found} a file itself, or the {@code .mir} files in and below a folder, by name. A
   * folder that cannot be listed goes to {@code unreadable}, and hides no other.
   */
  public static void visit(
      Path path,
      boolean withIr,
      Consumer<Path> found,
      BiConsumer<Path, InputException> unreadable) {
    if (!Files.isDirectory(path)) {
      found.accept(path);
      return;
    }
    SortedSet<Path> files = new TreeSet<>();
    SimpleFileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (hasSuffix(file, ".mir") || (withIr && isIr(file))) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException error) {
            unreadable.accept(file, IoErrors.unreadable(file, error));
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
    } catch (IOException e) {
      unreadable.accept(path, IoErrors.unreadable(path, e));
    }
    files.forEach(found);
  }

  private static boolean hasSuffix(Path file, String suffix) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(suffix);
  }
}
