package dev.miracle.oracle.target.arm;

import dev.miracle.oracle.target.arch.InstructionEncoding;
import java.nio.ByteBuffer;

/** The two instruction sets of 32-bit Arm. A big-endian object has them big-endian too. */
enum ArmEncoding implements InstructionEncoding {
  A32 {
    @Override
    public int addressBias() {
      return 0;
    }

    /** SVC under any condition, or HLT. */
    @Override
    public boolean reachesHost(ByteBuffer code, int from, int to) {
      for (int at = from; at + Integer.BYTES <= to; at += Integer.BYTES) {
        int word = code.getInt(at);
        boolean isConditional = word >>> 28 != 0xf;
        if (isConditional
            && ((word & 0x0f00_0000) == 0x0f00_0000 || (word & 0x0ff0_00f0) == 0x0100_0070)) {
          return true;
        }
      }
      return false;
    }

    @Override
    public int undefinedInstructions() {
      return 0xe7f0_00f0;
    }

    @Override
    public void makeLittleEndian(ByteBuffer code, int from, int to) {
      for (int at = from; at + Integer.BYTES <= to; at += Integer.BYTES) {
        code.putInt(at, Integer.reverseBytes(code.getInt(at)));
      }
    }
  },

  T32 {
    @Override
    public int addressBias() {
      return 1;
    }

    /** SVC, HLT or the semihosting breakpoint. */
    @Override
    public boolean reachesHost(ByteBuffer code, int from, int to) {
      int at = from;
      while (at + Character.BYTES <= to) {
        int half = code.getChar(at);
        if ((half & 0xff00) == 0xdf00 || (half & 0xffc0) == 0xba80 || half == SEMIHOSTING_BKPT) {
          return true;
        }
        at += half < FIRST_WIDE_THUMB ? Character.BYTES : Integer.BYTES;
      }
      return false;
    }

    @Override
    public int undefinedInstructions() {
      return 0xde00_de00;
    }

    @Override
    public void makeLittleEndian(ByteBuffer code, int from, int to) {
      for (int at = from; at + Character.BYTES <= to; at += Character.BYTES) {
        code.putChar(at, Character.reverseBytes(code.getChar(at)));
      }
    }
  };

  private static final int FIRST_WIDE_THUMB = 0xe800;
  private static final int SEMIHOSTING_BKPT = 0xbeab;
}
