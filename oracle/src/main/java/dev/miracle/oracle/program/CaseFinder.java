package dev.miracle.oracle.program;

import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Finds the case files that a path on the command line stands for. */
public final class CaseFinder {
  private CaseFinder() {}

  /** Whether its name makes it MIR, LLVM IR or C. */
  public static boolean isCase(Path file) {
    return isMir(file) || isIr(file);
  }

  public static boolean isMir(Path file) {
    return hasSuffix(file.toString(), ".mir");
  }

  /** Whether its functions come as LLVM IR, as those of C do too. */
  public static boolean isIr(Path file) {
    return isIr(file.toString()) || isC(file);
  }

  static boolean isIr(String file) {
    return hasSuffix(file, ".ll");
  }

  /** With a capital letter it would be C++. */
  static boolean isC(Path file) {
    return file.toString().endsWith(".c");
  }

  /**
   * Hands {@code found} a file itself, or the {@code .mir} files in and below a folder, by name;
   * {@code withIr}, also the {@code .ll} and {@code .c} files. A folder that cannot be listed, or
   * has no such file, goes to {@code unreadable}, and hides no other.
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
    SortedMap<Path, IOException> errors = new TreeMap<>();
    SimpleFileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (withIr ? isCase(file) : isMir(file)) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException error) {
            errors.put(file, error);
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
    } catch (IOException e) {
      errors.put(path, e);
    }
    errors.forEach((file, error) -> unreadable.accept(file, IoErrors.unreadable(file, error)));
    if (files.isEmpty() && errors.isEmpty()) {
      String kinds = withIr ? ".mir, .ll or .c" : ".mir";
      unreadable.accept(
          path,
          new InputException(
              path.toString(),
              "there are no cases here: no " + kinds + " file is in or below this folder"));
    }
    files.forEach(found);
  }

  /** Whether {@link #visit} would find no file, and meet no other fault than that. */
  public static boolean isEmptyFolder(Path path) {
    List<Path> met = new ArrayList<>();
    visit(path, true, met::add, (folder, error) -> met.add(folder));
    return Files.isDirectory(path) && Files.isReadable(path) && met.equals(List.of(path));
  }

  private static boolean hasSuffix(String file, String suffix) {
    return file.toLowerCase(Locale.ROOT).endsWith(suffix);
  }
}
