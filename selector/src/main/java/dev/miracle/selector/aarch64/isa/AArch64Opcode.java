package dev.miracle.selector.aarch64.isa;

import dev.miracle.selector.mir.OperandSpec;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.Trait;
import java.util.List;

/** The instruction table. */
public enum AArch64Opcode implements TargetOpcode {
  RET_ReallyLR;

  @Override
  public List<OperandSpec> operands() {
    return List.of();
  }

  @Override
  public int defCount() {
    return 0;
  }

  @Override
  public int traits() {
    return Trait.maskOf(Trait.TERMINATOR, Trait.BARRIER, Trait.RETURN);
  }
}
