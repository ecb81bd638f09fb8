package dev.miracle.selector.mir;

/** A named slice of one storage unit of the machine: {@code $w3} is the low half of unit 3. */
public final class PhysicalRegister implements Register {
  /** What a register is for, where that limits its use. */
  public enum Role {
    VALUE,
    ZERO,
    STACK_POINTER,
    STATUS,
    ABSENT
  }

  /** {@code $noreg}. */
  public static final PhysicalRegister NONE =
      new PhysicalRegister("noreg", Role.ABSENT, new RegisterBank("_"), -1, 0, 0, 0);

  private final String name;
  private final Role role;
  private final RegisterBank bank;
  private final int unit;
  private final int offset;
  private final int bits;
  private final int encoding;

  public PhysicalRegister(
      String name, Role role, RegisterBank bank, int unit, int offset, int bits, int encoding) {
    this.name = name;
    this.role = role;
    this.bank = bank;
    this.unit = unit;
    this.offset = offset;
    this.bits = bits;
    this.encoding = encoding;
  }

  /** The name in MIR, without {@code $}. */
  public String name() {
    return name;
  }

  public Role role() {
    return role;
  }

  public RegisterBank bank() {
    return bank;
  }

  /** The storage that this register shares with its aliases, below {@link Machine#unitCount}. */
  public int unit() {
    return unit;
  }

  /** The position of this register's lowest bit in its unit. */
  public int offset() {
    return offset;
  }

  @Override
  public int bits() {
    return bits;
  }

  public boolean overlaps(PhysicalRegister other) {
    return unit == other.unit && offset < other.offset + other.bits && other.offset < offset + bits;
  }

  /** The number that instructions hold. */
  public int encoding() {
    return encoding;
  }

  @Override
  public Type type() {
    return Type.NONE;
  }

  @Override
  public String toString() {
    return "$" + name;
  }
}
