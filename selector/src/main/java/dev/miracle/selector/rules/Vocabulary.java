package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Machine;
import java.util.List;
import java.util.Map;

/**
 * What a target adds to the rule language.
 *
 * @param features every feature that {@code requires} may name, and whether this target has it
 */
public record Vocabulary(
    Machine machine, List<RuleFunction> functions, Map<String, Boolean> features) {}
