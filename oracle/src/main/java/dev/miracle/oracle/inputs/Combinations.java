package dev.miracle.oracle.inputs;

import dev.miracle.oracle.interpreter.SlotInspector;
import java.util.List;
import java.util.SplittableRandom;

/** Puts values into all the {@link FreeValues} of a draft at once. */
final class Combinations {
  /** Up to so many bits in all, every value is tried. */
  static final int EXHAUSTIVE_BITS = 16;

  private final List<FreeValues.Place> places;
  private final SlotInspector probe;
  private final InputSolver solver;
  private final SplittableRandom random;

  Combinations(SlotInspector probe, SlotUses uses, InputSolver solver, SplittableRandom random) {
    places = new FreeValues(probe, uses).find();
    this.probe = probe;
    this.solver = solver;
    this.random = random;
  }

  long bits() {
    return places.stream().mapToLong(place -> (long) place.lanes() * place.width()).sum();
  }

  /** Deals out the low {@link #bits} of {@code value}. */
  void setAll(long value) {
    long rest = value;
    for (FreeValues.Place place : places) {
      for (int lane = 0; lane < place.lanes(); lane++) {
        set(place, lane, ValuePool.signed(rest, place.width()));
        rest >>>= place.width();
      }
    }
  }

  /** How many special values each place can have, for their cross product to fit {@code room}. */
  int depthWithin(int room) {
    int deepest = places.stream().mapToInt(place -> place.special().length).max().orElse(0);
    int depth = 1;
    while (depth < deepest && count(depth + 1) <= room) {
      depth++;
    }
    return depth;
  }

  /** The size of that cross product. */
  int count(int depth) {
    double count = 1;
    for (FreeValues.Place place : places) {
      count *= Math.min(depth, place.special().length);
    }
    return (int) count;
  }

  /** One member of it. Each further lane has the next one. */
  void setSpecial(int depth, int index) {
    long stride = 1;
    for (FreeValues.Place place : places) {
      int choices = Math.min(depth, place.special().length);
      for (int lane = 0; lane < place.lanes(); lane++) {
        set(place, lane, place.special()[(int) ((index + lane) / stride % choices)]);
      }
      stride *= choices;
    }
  }

  /** Special values at random, from a part of them, so that equal ones often meet. */
  void setAnySpecial() {
    int depth = 2 << random.nextInt(5);
    int keptOneIn = 2 << random.nextInt(4);
    for (FreeValues.Place place : places) {
      for (int lane = 0; lane < place.lanes(); lane++) {
        if (random.nextInt(keptOneIn) > 0) {
          set(
              place,
              lane,
              place.special()[random.nextInt(Math.min(depth, place.special().length))]);
        }
      }
    }
  }

  private void set(FreeValues.Place place, int lane, long value) {
    int width = probe.type(place.slot()).element().bits();
    if (place.word() < 0) {
      solver.wish(place.slot(), lane, value);
    } else if (lane == 0 || width % Long.SIZE == 0) {
      solver.wishWord(place.slot(), lane * (width / Long.SIZE) + place.word(), value);
    }
  }
}
