package dev.miracle.selector.mir;

import java.util.List;

/** What an instruction does: a {@link GenericOpcode}, a {@link TargetOpcode} or a foreign one. */
public interface Opcode {
  /** LLVM's name. */
  String name();

  /** A set of {@link Trait#mask}s. */
  int traits();

  default boolean is(Trait trait) {
    return (traits() & trait.mask()) != 0;
  }

  /** Only generic opcodes have any. */
  default boolean has(OpcodeFact fact) {
    return false;
  }

  /** Whether it opens or closes the stack frame of a call. All targets name those two alike. */
  default boolean isCallFrame() {
    return name().startsWith("ADJCALLSTACK");
  }

  default List<PhysicalRegister> implicitDefs() {
    return List.of();
  }

  default List<PhysicalRegister> implicitUses() {
    return List.of();
  }
}
