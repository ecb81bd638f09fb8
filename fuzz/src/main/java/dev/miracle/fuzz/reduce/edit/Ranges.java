package dev.miracle.fuzz.reduce.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The parts of a list that are worth removing at once. */
public final class Ranges {
  private static final int FINEST = 16;

  private Ranges() {}

  /** All of {@code items}, their halves, and so on down to sixteenths. */
  public static <T> List<List<T>> of(List<T> items) {
    List<List<T>> ranges = new ArrayList<>();
    int size = items.size();
    for (int step = size; step > 1 && step * FINEST >= size; step = (step + 1) / 2) {
      for (int from = 0; from + 1 < size; from += step) {
        ranges.add(items.subList(from, Math.min(size, from + step)));
      }
    }
    return ranges;
  }

  public static <T> List<List<T>> withSingles(List<T> items) {
    return Stream.concat(of(items).stream(), items.stream().map(List::of)).toList();
  }
}
