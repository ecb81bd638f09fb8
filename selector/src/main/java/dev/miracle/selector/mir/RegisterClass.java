package dev.miracle.selector.mir;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The physical registers that an operand admits. Classes are compared by identity. */
public final class RegisterClass {
  private final String name;
  private final List<PhysicalRegister> members;
  private final Set<PhysicalRegister> memberSet;
  private final @Nullable PhysicalRegister zeroRegister;

  public RegisterClass(
      String name, List<PhysicalRegister> members, @Nullable PhysicalRegister zeroRegister) {
    this.name = name;
    this.members = List.copyOf(members);
    this.memberSet = Set.copyOf(members);
    this.zeroRegister = zeroRegister;
  }

  /** The name in MIR, which is lower case. */
  public String name() {
    return name;
  }

  public int bits() {
    return members.get(0).bits();
  }

  public RegisterBank bank() {
    return members.get(0).bank();
  }

  public List<PhysicalRegister> members() {
    return members;
  }

  public boolean contains(PhysicalRegister register) {
    return memberSet.contains(register);
  }

  /** The register that stands for a constant zero in operands of this class, if it names one. */
  public @Nullable PhysicalRegister zeroRegister() {
    return zeroRegister;
  }

  @Override
  public String toString() {
    return name;
  }
}
