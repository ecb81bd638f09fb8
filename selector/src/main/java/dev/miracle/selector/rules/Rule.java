package dev.miracle.selector.rules;

import java.util.Set;

/**
 * One instance of a rule: the unit of coverage and blame.
 *
 * @param id the index in {@link RuleSet#rules}
 * @param name the declared name, then the first value of each {@code for} row: {@code shl-imm.s32}
 * @param source file and line
 */
public record Rule(int id, String name, String source, Set<Phase> phases, boolean unchecked) {}
