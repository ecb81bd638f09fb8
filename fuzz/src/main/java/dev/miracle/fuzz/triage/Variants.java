package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.FailureSignature;
import dev.miracle.fuzz.files.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The minimal cases that were grouped with a finding, but differ in opcodes, blame or verdict.
 * Grouping can be wrong, and a second bug must not vanish in the first one's count.
 */
public final class Variants {
  /** A fault that any opcode can show must not fill the disk. */
  private static final int MOST = 50;

  private final Path finding;
  private final Path folder;

  Variants(Path finding) {
    this.finding = finding;
    folder = finding.resolve("variants");
  }

  /** The case files, given a finding's folder. */
  public static List<Path> in(Path finding) {
    return Disk.list(new Variants(finding).folder);
  }

  /** Gives a finding the case and the variants of another campaign's finding of the same bug. */
  public static void absorb(Path finding, Path other) {
    Variants variants = new Variants(finding);
    FailureSignature shown = SavedFinding.read(finding).signature();
    Path itsCase = variants.file(SavedFinding.read(other).signature());
    variants.copy(other.resolve(FindingFolder.CASE), itsCase, shown);
    in(other)
        .forEach(each -> variants.copy(each, variants.folder.resolve(each.getFileName()), shown));
  }

  /** Keeps a case that is no better than the one {@code shown}, if it is the first of its kind. */
  void offer(FailureSignature shown, FailureSignature other, String caseText) {
    if (isWorthKeeping(file(other), shown)) {
      Disk.write(file(other), caseText);
    }
  }

  /** To be called before {@code better} takes the place of the finding's case. */
  void retire(FailureSignature shown, FailureSignature better) {
    Disk.delete(file(better));
    copy(finding.resolve(FindingFolder.CASE), file(shown), better);
  }

  private void copy(Path from, Path variant, FailureSignature shown) {
    if (isWorthKeeping(variant, shown)) {
      Disk.copy(from, variant);
    }
  }

  private boolean isWorthKeeping(Path variant, FailureSignature shown) {
    return !variant.equals(file(shown))
        && !Files.exists(variant)
        && Disk.list(folder).size() < MOST;
  }

  private Path file(FailureSignature variant) {
    return folder.resolve(variant.variantName() + ".mir");
  }
}
