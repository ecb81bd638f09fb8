package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.cause.known.KnownBugMatcher;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.triage.Triage;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseEntry;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.CaseFinder;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.selector.mir.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Replays a corpus for a campaign. A regression goes to triage like any other failure. */
final class CorpusCheck {
  private final CampaignOptions options;
  private final List<Case> cases = new ArrayList<>();
  private final List<String> places = new ArrayList<>();
  private final List<String> badCases = new ArrayList<>();

  CorpusCheck(CampaignOptions options, List<Path> corpus) {
    this.options = options;
    for (Path path : corpus) {
      CaseFinder.visit(path, false, this::read, (file, error) -> reject(error));
    }
  }

  private void read(Path file) {
    try {
      for (CaseEntry entry : CaseFile.read(file, null).entries()) {
        if (entry instanceof CaseEntry.Malformed malformed) {
          reject(malformed.error());
        } else if (entry instanceof CaseEntry.Ready ready
            && ready.asWritten().target().preset().equals(options.target().preset())) {
          cases.add(ready.completed());
          places.add(file + ":" + entry.line() + ": " + entry.name());
        }
      }
    } catch (InputException e) {
      reject(e);
    }
  }

  private void reject(InputException error) {
    badCases.add(String.valueOf(error.getMessage()));
  }

  Summary.Replayed run(Triage triage) {
    Map<String, Long> counts = new TreeMap<>();
    try (Oracle oracle = new Oracle(options.backend())) {
      KnownBugMatcher known = options.known().against(oracle);
      // A listed case needs no long wait to show that it still hangs.
      Map<Boolean, List<Case>> byListing =
          cases.stream()
              .collect(Collectors.partitioningBy(each -> known.listing(each).isPresent()));
      IdentityHashMap<Case, Verdict> verdicts = new IdentityHashMap<>();
      byListing.forEach(
          (listed, alike) -> {
            Backend backend = listed ? Timeouts.forLikelyHangs(oracle.backend()) : oracle.backend();
            Iterator<Verdict> judged = oracle.with(backend).judge(alike).iterator();
            alike.forEach(each -> verdicts.put(each, judged.next()));
          });
      for (int i = 0; i < cases.size(); i++) {
        Case subject = cases.get(i);
        Verdict verdict = Objects.requireNonNull(verdicts.get(subject));
        String label = verdict.kind().label();
        if (verdict instanceof Verdict.Shared || known.match(subject, verdict).isPresent()) {
          label = "known";
        } else if (Failure.isBackendFault(verdict) || verdict instanceof Verdict.OwnFault) {
          int index = i;
          triage.submit(
              subject,
              verdict,
              () -> Neighbours.of(cases.stream().map(Case::program).toList(), index));
        } else if (verdict instanceof Verdict.BadExpectation
            || verdict instanceof Verdict.Invalid) {
          badCases.add(places.get(i) + ": " + label + ": " + verdict.detail());
        }
        counts.merge(label, 1L, Long::sum);
      }
    }
    return new Summary.Replayed(counts, badCases);
  }
}
