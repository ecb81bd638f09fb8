package dev.miracle.oracle.target.aarch64;

import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.oracle.target.arch.Architecture;
import dev.miracle.oracle.target.arch.Relocations;
import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.mir.Machine;
import java.nio.ByteBuffer;

/** AArch64, in either byte order. */
public final class AArch64Architecture implements Architecture {
  public static final Architecture AARCH64 = new AArch64Architecture(false);
  public static final Architecture AARCH64_BE = new AArch64Architecture(true);

  private static final int WITHOUT_IMMEDIATE = 0xffe0_001f;
  private static final int SVC = 0xd400_0001;
  private static final int HLT = 0xd440_0000;

  private final Abi abi = new AArch64Abi();

  private final boolean isBigEndian;

  private AArch64Architecture(boolean isBigEndian) {
    this.isBigEndian = isBigEndian;
  }

  @Override
  public Machine machine() {
    return isBigEndian ? AArch64.BIG_ENDIAN : AArch64.MACHINE;
  }

  @Override
  public Abi abi() {
    return abi;
  }

  @Override
  public Relocations relocations() {
    return AArch64Relocations.ALL;
  }

  @Override
  public VectorUnit vectorUnit() {
    return VectorUnit.NEON;
  }

  @Override
  public boolean isNamedBy(String triple) {
    return triple.matches(isBigEndian ? "aarch64_be(-.*)?" : "(aarch64|arm64e?)(-.*)?");
  }

  @Override
  public boolean isOwnVersion(String triple) {
    return triple.matches("(aarch64|arm64)(-.*)?");
  }

  @Override
  public String instructionSetOf(String assembly) {
    return "A64";
  }

  @Override
  public boolean hasFastIsel() {
    return true;
  }

  @Override
  public int functionAddressBias() {
    return 0;
  }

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
}
