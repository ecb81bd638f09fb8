package dev.miracle.fuzz.issue.driver;

/** How closely a driver copies the run that failed. Each step makes it longer. */
public enum Fidelity {
  /** Only the registers and the bytes that the input states. */
  STATED,
  /** Also the junk in the other registers and on the stack, and what a callee destroys. */
  JUNK,
  /** Also the junk in memory. */
  EXACT
}
