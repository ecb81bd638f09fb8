package dev.miracle.oracle.process;

import java.util.Map;

/** One of the libraries of {@code src/main/host}, with the variables that it reads. */
public record Preload(String library, Map<String, String> variables) {}
