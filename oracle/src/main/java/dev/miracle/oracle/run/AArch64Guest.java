package dev.miracle.oracle.run;

import dev.miracle.selector.aarch64.isa.Registers;
import dev.miracle.selector.mir.PhysicalRegister;
import java.nio.ByteBuffer;

final class AArch64Guest implements GuestArchitecture {
  private static final int WITHOUT_IMMEDIATE = 0xffe0_001f;
  private static final int SVC = 0xd400_0001;
  private static final int HLT = 0xd440_0000;

  @Override
  public boolean reachesHost(ByteBuffer code, int from, int to) {
    for (int at = from; at + Integer.BYTES <= to; at += Integer.BYTES) {
      int opcode = code.getInt(at) & WITHOUT_IMMEDIATE;
      if (opcode == SVC || opcode == HLT) {
        return true;
      }
    }
    return false;
  }

  @Override
  public int undefinedInstructions() {
    return 0;
  }

  @Override
  public boolean canPass(PhysicalRegister register) {
    return register.unit() != Registers.LR.unit() && register.unit() != Registers.SP.unit();
  }

  @Override
  public boolean canReturn(PhysicalRegister register) {
    int number = register.encoding();
    return register.bank().equals(Registers.GPR)
        ? number < 19
        : register.bank().equals(Registers.FPR) && (number < 8 || number > 15);
  }

  @Override
  public String preservedName(int slot) {
    int unit = slot / 2;
    int vector = unit - Registers.D.get(0).unit();
    return unit == Registers.SP.unit() ? "sp" : vector < 0 ? "x" + unit : "d" + vector;
  }
}
