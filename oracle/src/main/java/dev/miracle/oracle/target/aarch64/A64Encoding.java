package dev.miracle.oracle.target.aarch64;

import dev.miracle.oracle.target.arch.InstructionEncoding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A64's instructions are little-endian even in a big-endian object. */
enum A64Encoding implements InstructionEncoding {
  A64;

  private static final int WITHOUT_IMMEDIATE = 0xffe0_001f;
  private static final int SVC = 0xd400_0001;
  private static final int HLT = 0xd440_0000;

  @Override
  public int addressBias() {
    return 0;
  }

  @Override
  public boolean reachesHost(ByteBuffer code, int from, int to) {
    boolean isReversed = code.order() == ByteOrder.BIG_ENDIAN;
    for (int at = from; at + Integer.BYTES <= to; at += Integer.BYTES) {
      int word = isReversed ? Integer.reverseBytes(code.getInt(at)) : code.getInt(at);
      if ((word & WITHOUT_IMMEDIATE) == SVC || (word & WITHOUT_IMMEDIATE) == HLT) {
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
  public void makeLittleEndian(ByteBuffer code, int from, int to) {}
}
