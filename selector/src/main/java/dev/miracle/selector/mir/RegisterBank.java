package dev.miracle.selector.mir;

/** A register file, such as {@code gpr}. Banks are compared by identity. */
public final class RegisterBank {
  private final String name;

  public RegisterBank(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }

  @Override
  public String toString() {
    return name;
  }
}
