package dev.miracle.oracle.judge;

import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.run.CallResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One call that went wrong.
 *
 * @param outputs all defined bits that it gave, since the verdict names only the first wrong ones
 */
record WrongRun(Verdict.Miscompile verdict, List<Long> outputs) {
  static WrongRun of(Verdict.Miscompile verdict, ExpectedRun expected, CallResult actual) {
    List<Long> outputs = new ArrayList<>();
    if (actual instanceof CallResult.Returned returned && expected.interpreted() != null) {
      for (Outcome.Output output : expected.interpreted().registers()) {
        outputs.add(returned.registerWord(output.register(), 0) & output.definedLow());
        outputs.add(returned.registerWord(output.register(), 1) & output.definedHigh());
      }
      Set<Integer> written = new HashSet<>();
      for (Outcome.WrittenWord word : expected.interpreted().memory()) {
        written.add(word.offset());
        outputs.add(returned.memoryWord(word.offset()) & word.defined());
      }
      IntStream.range(0, returned.changeCount())
          .map(returned::changedOffset)
          .filter(offset -> !written.contains(offset))
          .forEach(offset -> outputs.add((long) offset));
    }
    return new WrongRun(verdict, outputs);
  }

  /** Where in the code a fault happens differs from build to build. */
  boolean isLike(WrongRun other) {
    return verdict.symptom() == other.verdict.symptom()
        && outputs.equals(other.outputs)
        && (verdict.symptom() == Verdict.Symptom.FAULT
            || verdict.actual().equals(other.verdict.actual()));
  }
}
