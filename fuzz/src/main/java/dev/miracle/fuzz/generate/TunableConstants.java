package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntSupplier;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;

/**
 * The numbers in an expression, which can be changed until a rule's predicates hold, or just fail.
 */
final class TunableConstants {
  /** {@code draw} gives only values that {@code allows} takes. */
  private static final class Tunable {
    final LongSupplier draw;
    final LongPredicate allows;
    final LongConsumer write;
    long value;

    Tunable(LongSupplier draw, LongPredicate allows, LongConsumer write) {
      this.draw = draw;
      this.allows = allows;
      this.write = write;
    }

    void set(long other) {
      value = other;
      write.accept(other);
    }
  }

  private static final int ATTEMPTS = 48;
  private static final int EDGE_ATTEMPTS = 4;

  private final ByteChoices choices;
  private final List<Tunable> free = new ArrayList<>();

  TunableConstants(ByteChoices choices) {
    this.choices = choices;
  }

  /** Writes a first value: nearly always the {@code stated} one, which then stays. */
  void add(OptionalLong stated, LongSupplier draw, LongPredicate allows, LongConsumer write) {
    Tunable tunable = new Tunable(draw, allows, write);
    if (stated.isEmpty() || !allows.test(stated.getAsLong())) {
      free.add(tunable);
      tunable.set(draw.getAsLong());
    } else {
      long near = stated.getAsLong() + choices.between(-1, 1);
      tunable.set(
          choices.chance(STATED_CONSTANT_OFF_BY_ONE) && allows.test(near)
              ? near
              : stated.getAsLong());
    }
  }

  void tune(IntSupplier misses) {
    int fewest = free.isEmpty() ? 0 : misses.getAsInt();
    for (int attempt = 0; attempt < ATTEMPTS && fewest > 0; attempt++) {
      Tunable tunable = free.get(choices.below(free.size()));
      long before = tunable.value;
      tunable.set(tunable.draw.getAsLong());
      int now = misses.getAsInt();
      if (now > fewest || now < 0) {
        tunable.set(before);
      } else {
        fewest = now;
      }
    }
    if (!free.isEmpty() && fewest == 0 && choices.chance(CONSTANT_TUNED_TO_EDGE)) {
      approachEdge(free.get(choices.below(free.size())), misses);
    }
  }

  /** Bisects between a value that matches and one that does not, and ends on either side. */
  private void approachEdge(Tunable tunable, IntSupplier misses) {
    long inside = tunable.value;
    long outside = inside;
    for (int attempt = 0; attempt < EDGE_ATTEMPTS && misses.getAsInt() == 0; attempt++) {
      outside = tunable.draw.getAsLong();
      tunable.set(outside);
    }
    if (misses.getAsInt() == 0 || choices.chance(EDGE_SEARCH_STOPS_OUTSIDE)) {
      return;
    }
    // A coarse grain finds the end of a range in which only multiples match.
    long grain =
        choices.flip(EDGE_SEARCH_BY_ONES) ? 1 : Math.max(1, Long.lowestOneBit(inside | 16));
    outside &= -grain;
    while (true) {
      long middle = (inside >> 1) + (outside >> 1) + (inside & outside & 1) & -grain;
      if (middle == inside || middle == outside || !tunable.allows.test(middle)) {
        break;
      }
      tunable.set(middle);
      if (misses.getAsInt() == 0) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    tunable.set(
        choices.flip(EDGE_SEARCH_ENDS_OUTSIDE) && tunable.allows.test(outside) ? outside : inside);
  }
}
