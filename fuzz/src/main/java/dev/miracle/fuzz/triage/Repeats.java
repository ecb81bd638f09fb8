package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.blame.Blame;
import dev.miracle.fuzz.blame.Blamer;
import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.fuzz.minimize.Slices;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Recognises the raw failures that show a bug again, in a few batches whatever their number. */
final class Repeats {
  private record Suspicion(Failure failure, Group group) {}

  /** A shape to look for, or a rule to turn off. */
  private record Test(Group group, Object subject) {}

  private final Oracle oracle;
  private final Blamer blamer;
  private final Map<Failure, Set<Test>> tried = new HashMap<>();

  Repeats(Oracle oracle, Blamer blamer) {
    this.oracle = oracle.statedInputsOnly().withoutVerification();
    this.blamer = blamer;
  }

  /** The failures with a slice that has the shape of a group, and fails like it. */
  Map<Failure, Group> bySlices(List<Failure> raw, List<Group> groups) {
    List<Suspicion> suspicions = new ArrayList<>();
    List<Case> slices = new ArrayList<>();
    for (Failure failure : raw) {
      Shape whole = Shape.of(failure.function());
      List<Test> tests = new ArrayList<>();
      for (Group group : groups) {
        if (group.resembles(failure) && isWorthSlicing(group)) {
          group.shapes().stream()
              .filter(shape -> shape.occursIn(whole))
              .map(shape -> new Test(group, shape))
              .filter(test -> isFresh(failure, test))
              .forEach(tests::add);
        }
      }
      Optional<Slices> run = tests.isEmpty() ? Optional.empty() : Slices.of(failure);
      for (Test test : run.isEmpty() ? List.<Test>of() : tests) {
        Shape shape = (Shape) test.subject();
        for (Case slice : run.get().around(shape::involves, shape::occursAmong)) {
          suspicions.add(new Suspicion(failure, test.group()));
          slices.add(slice);
        }
      }
    }
    Iterator<Verdict> verdicts = oracle.judge(slices).iterator();
    Map<Failure, Group> repeats = new LinkedHashMap<>();
    for (Suspicion suspicion : suspicions) {
      if (suspicion.group().signature().isShownBy(verdicts.next())) {
        repeats.putIfAbsent(suspicion.failure(), suspicion.group());
      }
    }
    return repeats;
  }

  /** A crash or a hang costs a run of the compiler, where a cure costs next to nothing. */
  private static boolean isWorthSlicing(Group group) {
    Signature signature = group.signature();
    return signature.verdict() == Verdict.Kind.MISCOMPILE || signature.blame().rule() == null;
  }

  /** The failures that go away with the rule of {@code group}. */
  List<Failure> byRule(List<Failure> raw, Group group) {
    Blame blame = group.signature().blame();
    Test test = new Test(group, blame);
    return blamer.curedWithoutRule(
        blame, raw.stream().filter(each -> group.resembles(each) && isFresh(each, test)).toList());
  }

  private boolean isFresh(Failure failure, Test test) {
    return tried.computeIfAbsent(failure, unused -> new HashSet<>()).add(test);
  }

  void forget(Failure failure) {
    tried.remove(failure);
  }
}
