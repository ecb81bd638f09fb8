package dev.miracle.fuzz.cause.known;

import java.nio.file.Path;

/** One entry of a {@code --known} file. {@code file} is the case, found from the list's folder. */
public record KnownBug(Path file, String versions, String link) {
  @Override
  public String toString() {
    return link.isEmpty() ? file.toString() : file + " (" + link + ")";
  }
}
