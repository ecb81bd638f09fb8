package dev.miracle.oracle.program;

import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** Words for I/O errors: the JDK gives the commonest ones no message but the file's name. */
public final class IoErrors {
  private static final Map<Class<?>, String> CAUSES =
      Map.of(
          NoSuchFileException.class, "no such file or folder",
          AccessDeniedException.class, "permission denied",
          FileAlreadyExistsException.class, "a file is in the way",
          NotDirectoryException.class, "not a folder",
          FileSystemLoopException.class, "a symbolic link leads back to a folder above it");

  private IoErrors() {}

  /** What went wrong, without the file's name. */
  public static String cause(IOException error) {
    String given = error instanceof FileSystemException f ? f.getReason() : error.getMessage();
    return CAUSES.getOrDefault(error.getClass(), Objects.toString(given, error.toString()));
  }

  public static InputException unreadable(Path file, IOException error) {
    return new InputException(file.toString(), "cannot be read: " + cause(error));
  }

  /** What went wrong, after the file's name where that is known. */
  public static String describe(IOException error) {
    return (error instanceof FileSystemException f ? f.getFile() + ": " : "") + cause(error);
  }
}
