package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.triage.Triage;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.Neighbours;

/** A function that failed before triage began, among those of its {@code run} of the compiler. */
record StartupFailure(Case subject, Verdict verdict, Neighbours run) {
  void submitTo(Triage triage) {
    triage.submit(subject, verdict, this::run);
  }
}
