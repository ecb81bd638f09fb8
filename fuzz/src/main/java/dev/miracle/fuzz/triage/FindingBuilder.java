package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.EarlierCase;
import dev.miracle.fuzz.cause.FailureSignature;
import dev.miracle.fuzz.cause.known.KnownBug;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.program.Case;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The failures that are one bug. One thread changes it; any may take a snapshot. */
final class FindingBuilder {
  final String id;
  final @Nullable KnownBug known;

  /** The cases by which an earlier night has reported this bug, if one has. */
  final List<EarlierCase> reportedAs;

  private final Set<FailureSignature> signatures = new LinkedHashSet<>();
  private volatile SavedFinding best;
  private volatile Case minimal;
  private volatile long hits;

  FindingBuilder(
      SavedFinding first, Case minimal, @Nullable KnownBug known, List<EarlierCase> reportedAs) {
    this.reportedAs = reportedAs;
    id = first.id();
    this.known = known;
    this.minimal = minimal;
    best = first;
    hits = first.hits();
    signatures.add(first.signature());
  }

  Finding snapshot() {
    String casePath = FindingFolder.casePath(id);
    return new Finding(
        id, best.signature().verdict(), hits, casePath, best.title(), known, minimal);
  }

  SavedFinding saved() {
    return best.with(id, hits).knownAs(known);
  }

  /** Whether it leaves the exit code alone, so that it takes evidence to join it. */
  boolean isExcused() {
    return known != null || !reportedAs.isEmpty();
  }

  /** Only the best case decides, or a chain of similar cases would join unlike bugs. */
  boolean admits(SavedFinding other) {
    return best.isSameBug(other);
  }

  /** The signatures of its minimized failures that have the target and verdict of a raw one. */
  List<FailureSignature> signaturesLike(Failure raw) {
    return raw.subject().target().equals(minimal.target())
        ? signatures.stream()
            .filter(each -> each.isDiagnosed() && each.isShownBy(raw.verdict()))
            .toList()
        : List.of();
  }

  boolean prefers(SavedFinding other) {
    return other.size() < best.size() && other.verdict().equals(best.verdict());
  }

  /** Learns of another minimized failure, which may be the new best. */
  void add(SavedFinding other, Case itsCase) {
    signatures.add(other.signature());
    if (prefers(other)) {
      best = other;
      minimal = itsCase;
    }
  }

  synchronized void count(int repeats) {
    hits += repeats;
  }
}
