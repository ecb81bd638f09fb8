package dev.miracle.selector.mir;

/**
 * A slot in the frame. As an operand it reads {@code %stack.0} or {@code %fixed-stack.0}.
 *
 * @param id its index in {@link MachineFunction#stackObjects}, whatever its kind
 * @param offset of a fixed object, from the stack pointer on entry
 */
public record StackObject(int id, long size, long alignment, Kind kind, long offset)
    implements Operand {
  /** Who decides where the object lies. */
  public enum Kind {
    /** The frame layout. */
    LOCAL,
    /** Nobody: it has no bytes, and only says that the function allocates stack as it runs. */
    VARIABLE_SIZED,
    /** The calling convention: an incoming argument, or one of a tail call. */
    FIXED,
    /** The same, and the function promises not to change it while it still reads it. */
    FIXED_IMMUTABLE
  }

  public boolean isFixed() {
    return kind == Kind.FIXED || kind == Kind.FIXED_IMMUTABLE;
  }
}
