package dev.miracle.selector.mir;

import java.util.List;

/** For each lane of a shuffle's result, its index in the two sources laid end to end. */
public record ShuffleMask(List<Integer> lanes) implements Operand {
  /** The index that is written {@code undef}. */
  public static final int UNDEFINED = -1;

  public ShuffleMask {
    lanes = List.copyOf(lanes);
  }
}
