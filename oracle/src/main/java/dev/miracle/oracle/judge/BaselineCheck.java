package dev.miracle.oracle.judge;

import dev.miracle.oracle.program.input.Input;
import java.util.List;
import java.util.Map;

/** Tells the failures of a backend that its baselines have too from those that are new. */
final class BaselineCheck {
  private BaselineCheck() {}

  /**
   * The verdict on a case that failed, given what became of it on each baseline. Wrong code is
   * shared only if each wrong call is wrong alike there, so an old bug hides no new one.
   */
  static Verdict of(PendingCase tested, List<PendingCase> baselines) {
    Verdict failure = tested.verdict();
    if (!(failure instanceof Verdict.Miscompile)) {
      return baselines.stream().allMatch(each -> failsAlike(failure, each.verdict()))
          ? new Verdict.Shared(failure)
          : failure;
    }
    Verdict differing = null;
    for (Map.Entry<Input, WrongRun> run : tested.wrongRuns.entrySet()) {
      for (PendingCase baseline : baselines) {
        WrongRun theirs = baseline.wrongRuns.get(run.getKey());
        if (theirs == null) {
          return run.getValue().verdict();
        } else if (differing == null && !theirs.isLike(run.getValue())) {
          differing = run.getValue().verdict();
        }
      }
    }
    return differing != null
        ? differing
        : tested.wrongRuns.isEmpty() ? failure : new Verdict.Shared(failure);
  }

  private static boolean failsAlike(Verdict failure, Verdict theirs) {
    if (failure instanceof Verdict.Crash crash) {
      return theirs instanceof Verdict.Crash other
          && crash.pass().equals(other.pass())
          && crash.signature().equals(other.signature());
    }
    return failure instanceof Verdict.Hang && theirs instanceof Verdict.Hang;
  }
}
