package dev.miracle.oracle.qemu;

import dev.miracle.selector.aarch64.isa.Registers;
import dev.miracle.selector.mir.PhysicalRegister;
import java.nio.ByteBuffer;
import java.util.function.LongBinaryOperator;

/** AArch64, with the relocations of the ELF ABI that the small and tiny code models use. */
final class AArch64Guest implements GuestArchitecture {
  private static final int WITHOUT_IMMEDIATE = 0xffe0_001f;
  private static final int SVC = 0xd400_0001;
  private static final int HLT = 0xd440_0000;

  /** Each turns a place and a target into the instruction's bits. */
  private enum Fixup {
    LD_PREL_LO19(273, (place, target) -> field((target - place) >> 2, 19, 5)),
    ADR_PREL_LO21(274, (place, target) -> adr(target - place)),
    ADR_PREL_PG_HI21(275, (place, target) -> adr((target >> 12) - (place >> 12))),
    ADD_ABS_LO12_NC(277, withinPage(0)),
    LDST8_ABS_LO12_NC(278, withinPage(0)),
    JUMP26(282, Fixup::branch),
    CALL26(283, Fixup::branch),
    LDST16_ABS_LO12_NC(284, withinPage(1)),
    LDST32_ABS_LO12_NC(285, withinPage(2)),
    LDST64_ABS_LO12_NC(286, withinPage(3)),
    LDST128_ABS_LO12_NC(299, withinPage(4));

    final int type;
    final LongBinaryOperator bits;

    Fixup(int type, LongBinaryOperator bits) {
      this.type = type;
      this.bits = bits;
    }

    private static long branch(long place, long target) {
      return field((target - place) >> 2, 26, 0);
    }

    private static long adr(long distance) {
      return field(distance, 2, 29) | field(distance >> 2, 19, 5);
    }

    private static LongBinaryOperator withinPage(int scale) {
      return (place, target) -> field((target & 0xfff) >> scale, 12, 10);
    }

    private static long field(long value, int width, int position) {
      return (value & (1L << width) - 1) << position;
    }
  }

  @Override
  public boolean reachesHost(ByteBuffer code, int from, int to) {
    for (int at = from; at < to; at += Integer.BYTES) {
      int opcode = code.getInt(at) & WITHOUT_IMMEDIATE;
      if (opcode == SVC || opcode == HLT) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean relocate(ByteBuffer code, int offset, int type, long place, long target) {
    for (Fixup fixup : Fixup.values()) {
      if (fixup.type == type) {
        code.putInt(offset, code.getInt(offset) | (int) fixup.bits.applyAsLong(place, target));
        return true;
      }
    }
    return false;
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
  public String preservedName(int unit) {
    int vector = unit - Registers.D.get(0).unit();
    return unit == Registers.SP.unit() ? "sp" : vector < 0 ? "x" + unit : "d" + vector;
  }
}
