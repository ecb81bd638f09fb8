package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Opcode;
import java.util.List;
import java.util.Set;

/**
 * A rule with one choice of fragment alternatives and operand order: one path of the match table.
 *
 * @param checks in the order in which they run
 * @param facts the checks, and the types that follow from them
 * @param specificity higher is tried first
 */
record Variant(
    Rule rule,
    Declaration declaration,
    Node pattern,
    Opcode opcode,
    List<Check> checks,
    Set<Check> facts,
    int specificity,
    Production.Result result) {}
