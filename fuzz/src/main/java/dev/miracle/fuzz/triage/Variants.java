package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.files.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The minimal cases that were grouped with a finding, but need other opcodes or end otherwise.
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

  /** Keeps a case that is no better than the one {@code shown}, if it is the first of its kind. */
  void offer(Signature shown, Signature other, String caseText) {
    if (isWorthKeeping(other, shown)) {
      Disk.write(file(other), caseText);
    }
  }

  /** To be called before {@code better} takes the place of the finding's case. */
  void retire(Signature shown, Signature better) {
    if (isWorthKeeping(shown, better)) {
      Disk.copy(finding.resolve(FindingFolder.CASE), file(shown));
    }
    Disk.delete(file(better));
  }

  private boolean isWorthKeeping(Signature variant, Signature shown) {
    return !variant.guise().equals(shown.guise())
        && !Files.exists(file(variant))
        && Disk.list(folder).size() < MOST;
  }

  private Path file(Signature variant) {
    return folder.resolve(variant.guise() + ".mir");
  }
}
