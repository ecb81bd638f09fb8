package dev.miracle.oracle.program.input;

import dev.miracle.oracle.ir.abi.Piece;
import java.math.BigInteger;
import java.util.Arrays;

/** Integers in memory. */
final class Bytes {
  private Bytes() {}

  /** Unsigned. */
  static BigInteger toInteger(byte[] bytes, boolean isBigEndian) {
    byte[] highestFirst = new byte[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      highestFirst[i] = bytes[isBigEndian ? i : bytes.length - 1 - i];
    }
    return new BigInteger(1, highestFirst);
  }

  static byte[] of(BigInteger value, int length, boolean isBigEndian) {
    byte[] highestFirst = value.toByteArray();
    byte[] bytes = new byte[length];
    for (int i = 0; i < Math.min(length, highestFirst.length); i++) {
      bytes[isBigEndian ? length - 1 - i : i] = highestFirst[highestFirst.length - 1 - i];
    }
    return bytes;
  }

  /** What a piece holds in an {@code area} of memory. */
  static BigInteger get(byte[] area, Piece piece, boolean isBigEndian) {
    int start = piece.stackOffset();
    return toInteger(Arrays.copyOfRange(area, start, start + piece.slice().bytes()), isBigEndian);
  }

  static void put(byte[] area, Piece piece, BigInteger content, boolean isBigEndian) {
    int length = piece.slice().bytes();
    System.arraycopy(of(content, length, isBigEndian), 0, area, piece.stackOffset(), length);
  }
}
