package dev.miracle.fuzz.store;

/** One of {@code count} campaigns that share a seed. {@code index} counts from 1. */
public record Shard(int index, int count) {
  public static final Shard WHOLE = new Shard(1, 1);

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
