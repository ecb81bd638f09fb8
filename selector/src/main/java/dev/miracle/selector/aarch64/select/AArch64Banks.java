package dev.miracle.selector.aarch64.select;

import static dev.miracle.selector.aarch64.isa.Registers.FPR;
import static dev.miracle.selector.aarch64.isa.Registers.GPR;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.select.BankPolicy;
import org.jspecify.annotations.Nullable;

/** Integers are computed in W and X registers. Other widths exist only as B, H and Q. */
public final class AArch64Banks implements BankPolicy {
  @Override
  public RegisterBank defaultBank() {
    return GPR;
  }

  @Override
  public RegisterBank floatBank() {
    return FPR;
  }

  @Override
  public @Nullable RegisterBank bankOf(Type type) {
    return !type.isVector() && (type.bits() == 32 || type.bits() == 64) ? null : FPR;
  }

  @Override
  public @Nullable RegisterBank bankOf(Instruction instruction, int index) {
    RegisterBank byType = bankOf(instruction.type(index));
    if (byType != null) {
      return byType;
    }
    Opcode opcode = instruction.opcode();
    boolean movesWholeRegister =
        (opcode == G_LOAD || opcode == G_STORE)
            && index == 0
            && instruction.access().type().bits() == instruction.type(0).bits();
    return movesWholeRegister || opcode == G_IMPLICIT_DEF ? null : GPR;
  }
}
