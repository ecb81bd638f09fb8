package dev.miracle.fuzz.search;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.CaseFinder;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.selector.mir.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * The functions that first reached a block, one in each case file. Those that one run of the
 * compiler can take share a folder.
 */
public record CorpusFolder(Path path) {
  /** Generic MIR has no flags, and suits each processor that a campaign draws. */
  private static final String MIR_GROUP = "mir";

  /** Starts the name of a file that reaches code which the baseline lacks. */
  private static final String CHANGED = "changed-";

  /** The files of each folder. */
  public List<List<Path>> groups() {
    return Disk.list(path).stream()
        .map(group -> Disk.list(group).stream().filter(CaseFinder::isCase).toList())
        .filter(files -> !files.isEmpty())
        .toList();
  }

  /** Returns its file. */
  public Path add(Case subject, long fingerprint, boolean reachesChange) {
    String group =
        subject.program() instanceof IrProgram ir
            ? HexFormat.of().toHexDigits((subject.target().id() + ir.source().flags()).hashCode())
            : MIR_GROUP;
    Path file =
        place(
            group,
            HexFormat.of().toHexDigits(fingerprint) + CaseWriter.suffix(subject),
            reachesChange);
    // An edit is made again from its parent's file, which therefore never changes.
    if (!Files.exists(file)) {
      Disk.writeQuickly(file, CaseWriter.write(subject));
    }
    return file;
  }

  /** Copies a file of another such folder. */
  public void adopt(Path file, boolean reachesChange) {
    Disk.copy(file, place(groupOf(file), nameOf(file), reachesChange));
  }

  /** Equal for the copies of one file. */
  public static String nameOf(Path file) {
    return file.getFileName().toString().replace(CHANGED, "");
  }

  private Path place(String group, String name, boolean reachesChange) {
    return path.resolve(group).resolve((reachesChange ? CHANGED : "") + name);
  }

  /** Equal for files that can share a run, in any campaign. */
  public static String groupOf(Path file) {
    return file.getName(file.getNameCount() - 2).toString();
  }

  static boolean reachesChange(Path file) {
    return file.getFileName().toString().startsWith(CHANGED);
  }

  /** Empty for a file that is gone or damaged, which a search can do without. */
  public static Optional<Case> read(Path file) {
    try {
      return CaseFile.read(file, null).cases().stream().findFirst().map(CorpusFolder::withoutText);
    } catch (InputException e) {
      return Optional.empty();
    }
  }

  /** A program that has its text gets a run of the compiler to itself. */
  private static Case withoutText(Case read) {
    return read.program() instanceof IrProgram ir
        ? new Case(new IrProgram(ir.source().withModule(ir.module()), ir.name()))
        : read;
  }
}
