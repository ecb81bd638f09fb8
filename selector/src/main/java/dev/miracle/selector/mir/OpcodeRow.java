package dev.miracle.selector.mir;

import org.jspecify.annotations.Nullable;

/**
 * The entries of one row of {@link GenericOpcode}, sorted by kind. The numbers are sets of masks.
 */
record OpcodeRow(
    Domain domain,
    int traits,
    int poisonFlags,
    int facts,
    String family,
    @Nullable GenericOpcode base) {
  static OpcodeRow of(String name, Enum<?>... entries) {
    Domain domain = Domain.INTEGER;
    int traits = name.startsWith("G_") ? Trait.GENERIC.mask() : 0;
    int poisonFlags = 0;
    int facts = 0;
    String family = name;
    GenericOpcode base = null;
    for (Enum<?> entry : entries) {
      if (entry instanceof Trait trait) {
        traits |= trait.mask();
      } else if (entry instanceof OpcodeFact fact) {
        facts |= fact.mask();
      } else if (entry instanceof Domain stated) {
        domain = stated;
      } else if (entry instanceof OpcodeFamily stated) {
        family = stated.label;
      } else if (entry instanceof GenericOpcode stated) {
        base = stated;
      } else {
        poisonFlags |= ((Flag) entry).mask();
      }
    }
    return new OpcodeRow(domain, traits, poisonFlags, facts, family, base);
  }
}
