package dev.miracle.oracle.cases;

import dev.miracle.oracle.input.InputLine;
import dev.miracle.oracle.input.StatedInput;
import dev.miracle.oracle.judge.Case;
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
    StringBuilder text = new StringBuilder();
    comments.stream().flatMap(String::lines).forEach(line -> text.append(comment(line)));
    text.append("# target: ").append(written.platform().id()).append('\n');
    for (StatedInput input : written.inputs()) {
      text.append(("# input: " + InputLine.print(input)).strip()).append('\n');
    }
    return text.append(MirPrinter.print(written.function())).toString();
  }

  private static String comment(String line) {
    // YAML allows no control characters, even in a comment, and breaks lines at the separators.
    String plain = line.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ");
    return ("# " + plain).strip() + "\n";
  }
}
