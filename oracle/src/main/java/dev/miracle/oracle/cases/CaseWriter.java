package dev.miracle.oracle.cases;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.input.InputLine;
import dev.miracle.oracle.input.StatedInput;
import dev.miracle.oracle.judge.Case;
import dev.miracle.selector.mir.text.Dialect;
import dev.miracle.selector.mir.text.MirPrinter;
import java.util.List;

/** Writes the text that {@link CaseFile} reads. */
public final class CaseWriter {
  private CaseWriter() {}

  public static String write(Case written) {
    return write(written, List.of());
  }

  /** A file with one case, under {@code comments}, which may hold any text. */
  public static String write(Case written, List<String> comments) {
    return write(written, comments, Dialect.of(written.function()));
  }

  /** The same, as a file that the compiler reads without Miracle. */
  public static String write(Case written, List<String> comments, Backend reader) {
    Dialect dialect =
        reader instanceof LlcBackend llc ? llc.dialect(written.platform()) : Dialect.PLAIN;
    return write(written, comments, dialect);
  }

  private static String write(Case written, List<String> comments, Dialect dialect) {
    StringBuilder text = new StringBuilder();
    comments.stream().flatMap(String::lines).forEach(line -> text.append(comment(line)));
    text.append("# target: ").append(written.platform().id()).append('\n');
    for (StatedInput input : written.inputs()) {
      text.append(("# input: " + InputLine.print(input)).strip()).append('\n');
    }
    return text.append(MirPrinter.print(List.of(written.function()), dialect)).toString();
  }

  private static String comment(String line) {
    // YAML allows no control characters, even in a comment, and breaks lines at the separators.
    String plain = line.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ");
    return ("# " + plain).strip() + "\n";
  }
}
