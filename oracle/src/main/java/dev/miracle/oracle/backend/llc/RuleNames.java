package dev.miracle.oracle.backend.llc;

import java.util.Optional;

/** The names of combiner rules, which a release build of llc knows only by number. */
final class RuleNames {
  private RuleNames() {}

  static Optional<String> of(LlcProgram llc, String pass, int number) {
    return Optional.empty();
  }
}
