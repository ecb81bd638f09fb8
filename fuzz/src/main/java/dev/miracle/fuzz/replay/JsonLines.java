package dev.miracle.fuzz.replay;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** Results as one JSON object a line. */
public final class JsonLines {
  // The streaming API, because data binding takes longer to start than a replay takes.
  private static final JsonFactory JSON = new JsonFactory();

  private JsonLines() {}

  public static String format(Result result) {
    StringWriter line = new StringWriter();
    try (JsonGenerator object = JSON.createGenerator(line)) {
      object.writeStartObject();
      object.writeStringField("file", result.file());
      object.writeStringField("function", result.function());
      if (!result.config().isEmpty()) {
        object.writeStringField("config", result.config());
      }
      object.writeStringField("verdict", result.verdict().kind().label());
      object.writeStringField("detail", result.verdict().detail());
      if (result.mark() == Result.Mark.KNOWN) {
        object.writeBooleanField("known", true);
      }
      if (!result.note().isEmpty()) {
        object.writeStringField("note", result.note());
      }
      object.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return line.toString();
  }
}
