package dev.miracle.selector.arm.isa;

import static dev.miracle.selector.arm.isa.OperandKind.*;
import static dev.miracle.selector.arm.isa.Registers.*;
import static dev.miracle.selector.mir.PhysicalRegister.NONE;

import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.OperandSpec.BlockSpec;
import dev.miracle.selector.mir.OperandSpec.SymbolSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterClass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** The kinds of operand that the tables name. Immediates are packed as in LLVM's MIR. */
final class OperandKinds {
  /** The shifts by LLVM's number for them, and the encoding of each. */
  private static final List<String> SHIFTS = List.of("lsl", "asr", "lsl", "lsr", "ror");

  private static final List<Integer> SHIFT_TYPES = List.of(0, 2, 0, 1, 3);
  private static final int ASR = 1;
  private static final int LSL = 2;
  private static final int ROR = 4;

  private final Map<String, OperandKind> kinds = new HashMap<>();
  private final boolean thumb;

  private OperandKinds(boolean thumb) {
    this.thumb = thumb;
  }

  static Map<String, OperandKind> forEncoding(boolean thumb) {
    OperandKinds all = new OperandKinds(thumb);
    all.registers();
    all.registerLists();
    all.numbers();
    all.shifts();
    all.addresses();
    all.control();
    VectorOperands.addTo(all.kinds);
    return all.kinds;
  }

  private static RegisterClass orNone(String name, List<PhysicalRegister> members) {
    return new RegisterClass(name, Stream.concat(members.stream(), Stream.of(NONE)).toList(), null);
  }

  private void registers() {
    // Twice over, because some Thumb encodings repeat a register.
    kinds.put("gpr", register(GPR, n -> n * 0x11));
    kinds.put("sp", register(new RegisterClass("gprsp", List.of(SP), null), n -> n));
    kinds.put("optional", register(orNone("gpr", R), n -> n));
    kinds.put("none", register(orNone("noreg", List.of()), n -> n));
    kinds.put("spr", register(SPR, n -> split(n >> 1, n & 1)));
    kinds.put("dpr", register(DPR, OperandKinds::doubleRegister));
    kinds.put(
        "dpair",
        register(QPR, n -> doubleRegister(2 * n))
            .writtenAs(n -> "d" + 2 * n + ", d" + (2 * n + 1)));
    kinds.put("vccr", register(VCCR, n -> n));
  }

  private static long doubleRegister(long number) {
    return split(number & 15, number >> 4);
  }

  private void registerLists() {
    for (boolean loaded : new boolean[] {false, true}) {
      String name = loaded ? "loaded" : "stored";
      kinds.put(
          name,
          of(registerIn(GPR, loaded), n -> n, OperandKinds::listText)
              .encodedBy(OperandKinds::listMask));
      kinds.put(
          "d" + name,
          of(registerIn(DPR, loaded), n -> n, OperandKinds::listText)
              .encodedBy(
                  (first, at, index) ->
                      split((first & 15) << 8 | 2L * (at.explicitCount() - index), first >> 4)));
    }
  }

  private static long listMask(long first, Instruction instruction, int index) {
    long mask = 1L << first;
    for (int i = index + 1; i < instruction.explicitCount(); i++) {
      mask |= 1L << ((PhysicalRegister) instruction.operand(i)).encoding();
    }
    return mask;
  }

  private static String listText(long unusedFirst, Instruction instruction, int index) {
    StringJoiner names = new StringJoiner(", ");
    for (int i = index; i < instruction.explicitCount(); i++) {
      names.add(registerName(instruction, i));
    }
    return names.toString();
  }

