package dev.miracle.oracle.process;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * One of the libraries of {@code src/main/host}, in a file for as long as a program must load it.
 */
record PreloadedLibrary(Path file) implements AutoCloseable {
  private static final String PRELOAD = "LD_PRELOAD";

  static PreloadedLibrary extract(String name) throws IOException {
    try (InputStream library = PreloadedLibrary.class.getResourceAsStream(name + ".so")) {
      Path file = Files.createTempFile("miracle-" + name, ".so");
      Files.copy(Objects.requireNonNull(library), file, StandardCopyOption.REPLACE_EXISTING);
      return new PreloadedLibrary(file);
    }
  }

  /** {@code variables}, and this library before those that the user preloads. */
  Map<String, String> addedTo(Map<String, String> variables) {
    Map<String, String> all = new HashMap<>(variables);
    String others = variables.getOrDefault(PRELOAD, System.getenv(PRELOAD));
    all.put(PRELOAD, others == null ? file.toString() : file + ":" + others);
    return all;
  }

  @Override
  public void close() throws IOException {
    Files.delete(file);
  }
}
