package dev.miracle.oracle.interpreter;

/** What an opcode does. */
@FunctionalInterface
interface Meaning {
  /** Sets the operation's defs, or ends or redirects {@code run}. */
  void execute(Operation operation, ProgramRunner run);
}
