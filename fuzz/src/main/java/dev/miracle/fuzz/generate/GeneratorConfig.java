package dev.miracle.fuzz.generate;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Machine;
import java.util.Set;

/**
 * All that decides a function, apart from its bytes.
 *
 * @param machine gives the pointer type, the argument registers and the return
 * @param only the classes of functions to draw from
 * @param repertoire what the backend under test can take
 */
public record GeneratorConfig(Machine machine, Set<Domain> only, SupportedOperations supported) {
  /** The classes that a campaign mixes unless it is told otherwise. */
  public static final Set<Domain> CLASSES = Set.of(Domain.values());

  /** Every class, opcode, width and flag. */
  public static GeneratorConfig of(Machine machine) {
    return new GeneratorConfig(machine, CLASSES, SupportedOperations.EVERYTHING);
  }

  public GeneratorConfig with(SupportedOperations supported) {
    return new GeneratorConfig(machine, only, supported);
  }
}
