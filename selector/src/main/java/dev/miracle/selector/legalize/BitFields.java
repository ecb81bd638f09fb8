package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;

/** What legality tables ask of {@code G_SBFX} and {@code G_UBFX}. */
public final class BitFields {
  private BitFields() {}

  /** Whether the position and width are constants of the value's type, and within the value. */
  public static boolean isConstant(Instruction field) {
    IntConstant position = Definitions.constant(field.register(2));
    IntConstant width = Definitions.constant(field.register(3));
    return field.type(2) == field.type(0)
        && position != null
        && width != null
        && position.signed() >= 0
        && width.signed() >= 1
        && width.signed() <= field.type(0).bits() - position.signed();
  }
}
