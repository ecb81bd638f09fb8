package dev.miracle.selector.mir;

/** An opcode that is known by name only. It can be read and printed, and may do anything. */
public record ForeignOpcode(String name, int traits) implements Opcode {
  public ForeignOpcode(String name, Trait... more) {
    this(name, Trait.maskOf(Trait.LOADS, Trait.STORES, Trait.SIDE_EFFECTS) | Trait.maskOf(more));
  }
}
