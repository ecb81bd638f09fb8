package dev.miracle.oracle.program;

import dev.miracle.oracle.program.input.InputLine;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.selector.mir.text.Dialect;
import dev.miracle.selector.mir.text.MirPrinter;
import java.util.List;

/** Writes the text that {@link CaseFile} reads. */
public final class CaseWriter {
  private static final String FUNCTION_START = "---\nname: ";

  private CaseWriter() {}

  /** What the name of its file must end in. */
  public static String suffix(Case written) {
    return written.program() instanceof IrProgram ? ".ll" : ".mir";
  }

  public static String write(Case written) {
    return write(written, List.of());
  }

  /** A file with one case, under {@code comments}, which may hold any text. */
  public static String write(Case written, List<String> comments) {
    return write(
        written,
        comments,
        written.program() instanceof MirProgram mir ? Dialect.of(mir.function()) : Dialect.PLAIN);
  }

  /** The same, with MIR in the dialect of a compiler that is to read it without Miracle. */
  public static String write(Case written, List<String> comments, Dialect dialect) {
    if (written.program() instanceof IrProgram program) {
      return IrCaseWriter.write(written, program, comments);
    }
    StringBuilder text = new StringBuilder();
    comments.stream().flatMap(String::lines).forEach(line -> text.append(comment(line)));
    text.append("# target: ").append(written.target().id()).append('\n');
    StringBuilder own = new StringBuilder();
    for (StatedInput input : written.inputs()) {
      own.append(("# input: " + InputLine.print(input)).strip()).append('\n');
    }
    if (written.neighbours().isEmpty()) {
      return text + own.toString() + MirPrinter.print(List.of(written.function()), dialect);
    }
    Neighbours others = NeighbourLines.renamed(written);
    String functions =
        MirPrinter.print(
            others.around(written.program()).stream().map(Program::function).toList(), dialect);
    int start = -1;
    for (int i = 0; i <= others.before().size(); i++) {
      start = functions.indexOf(FUNCTION_START, start + 1);
    }
    own.append(NeighbourLines.comment(others));
    return text + functions.substring(0, start) + own + functions.substring(start);
  }

  private static String comment(String line) {
    // YAML allows no control characters, even in a comment, and breaks lines at the separators.
    String plain = line.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ");
    return ("# " + plain).strip() + "\n";
  }
}