  private void numbers() {
    kinds.put("u2", between(0, 3));
    kinds.put("u5", between(0, 31));
    kinds.put("u8", between(0, 255));
    kinds.put("word", between(Integer.MIN_VALUE, 0xFFFFFFFFL));
    kinds.put("half", between(0, 0xFFFF).encodedAs(n -> split(n >> 12, n)));
    kinds.put("width", between(0, 31).writtenAs(n -> "#" + (n + 1)));
    kinds.put("system", between(0, 15).usually(Immediate.of(15)));
    kinds.put(
        "modified",
        immediate(
            "a modified immediate",
            n -> ModifiedImmediate.isEncodable(n, thumb),
            n -> ModifiedImmediate.encode((int) n, thumb) & 0xFFF,
            n -> "#" + Integer.toUnsignedString((int) n)));
    kinds.put(
        "kept",
        immediate(
            "a word with one run of zeros",
            n -> Integer.bitCount(~(int) n) == highestZero(n) - lowestZero(n) + 1,
            n -> split(lowestZero(n), highestZero(n)),
            n -> "#" + lowestZero(n) + ", #" + Integer.bitCount(~(int) n)));
    // A sign, an exponent from -3 to 4 with its top bit inverted, and four bits of fraction.
    kinds.put(
        "float",
        between(0, 255)
            .writtenAs(
                n ->
                    (n < 128 ? "#" : "#-")
                        + Math.scalb(16f + (n & 15), (int) (n >> 4 & 7 ^ 4) - 7)));
  }

  private static int lowestZero(long word) {
    return Integer.numberOfTrailingZeros(~(int) word);
  }

  private static int highestZero(long word) {
    return 31 - Integer.numberOfLeadingZeros(~(int) word);
  }

  private void shifts() {
    kinds.put("to31", between(1, 31));
    kinds.put("to32", between(1, 32));
    kinds.put("rotation", between(0, 3).writtenAs(n -> n == 0 ? "" : ", ror #" + 8 * n));
    kinds.put(
        "shifter",
        between(ASR, ROR).encodedAs(OperandKinds::shiftType).writtenAs(n -> SHIFTS.get((int) n)));
    kinds.put(
        "shift",
        immediate(
            "a kind of shift plus eight times its amount",
            n -> (n & 7) != 0 && isShift(n & 7, n >> 3),
            n -> split(n >> 3, shiftType(n & 7)),
            n -> shiftText(n & 7, n >> 3)));
  }

  /** A right shift by 32 is encoded as one by 0, and LLVM writes it either way. */
  private static boolean isShift(long kind, long amount) {
    return switch ((int) kind) {
      case 0 -> amount == 0;
      case LSL -> amount >= 0 && amount < 32;
      case ROR -> amount > 0 && amount < 32;
      default -> kind < ROR && amount >= 0 && amount <= 32;
    };
  }

  private static long shiftType(long kind) {
    return SHIFT_TYPES.get(Math.floorMod(kind, SHIFT_TYPES.size()));
  }

  private static String shiftText(long kind, long amount) {
    String name = SHIFTS.get((int) kind);
    return name + " #" + (amount == 0 && !name.equals("lsl") ? 32 : amount);
  }

  private void addresses() {
    kinds.put("u12", between(0, 4095).asOffset(n -> n, n -> n));
    kinds.put("negative8", between(-255, -1).encodedAs(n -> split(-n, 0)));
    kinds.put("signed8", signedOffset(255, 1));
    kinds.put("signed12", signedOffset(4095, 1));
    kinds.put("words7", signedOffset(127, 4));
    kinds.put("offset2", signAbove(12, 1));
    kinds.put("offset5", signAbove(8, 4));
    OperandKind offset3 = signAbove(8, 1);
    kinds.put(
        "offset3",
        offset3
            .encodedBy(
                (n, at, index) ->
                    at.operand(index - 1) instanceof PhysicalRegister rm && rm != NONE
                        ? split(rm.encoding(), ~n >> 7 & 2)
                        : split(n, ~n >> 7 & 2 | 1))
            .writtenBy(
                (n, at, index) ->
                    at.operand(index - 1) == NONE
                        ? offset3.writer().text(n, at, index)
                        : sign(n >> 8) + registerName(at, index - 1)));
    kinds.put(
        "index2",
        immediate(
                "an amount, plus 4096 to subtract, plus 8192 times a kind of shift",
                n -> n >= 0 && n >> 16 == 0 && isShift(n >> 13, n & 0xFFF),
                n -> split((n & 31) << 2 | shiftType(n >> 13), ~n >> 12),
                n -> "")
            .writtenBy(
                (n, at, index) ->
                    sign(n >> 12)
                        + registerName(at, index - 1)
                        + ", "
                        + shiftText(n >> 13, n & 63)));
  }

