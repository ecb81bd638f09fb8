package dev.miracle.fuzz.cli;

import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseEntry;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.selector.mir.UnsupportedException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that works on each valid function of one file, and reports the others. */
abstract class FunctionCommand extends Subcommand {
  /** What a file held besides the functions that the work succeeded on. */
  record Leftovers(boolean badInput, boolean unsupported) {}

  @SuppressWarnings("NullAway.Init")
  @Parameters(paramLabel = "FILE", description = "A file of MIR, LLVM IR or C.")
  private Path file;

  @Mixin private final TargetOption targetOption = new TargetOption();

  @Mixin private final ClangOptions clang = new ClangOptions();

  @Option(names = "--function", paramLabel = "NAME", description = "Only this function.")
  private @Nullable String only;

  final Path file() {
    return file;
  }

  final TargetOption target() {
    return targetOption;
  }

  /** Those of a file's entries that the command works on. */
  List<CaseEntry> chosen(List<CaseEntry> entries) {
    return entries;
  }

  /** The {@code work} may decline a function by an {@link UnsupportedException}. */
  final Leftovers forEachFunction(BiConsumer<CaseEntry, Case> work) {
    return forEachFunction(ReadOptions.DEFAULT.withTarget(targetOption.given()), work);
  }

  final Leftovers forEachFunction(ReadOptions reading, BiConsumer<CaseEntry, Case> work) {
    ReadOptions options = clang.applyTo(reading);
    List<CaseEntry> entries =
        chosen(CaseFile.readWith(file, options).entries()).stream()
            .filter(entry -> only == null || entry.name().isEmpty() || entry.name().equals(only))
            .toList();
    if (entries.isEmpty()) {
      throw badUsage(file + " has no function" + (only == null ? "" : " called " + only));
    }
    boolean badInput = false;
    boolean unsupported = false;
    for (CaseEntry entry : entries) {
      try {
        List<String> faults = process(entry, work);
        faults.forEach(err()::println);
        badInput |= !faults.isEmpty();
      } catch (UnsupportedException e) {
        err().println(FunctionMessages.unsupported(file, entry, String.valueOf(e.getMessage())));
        unsupported = true;
      }
    }
    return new Leftovers(badInput, unsupported);
  }

  /** Returns the faults that kept the entry from the work. */
  private List<String> process(CaseEntry entry, BiConsumer<CaseEntry, Case> work) {
    if (entry instanceof CaseEntry.Malformed malformed) {
      return List.of(String.valueOf(malformed.error().getMessage()));
    }
    if (entry instanceof CaseEntry.Unsupported unsupported) {
      throw new UnsupportedException(unsupported.reason());
    }
    Case subject = ((CaseEntry.Ready) entry).completed();
    // The parser has checked IR, which may crash a compiler although it has no meaning here.
    List<String> violations =
        subject.program() instanceof MirProgram
            ? FunctionMessages.violations(file, entry, subject.function())
            : List.of();
    if (violations.isEmpty()) {
      work.accept(entry, subject);
    }
    return violations;
  }
}
