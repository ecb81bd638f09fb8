package dev.miracle.selector.rules;

import java.util.Locale;

/** What an expression of the rule language yields. At run time each is a {@code long}. */
public enum Kind {
  NUMBER,
  /** 0 or 1. */
  CONDITION,
  /** The ordinal of an integer predicate. */
  PREDICATE,
  /** The ordinal of a float predicate. */
  FLOAT_PREDICATE,
  /** The id of a virtual register. */
  REGISTER,
  /** The width of a type. */
  TYPE,
  BLOCK,
  /** A stack object or a symbol. */
  ADDRESS;

  @Override
  public String toString() {
    return (this == ADDRESS ? "an " : "a ") + name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
