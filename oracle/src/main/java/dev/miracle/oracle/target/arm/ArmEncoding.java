package dev.miracle.oracle.target.arm;

import dev.miracle.oracle.target.arch.InstructionEncoding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;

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
    public Optional<String> misemulated(ByteBuffer code, int from, int to) {
      int at = from;
      while (code.order() == ByteOrder.BIG_ENDIAN && at + Integer.BYTES <= to) {
        int word = code.getInt(at);
        for (Form form : LITTLE_ENDIAN_ONLY) {
          if ((word & form.mask) == form.bits) {
            return Optional.of("big-endian " + form.name);
          }
        }
        at += code.getChar(at) < FIRST_WIDE_THUMB ? Character.BYTES : Integer.BYTES;
      }
      return Optional.empty();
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

  private record Form(String name, int mask, int bits) {}

  /**
   * QEMU's mve_helper.c moves these in words, and takes a word's elements in little-endian order.
   */
  private static final List<Form> LITTLE_ENDIAN_ONLY =
      List.of(
          new Form("vld2, vld4, vst2 and vst4 of 8 or 16 bits", 0xff80_1f1e, 0xfc80_1e00),
          new Form("vldrd and vstrd with offsets", 0xef80_1f80, 0xec80_0f80),
          new Form("vldrd and vstrd with bases", 0xff01_1f00, 0xfd00_1f00));

  private static final int FIRST_WIDE_THUMB = 0xe800;
  private static final int SEMIHOSTING_BKPT = 0xbeab;
}
