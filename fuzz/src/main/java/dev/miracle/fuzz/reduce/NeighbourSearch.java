package dev.miracle.fuzz.reduce;

import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.program.Program;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Finds the fewest other functions beside which a function fails, where it passes alone. */
public final class NeighbourSearch {
  private static final int WIDENING = 8;

  private final Oracle oracle;
  private final BooleanSupplier stopped;
  private Failure best;

  private NeighbourSearch(Oracle oracle, Failure seen, BooleanSupplier stopped) {
    this.oracle = oracle;
    this.stopped = stopped;
    best = seen;
  }

  /** Empty if {@code seen} does not come back beside the functions of its {@code batch}. */
  public static Optional<Failure> find(
      Oracle oracle, Failure seen, Neighbours batch, BooleanSupplier stopped) {
    NeighbourSearch search = new NeighbourSearch(oracle, seen, stopped);
    if (batch.isEmpty() || !search.failsNear(batch)) {
      return Optional.empty();
    }
    search.dropNeighbours();
    return Optional.of(search.best);
  }

  /** The failure with as few neighbours as it needs, and empty ones where any will do. */
  public static Failure simplify(Oracle oracle, Failure failure, BooleanSupplier stopped) {
    NeighbourSearch search = new NeighbourSearch(oracle, failure, stopped);
    search.dropNeighbours();
    search.emptyNeighbours();
    return search.best;
  }

  /** The nearest functions come first: they are the likeliest, and the quickest to compile. */
  private boolean failsNear(Neighbours batch) {
    List<Program> before = batch.before();
    List<Program> after = batch.after();
    for (int reach = 1; ; reach *= WIDENING) {
      Neighbours near =
          new Neighbours(
              before.subList(Math.max(0, before.size() - reach), before.size()),
              after.subList(0, Math.min(after.size(), reach)));
      if (failsWith(near)) {
        return true;
      } else if (near.size() == batch.size()) {
        return false;
      }
    }
  }

  private void dropNeighbours() {
    for (int step = neighbours().size(); step > 0; step = step == 1 ? 0 : (step + 1) / 2) {
      for (int from = 0; from < neighbours().size() && !stopped.getAsBoolean(); ) {
        List<Program> all = neighbours().all();
        Set<Program> dropped = new HashSet<>(all.subList(from, Math.min(all.size(), from + step)));
        if (!failsWith(neighbours().keeping(each -> !dropped.contains(each)))) {
          from += step;
        }
      }
    }
  }

  private void emptyNeighbours() {
    for (int i = 0; i < neighbours().size() && !stopped.getAsBoolean(); i++) {
      List<Program> all = new ArrayList<>(neighbours().all());
      all.set(i, best.language().emptyBeside(best.subject()));
      int split = neighbours().before().size();
      failsWith(new Neighbours(all.subList(0, split), all.subList(split, all.size())));
    }
  }

  private Neighbours neighbours() {
    return best.subject().neighbours();
  }

  private boolean failsWith(Neighbours others) {
    Optional<Failure> again = best.shownAgainBy(oracle, best.subject().withNeighbours(others));
    best = again.orElse(best);
    return again.isPresent();
  }
}
