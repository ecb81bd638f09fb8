package dev.miracle.selector.arm.isa;

import static dev.miracle.selector.arm.isa.OperandKind.between;
import static dev.miracle.selector.arm.isa.OperandKind.immediate;
import static dev.miracle.selector.arm.isa.OperandKind.register;
import static dev.miracle.selector.arm.isa.OperandKind.signedOffset;
import static dev.miracle.selector.arm.isa.OperandKind.split;
import static dev.miracle.selector.mir.PhysicalRegister.NONE;

import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.RegisterClass;
import java.util.List;
import java.util.Map;

/** The kinds of operand that only {@code mve.table} names. */
final class VectorOperands {
  /** The conditions of a comparison, in the order of their encoding. */
  private static final List<String> TESTS = List.of("eq", "ne", "hs", "hi", "ge", "lt", "gt", "le");

  private VectorOperands() {}

  static void addTo(Map<String, OperandKind> kinds) {
    kinds.put("q", register(Registers.MQPR, n -> n));
    kinds.put("low", register(Registers.tGPR, n -> n));
    kinds.put("even", register(Registers.tGPREven, n -> n >> 1));
    kinds.put("scalar", register(Registers.GPRwithZR, n -> n));
    kinds.put("bytes7", signedOffset(127, 1));
    kinds.put("halves7", signedOffset(127, 2));
    predication(kinds);
    for (int bits : new int[] {8, 16, 32}) {
      int half = 64 / bits;
      kinds.put("left" + bits, between(0, bits - 1));
      kinds.put("right" + bits, between(1, bits).encodedAs(n -> split(bits - n, 0)));
      kinds.put(
          "lane" + bits,
          between(0, 2 * half - 1)
              .encodedAs(n -> split(n % half, n / half))
              .writtenAs(Long::toString));
    }
    kinds.put("splat8", splat(0xE, 1));
    kinds.put("splat16", splat(0x8, 2));
    kinds.put("splat32", splat(0x0, 4));
  }

  private static void predication(Map<String, OperandKind> kinds) {
    RegisterClass mask = new RegisterClass("vccr", List.of(Registers.VPR, NONE), null);
    kinds.put("mask", register(mask, n -> n).usually(NONE));
    kinds.put(
        "unused", register(new RegisterClass("noreg", List.of(NONE), null), n -> n).usually(NONE));
    kinds.put("never", between(0, 0).usually(Immediate.of(0)));
    kinds.put("vpt", between(0, 1).writtenAs(n -> n == 0 ? "" : "t").usually(Immediate.of(0)));
    kinds.put(
        "block",
        immediate(
            "8, 4, 2 or 1, for one to four instructions",
            n -> n <= 8 && n > 0 && Long.bitCount(n) == 1,
            n -> split(n, 0),
            n -> "t".repeat(3 - Long.numberOfTrailingZeros(n))));
    kinds.put("itest", test("eq", "ne"));
    kinds.put("utest", test("hs", "hi"));
    kinds.put("stest", test("ge", "lt", "gt", "le"));
    kinds.put("ftest", test("eq", "ne", "ge", "lt", "gt", "le"));
  }

  /** One of these condition codes. The middle bit of its encoding lies apart. */
  private static OperandKind test(String... names) {
    List<String> allowed = List.of(names);
    return immediate(
        "the code of " + String.join(" or ", allowed),
        n -> n >= 0 && n < Conditions.ALWAYS && allowed.contains(Conditions.suffix(n)),
        n -> {
          int test = TESTS.indexOf(Conditions.suffix(Math.floorMod(n, Conditions.ALWAYS)));
          return split(test >> 1 & 2 | test & 1, test >> 1);
        },
        Conditions::suffix);
  }

  /** A byte, below a mode that says which of a lane's {@code bytes} it is. Zero is the first. */
  private static OperandKind splat(int firstMode, int bytes) {
    return immediate(
        "a byte plus 256 times its mode",
        n -> {
          long step = (n >> 8) - firstMode;
          return step == 0 || (step > 0 && step < 2L * bytes && step % 2 == 0 && (n & 255) != 0);
        },
        n -> split(n & 255, n >> 8),
        n -> "#0x" + Long.toHexString((n & 255) << 4 * ((n >> 8) - firstMode)));
  }
}
