package dev.miracle.fuzz.files;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.miracle.oracle.program.IoErrors;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** A stored JSON object with a {@code format} field. */
public final class JsonFile {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          // A field may be added without a new format.
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .setDefaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL));

  private JsonFile() {}

  /** Throws {@link InputException} for a damaged file, or one newer than {@code format}. */
  public static <T> T read(Path file, Class<T> type, int format) {
    return read(file, type, format, tree -> {});
  }

  /** The same, with {@code complete} to fill in the fields that were added within the format. */
  public static <T> T read(Path file, Class<T> type, int format, Consumer<JsonNode> complete) {
    try {
      JsonNode tree = JSON.readTree(Files.readAllBytes(file));
      if (!tree.path("format").isIntegralNumber()) {
        throw new InputException(file.toString(), "has no format number; Miracle did not write it");
      }
      if (tree.path("format").asDouble() > format) {
        throw new InputException(file.toString(), tooNew(tree.path("format").asText(), format));
      }
      complete.accept(tree);
      return JSON.treeToValue(tree, type);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String cause = "is damaged: " + e.getOriginalMessage().lines().findFirst().orElse("");
      throw at == null || at.getLineNr() < 1
          ? new InputException(file.toString(), cause)
          : new InputException(file.toString(), at.getLineNr(), at.getColumnNr(), cause);
    } catch (IOException e) {
      throw IoErrors.unreadable(file, e);
    }
  }

  /** The refusal of a file from a later release. */
  public static String tooNew(String found, int known) {
    return "format %s is newer than this Miracle, which reads format %d; upgrade Miracle"
        .formatted(found, known);
  }

  public static void write(Path file, Object content) {
    try {
      Disk.write(file, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(content) + "\n");
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