  /** A count of {@code unit}s in {@code bits} bits, below a bit that is set to subtract them. */
  private static OperandKind signAbove(int bits, int unit) {
    long mask = (1L << bits) - 1;
    return between(0, 2 * mask + 1)
        .encodedAs(n -> split(n, ~n >> bits))
        .writtenAs(n -> "#" + sign(n >> bits) + (n & mask) * unit)
        .asOffset(
            n -> (n & mask) * (n > mask ? -unit : unit),
            bytes -> Math.abs(bytes) / unit | (bytes < 0 ? mask + 1 : 0));
  }

  private static String sign(long subtracts) {
    return (subtracts & 1) == 0 ? "" : "-";
  }

  private void control() {
    RegisterClass flags = orNone("ccr", List.of(CPSR));
    OperandKind condition = between(0, Conditions.ALWAYS).writtenAs(Conditions::suffix);
    kinds.put("condition", condition.usually(Immediate.of(Conditions.ALWAYS)));
    kinds.put("flags", register(flags, n -> n).usually(NONE));
    kinds.put(
        "sets",
        of(registerIn(flags, true), n -> n, (n, at, index) -> at.operand(index) == NONE ? "" : "s")
            .encodedBy((n, at, index) -> at.operand(index) == NONE ? 0 : 1)
            .usually(NONE));
    kinds.put("first", between(0, Conditions.ALWAYS - 1).writtenAs(Conditions::suffix));
    // From the top: a bit for each further instruction, set for "else", and then a closing one.
    kinds.put(
        "then",
        between(1, 15)
            .encodedBy(
                (n, at, index) -> (at.immediate(0) & 1) == 0 ? n : n ^ -2 * Long.lowestOneBit(n))
            .writtenAs(
                n ->
                    Long.toBinaryString(n + 16)
                        .substring(1, 4 - Long.numberOfTrailingZeros(n))
                        .replace('0', 't')
                        .replace('1', 'e')));
    LongUnaryOperator armLabel = bytes -> split(bytes - 8 >> 2, 0);
    LongUnaryOperator far = thumb ? OperandKinds::farThumbLabel : armLabel;
    LongUnaryOperator near = thumb ? OperandKinds::nearThumbLabel : armLabel;
    kinds.put("label", of(new BlockSpec("target"), far, (n, at, index) -> ""));
    kinds.put("near", of(new BlockSpec("target"), near, (n, at, index) -> ""));
    kinds.put("callee", of(new SymbolSpec("target"), far, (n, at, index) -> ""));
  }

  /** The sign and the low 21 bits, and apart the two between, inverted unless the sign is set. */
  private static long farThumbLabel(long bytes) {
    long halfwords = bytes - 4 >> 1;
    long sign = halfwords >> 23 & 1;
    return split(sign << 21 | halfwords & 0x1FFFFF, halfwords >> 21 ^ sign - 1);
  }

  /** The sign and the low 17 bits, and apart the two between, swapped. */
  private static long nearThumbLabel(long bytes) {
    long halfwords = bytes - 4 >> 1;
    return split(
        (halfwords >> 19 & 1) << 17 | halfwords & 0x1FFFF,
        halfwords >> 16 & 2 | halfwords >> 18 & 1);
  }
}
