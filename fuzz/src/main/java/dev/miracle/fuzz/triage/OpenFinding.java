package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.Evidence;
import dev.miracle.fuzz.cause.known.KnownBug;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The failures that evidence connects. One thread changes it; any may take a snapshot. */
final class OpenFinding {
  /** Each form costs a look at every later failure. */
  private static final int MOST_FORMS = 40;

  final String id;

  /** Whether an earlier night has reported it. */
  final boolean isOld;

  private final Set<String> keys = new HashSet<>();
  private final Set<String> seeds = new TreeSet<>();
  private final List<Evidence> forms = new ArrayList<>();
  private @Nullable KnownBug known;
  private SavedFinding best;
  private Case minimal;
  private String reach;
  private long hits;

  OpenFinding(String id, SavedFinding first, Case minimal, boolean isOld) {
    this.id = id;
    this.isOld = isOld;
    this.minimal = minimal;
    best = first;
    reach = first.reach();
    hits = first.hits();
    seeds.addAll(first.seeds());
  }

  synchronized Finding snapshot() {
    return new Finding(
        id,
        best.signature().verdict(),
        hits,
        FindingFolder.casePath(id, minimal),
        best.title(),
        reach,
        List.copyOf(seeds),
        known,
        best.isInBaseline(),
        minimal);
  }

  synchronized SavedFinding saved() {
    return best.with(id, hits, reach, seeds, keys).knownAs(known);
  }

  /** Whether it leaves the exit code alone. */
  synchronized boolean isExcused() {
    return known != null || isOld || best.isInBaseline();
  }

  synchronized boolean sharesKeyWith(Collection<String> others) {
    return !Collections.disjoint(keys, others);
  }

  /** The ways in which it has shown. None if the baseline has it: what gets here differs there. */
  synchronized List<Evidence> forms() {
    return best.isInBaseline() ? List.of() : List.copyOf(forms);
  }

  synchronized void add(Evidence evidence, Collection<String> moreKeys, @Nullable KnownBug bug) {
    keys.addAll(evidence.keys());
    keys.addAll(moreKeys);
    known = known == null ? bug : known;
    addForm(evidence);
  }

  private void addForm(Evidence evidence) {
    if (evidence.signature().isDiagnosed()
        && forms.size() < MOST_FORMS
        && !forms.contains(evidence)) {
      forms.add(evidence);
    }
  }

  /** Takes in a finding that a failure has connected with this one. */
  synchronized void absorb(OpenFinding other) {
    Finding its = other.snapshot();
    keys.addAll(other.saved().evidence());
    other.forms().forEach(this::addForm);
    known = known == null ? its.known() : known;
    seeds.addAll(its.seeds());
    hits += its.hits();
    reached(its.reach());
  }

  /** IR is what maintainers ask for; in one language the smaller case is the better. */
  synchronized boolean prefers(Failure other) {
    boolean isIr = other.program() instanceof IrProgram;
    return isIr == minimal.program() instanceof IrProgram ? other.size() < best.size() : isIr;
  }

  synchronized void show(SavedFinding better, Case itsCase) {
    best = better;
    minimal = itsCase;
    reached(better.reach());
  }

  synchronized void reached(String other) {
    reach = SavedFinding.better(reach, other);
  }

  synchronized void countHit(@Nullable String seed) {
    hits++;
    if (seed != null) {
      seeds.add(seed);
    }
  }
}
