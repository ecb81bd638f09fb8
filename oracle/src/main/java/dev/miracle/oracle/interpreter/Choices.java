package dev.miracle.oracle.interpreter;

import java.util.ArrayList;
import java.util.List;

/** Picks among the right results of an operation, so that a series of runs takes every way. */
final class Choices {
  private static final class Fork {
    final int count;
    int taken;

    Fork(int count) {
      this.count = count;
    }
  }

  private final List<Fork> path = new ArrayList<>();
  private int depth;
  private boolean wasAsked;

  /** Zero outside a series, where each choice is the first. */
  private int mostRuns;

  /** How many more times the present run may split. */
  private int room;

  void startSeries(int runs) {
    mostRuns = runs;
    path.clear();
  }

  void endSeries() {
    startSeries(0);
  }

  void startRun() {
    depth = 0;
    wasAsked = false;
    room = mostRuns;
  }

  /** Whether the last run could have gone another way. */
  boolean wasAsked() {
    return wasAsked;
  }

  /** One of the distinct {@code results}; past the series' limit, the bits that they share. */
  PartlyKnownBits among(List<PartlyKnownBits> results) {
    wasAsked |= results.size() > 1;
    if (results.size() == 1 || mostRuns == 0) {
      return results.get(0);
    }
    if (results.size() > room) {
      return results.stream().reduce(PartlyKnownBits::join).orElseThrow();
    }
    room /= results.size();
    if (depth == path.size()) {
      path.add(new Fork(results.size()));
    }
    return results.get(path.get(depth++).taken);
  }

  /** Turns to a way that no run of the series has taken, if one is left. */
  boolean advance() {
    for (int last = path.size() - 1; last >= 0; last--) {
      Fork fork = path.get(last);
      if (++fork.taken < fork.count) {
        return true;
      }
      path.remove(last);
    }
    return false;
  }
}
