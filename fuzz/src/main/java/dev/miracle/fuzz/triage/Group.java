package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.oracle.judge.Case;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The failures that are one bug. One thread changes a group; any may take its finding. */
final class Group {
  final String id;
  private final @Nullable KnownBug known;
  private final Set<Shape> shapes = new LinkedHashSet<>();
  private volatile SavedFinding best;
  private volatile Case minimal;
  private volatile long hits;

  Group(SavedFinding first, Case minimal, @Nullable KnownBug known) {
    id = first.id();
    this.known = known;
    this.minimal = minimal;
    best = first;
    hits = first.hits();
    shapes.add(first.signature().shape());
  }

  Signature signature() {
    return best.signature();
  }

  /** The shapes of all its minimized failures. */
  Set<Shape> shapes() {
    return shapes;
  }

  Finding finding() {
    String casePath = FindingFolder.casePath(id);
    return new Finding(id, signature().verdict(), hits, casePath, best.title(), known, minimal);
  }

  SavedFinding saved() {
    return best.with(id, hits, known == null ? null : known.link());
  }

  /** Only the best case decides, or a chain of similar cases would join unlike bugs. */
  boolean admits(SavedFinding other) {
    return best.isSameBug(other);
  }

  /** Whether a raw failure could be this bug, by its target and verdict. */
  boolean resembles(Failure failure) {
    return failure.subject().platform() == minimal.platform()
        && signature().isShownBy(failure.verdict());
  }

  /** Learns of another minimized failure, and says whether it is the new best. */
  boolean add(SavedFinding other, Case itsCase) {
    shapes.add(other.signature().shape());
    boolean smaller = other.size() < best.size();
    if (smaller) {
      best = other;
      minimal = itsCase;
    }
    return smaller;
  }

  synchronized void count(int repeats) {
    hits += repeats;
  }
}
