package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.TargetOpcode;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a target adds to the rule language.
 *
 * @param features every feature that {@code requires} may name, and whether this target has it
 * @param instructions what a name in a rule's result stands for, or null if for no instruction
 */
public record Vocabulary(
    Machine machine,
    List<RuleFunction> functions,
    Map<String, Boolean> features,
    Function<String, @Nullable Named> instructions) {
  /** An opcode, and the values of its last operands, which a rule may leave out from the end. */
  public record Named(TargetOpcode opcode, List<Operand> defaults) {}

  /** A vocabulary in which each instruction has its own name and no defaults. */
  public Vocabulary(Machine machine, List<RuleFunction> functions, Map<String, Boolean> features) {
    this(
        machine,
        functions,
        features,
        name -> {
          TargetOpcode opcode = machine.opcode(name);
          return opcode == null ? null : new Named(opcode, List.of());
        });
  }
}
