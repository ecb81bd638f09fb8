package dev.miracle.selector.rules;

import java.util.Locale;

/** A pass that runs rules. Each has a match table of its own. */
public enum Phase {
  PRE_LEGALIZER,
  POST_LEGALIZER,
  SELECTION;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
