package dev.miracle.oracle.run;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.arm.isa.Registers;
import dev.miracle.selector.mir.PhysicalRegister;
import java.nio.ByteBuffer;

/** 32-bit Arm, in either instruction set and either profile. */
final class ArmGuest implements GuestArchitecture {
  private static final int ARM_UDF = 0xe7f0_00f0;
  private static final int THUMB_UDF_TWICE = 0xde00_de00;
  private static final int FIRST_WIDE_THUMB = 0xe800;
  private static final int SEMIHOSTING_BKPT = 0xbeab;

  private final boolean isThumb;
  private final boolean hasMve;

  ArmGuest(Target target) {
    isThumb = target.isThumb();
    hasMve = target == Target.MVE;
  }

  @Override
  public boolean reachesHost(ByteBuffer code, int from, int to) {
    int at = from;
    while (at + (isThumb ? Character.BYTES : Integer.BYTES) <= to) {
      if (isThumb ? isThumbHostCall(code.getChar(at)) : isArmHostCall(code.getInt(at))) {
        return true;
      }
      at += isThumb && code.getChar(at) < FIRST_WIDE_THUMB ? Character.BYTES : Integer.BYTES;
    }
    return false;
  }

  /** SVC, HLT or the semihosting breakpoint. */
  private static boolean isThumbHostCall(int half) {
    return (half & 0xff00) == 0xdf00 || (half & 0xffc0) == 0xba80 || half == SEMIHOSTING_BKPT;
  }

  /** SVC under any condition, or HLT. */
  private static boolean isArmHostCall(int word) {
    boolean isConditional = word >>> 28 != 0xf;
    return isConditional
        && ((word & 0x0f00_0000) == 0x0f00_0000 || (word & 0x0ff0_00f0) == 0x0100_0070);
  }

  @Override
  public int undefinedInstructions() {
    return isThumb ? THUMB_UDF_TWICE : ARM_UDF;
  }

  @Override
  public boolean canPass(PhysicalRegister register) {
    return register.unit() < Registers.SP.unit()
        || register == Registers.CPSR
        || isExtension(register);
  }

  @Override
  public boolean canReturn(PhysicalRegister register) {
    int vector = vectorNumber(register.unit());
    return register.unit() < 4
        || register == Registers.IP
        || (isExtension(register) && (vector < 4 || vector > 7));
  }

  private boolean isExtension(PhysicalRegister register) {
    return register.bank().equals(Registers.FPRB)
        ? !hasMve || vectorNumber(register.unit()) < 8
        : hasMve && register == Registers.VPR;
  }

  private static int vectorNumber(int unit) {
    return unit - Registers.Q.get(0).unit();
  }

  @Override
  public String preservedName(int slot) {
    int unit = slot / 2;
    if (unit == Registers.FPSCR.unit()) {
      return "fpscr's modes";
    } else if (unit == Registers.ITSTATE.unit()) {
      return "open VPT blocks";
    }
    return unit < Registers.R.size()
        ? Registers.R.get(unit).name()
        : "d" + (2 * vectorNumber(unit) + slot % 2);
  }
}
