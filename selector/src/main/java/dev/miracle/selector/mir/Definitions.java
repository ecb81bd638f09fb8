package dev.miracle.selector.mir;

import org.jspecify.annotations.Nullable;

/** Finds where a value comes from, looking through copies and hints. */
public final class Definitions {
  /** Keeps a walk from every link of a long chain linear. */
  private static final int LOOK_THROUGH_LIMIT = 32;

  private Definitions() {}

  /** The earliest register that holds the same value with the same type. */
  public static VirtualRegister source(VirtualRegister register) {
    VirtualRegister at = register;
    for (int step = 0; step < LOOK_THROUGH_LIMIT; step++) {
      Instruction definition = at.definition();
      if (definition == null
          || !(definition.opcode() == GenericOpcode.COPY || definition.is(Trait.HINT))
          || !(definition.operand(1) instanceof VirtualRegister earlier)
          || earlier.type() != at.type()) {
        break;
      }
      at = earlier;
    }
    return at;
  }

  /** The instruction that computes {@code register}, if it has {@code opcode}. */
  public static @Nullable Instruction of(VirtualRegister register, Opcode opcode) {
    Instruction definition = source(register).definition();
    return definition != null && definition.opcode() == opcode ? definition : null;
  }

  public static @Nullable IntConstant constant(VirtualRegister register) {
    Instruction definition = of(register, GenericOpcode.G_CONSTANT);
    return definition == null ? null : (IntConstant) definition.operand(1);
  }
}
