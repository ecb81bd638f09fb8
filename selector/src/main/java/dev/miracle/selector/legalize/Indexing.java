package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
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

  record Entry(Kind kind, Mode mode, Type register, Type memory) {}

  private Indexing() {}

  static Entry entryFor(Instruction access, Mode mode) {
    Form form = ((GenericOpcode) access.opcode()).form();
    boolean masked = form == Form.MASKED_LOAD || form == Form.MASKED_STORE;
    Kind kind =
        access.is(Trait.LOADS)
            ? (masked ? Kind.MASKED_LOAD : Kind.LOAD)
            : (masked ? Kind.MASKED_STORE : Kind.STORE);
    Type register = access.type(form == Form.INDEXED_STORE ? 1 : 0);
    return new Entry(kind, mode, register, access.access().type());
  }
}
