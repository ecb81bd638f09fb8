package dev.miracle.selector.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** The text of a rules file, and the name under which errors cite it. */
public record RuleFile(String name, String text) {
  private static final int MAX_BYTES = 1 << 20;

  public static RuleFile read(Path path) {
    try (InputStream in = Files.newInputStream(path)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new InputException(path.toString(), "a rules file may have 1 MiB");
      }
      return new RuleFile(path.toString(), new String(bytes, UTF_8));
    } catch (NoSuchFileException e) {
      throw new InputException(path.toString(), "no such file");
    } catch (IOException e) {
      throw new InputException(path.toString(), "cannot be read: " + e.getMessage());
    }
  }

  /** A file that ships beside {@code owner}. */
  public static RuleFile resource(Class<?> owner, String name) {
    try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
      return new RuleFile(name, new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
