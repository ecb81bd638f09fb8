package dev.miracle.oracle.inputs;

/** How many inputs are generated for a function. */
public sealed interface InputBudget {
  /** For a search, which gains more from another function than from another input. */
  InputBudget QUICK = new Quick(InputGenerator.COUNT);

  /** For a test that is run once. */
  InputBudget THOROUGH = new Thorough();

  InputBudget NONE = new AtMost(0);

  /** At least {@code count}. */
  record Quick(int count) implements InputBudget {}

  record Thorough() implements InputBudget {}

  /** The user's number. */
  record AtMost(int count) implements InputBudget {}
}
