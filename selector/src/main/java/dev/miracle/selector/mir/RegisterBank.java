package dev.miracle.selector.mir;

/** A register file, such as {@code gpr}. Banks are compared by identity. */
public final class RegisterBank {
  private final String name;

  private final boolean holdsPredicates;

  public RegisterBank(String name) {
    this(name, false);
  }

  private RegisterBank(String name, boolean holdsPredicates) {
    this.name = name;
    this.holdsPredicates = holdsPredicates;
  }

  public static RegisterBank ofPredicates(String name) {
    return new RegisterBank(name, true);
  }

  /** Whether its values are vectors of {@code s1}, whose widths are not those of its registers. */
  public boolean holdsPredicates() {
    return holdsPredicates;
  }

  public String name() {
    return name;
  }

  @Override
  public String toString() {
    return name;
  }
}
