package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.Machine;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads a MIR file. A fault in one function leaves the others readable. */
public final class MirParser {
  private MirParser() {}

  /**
   * Reads every function for {@code machine}.
   *
   * @throws InputException if the file is too large, its IR module is broken, or it holds no
   *     function
   */
  public static MirFile parse(String fileName, String text, Machine machine) {
    List<Document> documents = Document.split(fileName, text);
    IrModule module = module(documents);
    ModuleReader reader = new ModuleReader(module, machine);
    List<MirFile.Entry> entries = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Document document : documents.subList(hasModule(documents) ? 1 : 0, documents.size())) {
      MirFile.Entry entry = FunctionReader.read(document, machine, reader);
      if (!names.add(entry.name()) && !(entry instanceof MirFile.Malformed)) {
        String cause = "redefinition of machine function '" + entry.name() + "'";
        InputException error = new InputException(fileName, entry.line(), 1, cause);
        entry = new MirFile.Malformed(entry.name(), entry.line(), error);
      }
      entries.add(entry);
    }
    if (entries.isEmpty()) {
      throw new InputException(fileName, 1, 1, "the file holds no machine function");
    }
    reader.link(entries);
    return new MirFile(module, List.copyOf(entries));
  }

  /**
   * Reads only the IR module, whose triple may decide the machine.
   *
   * @throws InputException if the file is too large or its IR module is broken
   */
  public static IrModule module(String fileName, String text) {
    return module(Document.split(fileName, text));
  }

  private static IrModule module(List<Document> documents) {
    if (!hasModule(documents)) {
      return new IrModule("");
    }
    Document first = documents.get(0);
    return new IrModule(first.scalar(first.compose()).getValue());
  }

  private static boolean hasModule(List<Document> documents) {
    return !documents.isEmpty() && documents.get(0).isBlockScalar();
  }
}
