package dev.miracle.fuzz.cli;

import dev.miracle.oracle.program.CaseEntry;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.CaseFinder;
import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.MachineFunction;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "verify", description = "Check that MIR, LLVM IR or C is well formed.")
final class VerifyCommand extends Subcommand {
  @Parameters(arity = "1..*", paramLabel = "FILE", description = "Files, or folders of them.")
  private List<Path> paths = List.of();

  @Mixin private final TargetOption targetOption = new TargetOption();

  @Mixin private final ClangOptions clang = new ClangOptions();

  private int valid;
  private int invalid;
  private int unreadable;
  private int unsupported;

  @Override
  public Integer call() {
    for (Path path : paths) {
      CaseFinder.visit(path, true, this::verify, (folder, error) -> refuse(error));
    }
    out()
        .printf(
            "%s valid, %s invalid, %s unreadable, %s unsupported%n",
            valid, invalid, unreadable, unsupported);
    return ExitCode.of(invalid > 0, unreadable > 0, valid > 0);
  }

  private void verify(Path file) {
    try {
      ReadOptions options =
          clang.applyTo(ReadOptions.WITHOUT_FLAGS.withTarget(targetOption.given()));
      List<CaseEntry> entries = CaseFile.readWith(file, options).entries();
      if (CaseFinder.isIr(file)) {
        countIr(file, entries);
      } else {
        entries.forEach(entry -> verify(file, entry));
      }
    } catch (InputException e) {
      refuse(e);
    }
  }

  /** The parser has checked each function, whatever it is compiled for. */
  private void countIr(Path file, List<CaseEntry> entries) {
    Map<String, CaseEntry> byName = new LinkedHashMap<>();
    entries.forEach(
        entry ->
            byName.merge(
                entry.name(),
                entry,
                (one, other) -> other instanceof CaseEntry.Malformed ? other : one));
    for (CaseEntry entry : byName.values()) {
      if (entry instanceof CaseEntry.Malformed || entry.name().isEmpty()) {
        verify(file, entry);
      } else {
        valid++;
      }
    }
  }

  private void verify(Path file, CaseEntry entry) {
    if (entry instanceof CaseEntry.Ready ready) {
      verify(file, entry, ready.asWritten().function());
    } else if (entry instanceof CaseEntry.Malformed malformed) {
      refuse(malformed.error());
    } else if (entry instanceof CaseEntry.Unsupported skipped) {
      MachineFunction outline = skipped.outline();
      if (outline == null) {
        out().println(FunctionMessages.unsupported(file, entry, skipped.reason()));
        unsupported++;
      } else {
        verify(file, entry, outline);
      }
    }
  }

  private void verify(Path file, CaseEntry entry, MachineFunction function) {
    List<String> violations = FunctionMessages.violations(file, entry, function);
    violations.forEach(out()::println);
    if (violations.isEmpty()) {
      valid++;
    } else {
      invalid++;
    }
  }

  private void refuse(InputException error) {
    err().println(error.getMessage());
    unreadable++;
  }
}
