package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;

/** The terms in which a legality table lists the accesses that can update their base register. */
public final class Indexing {
  /** Masked accesses have entries of their own, since they may never change their element size. */
  public enum Kind {
    LOAD,
    STORE,
    MASKED_LOAD,
    MASKED_STORE
  }

  /** Whether the offset is added before or after the access. Its sign gives the direction. */
  public enum Mode {
    PRE,
    POST
  }

  /** The offsets that one form can encode, for an address of a given alignment. */
  @FunctionalInterface
  public interface Reach {
    boolean covers(long offset, long alignment);
  }

  /** A pointer counts as an integer of its width. */
  record Entry(Kind kind, Mode mode, Type register, Type memory) {
    Entry {
      register = register.isPointer() ? Type.scalar(register.bits()) : register;
      memory = memory.isPointer() ? Type.scalar(memory.bits()) : memory;
    }
  }

  private Indexing() {}

  /** The type of what is loaded or stored. An indexed store defines its new base first. */
  static Type valueType(Instruction access) {
    return access.type(access.is(Trait.STORES) ? access.defCount() : 0);
  }

  static Mode modeOf(Instruction indexed) {
    return indexed.immediate(4) != 0 ? Mode.PRE : Mode.POST;
  }

  static Entry entryFor(Instruction access, Mode mode, Type register) {
    boolean masked = MaskedAccesses.isMasked(access);
    Kind kind =
        access.is(Trait.LOADS)
            ? (masked ? Kind.MASKED_LOAD : Kind.LOAD)
            : (masked ? Kind.MASKED_STORE : Kind.STORE);

    return new Entry(kind, mode, register, access.access().type());
  }
}
