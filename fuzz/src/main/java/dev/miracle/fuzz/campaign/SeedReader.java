package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.generate.SeedFunctions;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.generate.ir.IrSeeds;
import dev.miracle.fuzz.generate.ir.IrText;
import dev.miracle.fuzz.search.Sources;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.oracle.program.CaseEntry;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.CaseFinder;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.UnsupportedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a campaign's seeds once, and notes for each file what is used and why the rest is not. */
final class SeedReader {
  private final CampaignOptions options;
  private final List<String> mirFiles = new ArrayList<>();
  private final List<IrSeeds.SeedFile> irFiles = new ArrayList<>();
  private final Map<String, Summary.SeedEntry> entries = new LinkedHashMap<>();

  /** Throws {@link InputException} if a path of MIR yields nothing, or no path yields anything. */
  SeedReader(CampaignOptions options) {
    this.options = options;
    options.sources().seeds().forEach(this::read);

    if (!entries.isEmpty()
        && mirFiles.isEmpty()
        && entries.values().stream().allMatch(entry -> entry.used() == 0)) {
      Summary.SeedEntry first = entries.values().iterator().next();
      throw new InputException(
          first.path(),
          "no seed can be used; here: " + String.join("; ", first.passedOver().keySet()));
    }
  }

  Sources sources() {
    return new Sources(
        options.sources().fresh(options.backend(), options.only()), mirFiles, irFiles);
  }

  List<Summary.SeedEntry> entries() {
    return List.copyOf(entries.values());
  }

  private void read(Path path) {
    List<Path> files = new ArrayList<>();
    CaseFinder.visit(path, true, files::add, (folder, error) -> {});
    boolean yields = false;
    for (Path file : files) {
      boolean isIr = CaseFinder.isCase(file) && !CaseFinder.isMir(file);
      try {
        if (!entries.containsKey(file.toString())) {
          entries.put(file.toString(), isIr ? readIr(file) : readMir(file));
        }
        yields = true;
      } catch (InputException e) {
        if (file.equals(path) && !(isIr && Files.exists(file))) {
          throw e;
        }
        entries.put(file.toString(), entry(file, 0, Map.of(reasonOf(e), 1L)));
        yields |= isIr;
      }
    }
    if (!yields) {
      throw new InputException(
          path.toString(), "holds no valid generic MIR, LLVM IR or C to use as a seed");
    }
  }

  private static String reasonOf(InputException error) {
    return String.valueOf(error.getMessage()).replaceFirst("^.*?:(\\d+)(:\\d+)?: ", "line $1: ");
  }

  private Summary.SeedEntry readMir(Path file) {
    int used = SeedFunctions.read(List.of(file), options.target()).functions().size();
    if (used > 0
        || options
            .sources()
            .fresh(options.backend(), options.only())
            .contains(SourceLanguage.MIR)) {
      mirFiles.add(file.toString());
    }
    return entry(
        file,
        used,
        used > 0
            ? Map.of()
            : Map.of("for another target, so it is only spliced into new functions", 1L));
  }

  private Summary.SeedEntry readIr(Path file) {
    List<IrText> functions = new ArrayList<>();
    Map<String, Long> passedOver = new TreeMap<>();
    for (CaseEntry entry : CaseFile.readWith(file, options.sources().reading()).entries()) {
      String obstacle = obstacle(entry);
      if (obstacle == null) {
        functions.add(IrText.of((IrProgram) ((CaseEntry.Ready) entry).asWritten().program()));
      } else {
        passedOver.merge(obstacle, 1L, Long::sum);
      }
    }
    if (!functions.isEmpty()) {
      irFiles.add(new IrSeeds.SeedFile(file.toString(), functions));
    } else if (passedOver.isEmpty()) {
      passedOver.put("defines no function", 1L);
    }
    return entry(file, functions.size(), passedOver);
  }

  private static @Nullable String obstacle(CaseEntry entry) {
    if (entry instanceof CaseEntry.Malformed malformed) {
      return reasonOf(malformed.error());
    } else if (entry instanceof CaseEntry.Unsupported unsupported) {
      return unsupported.reason();
    }
    IrProgram program = (IrProgram) ((CaseEntry.Ready) entry).asWritten().program();
    if (program.definition().instructions().count() > SeedFunctions.MOST_INSTRUCTIONS) {
      return "more than " + SeedFunctions.MOST_INSTRUCTIONS + " instructions";
    }
    try {
      program.function();
      return null;
    } catch (UnsupportedException e) {
      return e.getMessage();
    }
  }

  private static Summary.SeedEntry entry(Path file, int used, Map<String, Long> passedOver) {
    return new Summary.SeedEntry(file.toString(), used, passedOver, 0, Map.of());
  }
}
