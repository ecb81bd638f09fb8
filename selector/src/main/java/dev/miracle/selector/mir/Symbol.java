package dev.miracle.selector.mir;

/**
 * A name for the linker: {@code @global}, or {@code &routine} when it is external to the module.
 *
 * @param targetFlags what stands in {@code target-flags(...)}, such as {@code aarch64-page}; empty
 *     for the plain address
 */
public record Symbol(String name, boolean external, long offset, String targetFlags)
    implements Operand {
  public Symbol(String name, boolean external, long offset) {
    this(name, external, offset, "");
  }

  public static Symbol global(String name) {
    return new Symbol(name, false, 0);
  }

  public static Symbol external(String name) {
    return new Symbol(name, true, 0);
  }
}
