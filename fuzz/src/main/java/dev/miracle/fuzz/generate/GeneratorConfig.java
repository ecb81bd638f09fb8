package dev.miracle.fuzz.generate;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Machine;
import java.util.EnumSet;
import java.util.Set;

/**
 * All that decides a function, apart from its bytes.
 *
 * @param machine gives the pointer type, the argument registers and the return
 * @param only the classes of functions to draw from
 * @param supported what the backend under test can take
 * @param policy how likely each decision is
 */
public record GeneratorConfig(
    Machine machine, Set<Domain> only, SupportedOperations supported, GeneratorPolicy policy) {
  /** The classes that a campaign mixes unless it is told otherwise. */
  public static final Set<Domain> CLASSES = Set.of(Domain.values());

  /** MIR cannot call a target's intrinsics; those that it has are of the class {@code OTHER}. */
  public GeneratorConfig {
    Set<Domain> own = EnumSet.copyOf(only);
    own.remove(Domain.INTRINSIC);
    only = own.isEmpty() ? Set.of(Domain.OTHER) : Set.copyOf(own);
  }

  /** With the default policy. */
  public GeneratorConfig(Machine machine, Set<Domain> only, SupportedOperations supported) {
    this(machine, only, supported, GeneratorPolicy.DEFAULT);
  }

  /** Every class, opcode, width and flag. */
  public static GeneratorConfig of(Machine machine) {
    return new GeneratorConfig(machine, CLASSES, SupportedOperations.EVERYTHING);
  }

  public GeneratorConfig with(SupportedOperations supported) {
    return new GeneratorConfig(machine, only, supported, policy);
  }

  public GeneratorConfig with(GeneratorPolicy policy) {
    return new GeneratorConfig(machine, only, supported, policy);
  }
}
