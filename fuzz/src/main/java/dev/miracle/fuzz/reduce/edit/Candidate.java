package dev.miracle.fuzz.reduce.edit;

import dev.miracle.oracle.program.Case;
import java.util.function.Supplier;

/**
 * An edited case: valid, but not judged yet.
 *
 * @param instructions what it costs to compile
 * @param text equal for two candidates only if they are the same
 */
public record Candidate(
    Case subject,
    Definedness definedness,
    Complexity complexity,
    int instructions,
    Supplier<String> text) {}
