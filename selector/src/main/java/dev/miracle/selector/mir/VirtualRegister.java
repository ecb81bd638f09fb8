package dev.miracle.selector.mir;

import org.jspecify.annotations.Nullable;

/** An SSA value. Its definition and use count follow the instructions that are in a block. */
public final class VirtualRegister implements Register {
  private final int id;
  private Type type;
  private @Nullable String name;
  private @Nullable RegisterBank bank;
  private @Nullable RegisterClass registerClass;
  @Nullable Instruction definition;
  int useCount;

  VirtualRegister(int id, Type type) {
    this.id = id;
    this.type = type;
  }

  /** Dense within its function, so side tables are arrays of {@code registerCount()} entries. */
  public int id() {
    return id;
  }

  @Override
  public Type type() {
    return type;
  }

  public void setType(Type type) {
    this.type = type;
  }

  @Override
  public int bits() {
    return type == Type.NONE && registerClass != null ? registerClass.bits() : type.bits();
  }

  /** The name in the source, without {@code %}; all digits for a numbered register. */
  public @Nullable String name() {
    return name;
  }

  public void setName(@Nullable String name) {
    this.name = name;
  }

  /** The assigned bank, else the bank of the class. */
  public @Nullable RegisterBank bank() {
    return bank;
  }

  /** Assigns a bank in place of any class. */
  public void setBank(@Nullable RegisterBank bank) {
    this.bank = bank;
    registerClass = null;
  }

  public @Nullable RegisterClass registerClass() {
    return registerClass;
  }

  public void setRegisterClass(RegisterClass registerClass) {
    this.registerClass = registerClass;
    bank = registerClass.bank();
  }

  public @Nullable Instruction definition() {
    return definition;
  }

  public int useCount() {
    return useCount;
  }

  @Override
  public String toString() {
    return "%" + (name == null ? id : name);
  }
}
