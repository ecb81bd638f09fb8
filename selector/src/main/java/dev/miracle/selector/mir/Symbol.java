package dev.miracle.selector.mir;

/**
 * A name for the linker: {@code @global}, or {@code &routine} when it is external to the module.
 */
public record Symbol(String name, boolean external, long offset) implements Operand {
  public static Symbol external(String name) {
    return new Symbol(name, true, 0);
  }
}
