package dev.miracle.selector.mir;

import java.util.stream.LongStream;

/** An untyped number, as in {@code G_SEXT_INREG %x, 8}. */
public record Immediate(long value) implements Operand {
  private static final Immediate[] SMALL =
      LongStream.range(0, 256).mapToObj(Immediate::new).toArray(Immediate[]::new);

  public static Immediate of(long value) {
    return value >= 0 && value < SMALL.length ? SMALL[(int) value] : new Immediate(value);
  }
}
