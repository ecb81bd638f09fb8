package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_ASHR;
import static dev.miracle.selector.mir.GenericOpcode.G_BIT;
import static dev.miracle.selector.mir.GenericOpcode.G_BSP;
import static dev.miracle.selector.mir.GenericOpcode.G_DUP;
import static dev.miracle.selector.mir.GenericOpcode.G_DUPLANE16;
import static dev.miracle.selector.mir.GenericOpcode.G_DUPLANE32;
import static dev.miracle.selector.mir.GenericOpcode.G_DUPLANE64;
import static dev.miracle.selector.mir.GenericOpcode.G_DUPLANE8;
import static dev.miracle.selector.mir.GenericOpcode.G_EXT;
import static dev.miracle.selector.mir.GenericOpcode.G_FCMEQ;
import static dev.miracle.selector.mir.GenericOpcode.G_FCMEQZ;
import static dev.miracle.selector.mir.GenericOpcode.G_FCMGE;
import static dev.miracle.selector.mir.GenericOpcode.G_FCMGEZ;
import static dev.miracle.selector.mir.GenericOpcode.G_FCMGT;
import static dev.miracle.selector.mir.GenericOpcode.G_FCMGTZ;
import static dev.miracle.selector.mir.GenericOpcode.G_FCMLEZ;
import static dev.miracle.selector.mir.GenericOpcode.G_FCMLTZ;
import static dev.miracle.selector.mir.GenericOpcode.G_LSHR;
import static dev.miracle.selector.mir.GenericOpcode.G_MUL;
import static dev.miracle.selector.mir.GenericOpcode.G_OR;
import static dev.miracle.selector.mir.GenericOpcode.G_REV16;
import static dev.miracle.selector.mir.GenericOpcode.G_REV32;
import static dev.miracle.selector.mir.GenericOpcode.G_REV64;
import static dev.miracle.selector.mir.GenericOpcode.G_SADDLP;
import static dev.miracle.selector.mir.GenericOpcode.G_SADDLV;
import static dev.miracle.selector.mir.GenericOpcode.G_SDOT;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_SHL;
import static dev.miracle.selector.mir.GenericOpcode.G_SITOF;
import static dev.miracle.selector.mir.GenericOpcode.G_SITOFP;
import static dev.miracle.selector.mir.GenericOpcode.G_SLI;
import static dev.miracle.selector.mir.GenericOpcode.G_SMAX;
import static dev.miracle.selector.mir.GenericOpcode.G_SMULL;
import static dev.miracle.selector.mir.GenericOpcode.G_SQSHLU_I;
import static dev.miracle.selector.mir.GenericOpcode.G_SRI;
import static dev.miracle.selector.mir.GenericOpcode.G_SRSHR_I;
import static dev.miracle.selector.mir.GenericOpcode.G_TRN1;
import static dev.miracle.selector.mir.GenericOpcode.G_TRN2;
import static dev.miracle.selector.mir.GenericOpcode.G_UADDLP;
import static dev.miracle.selector.mir.GenericOpcode.G_UADDLV;
import static dev.miracle.selector.mir.GenericOpcode.G_UDOT;
import static dev.miracle.selector.mir.GenericOpcode.G_UITOF;
import static dev.miracle.selector.mir.GenericOpcode.G_UITOFP;
import static dev.miracle.selector.mir.GenericOpcode.G_UMULL;
import static dev.miracle.selector.mir.GenericOpcode.G_URSHR_I;
import static dev.miracle.selector.mir.GenericOpcode.G_USDOT;
import static dev.miracle.selector.mir.GenericOpcode.G_USHLSAT;
import static dev.miracle.selector.mir.GenericOpcode.G_UZP1;
import static dev.miracle.selector.mir.GenericOpcode.G_UZP2;
import static dev.miracle.selector.mir.GenericOpcode.G_VASHR;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_VLSHR;
import static dev.miracle.selector.mir.GenericOpcode.G_XOR;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_ZIP1;
import static dev.miracle.selector.mir.GenericOpcode.G_ZIP2;

import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.IntBinaryOperator;

/** Expresses the generic opcodes that LLVM has for AArch64 alone by the common ones. */
final class NeonOperations {
  static final Expansions TABLE =
      new Expansions(Expansions::refuse)
          .with(value(NeonOperations::duplicate), G_DUP)
          .with(
              value(NeonOperations::duplicateLane),
              G_DUPLANE8,
              G_DUPLANE16,
              G_DUPLANE32,
              G_DUPLANE64)
          .with(reversal(16), G_REV16)
          .with(reversal(32), G_REV32)
          .with(reversal(64), G_REV64)
          .with(permutation((i, n) -> i / 2 + i % 2 * n), G_ZIP1)
          .with(permutation((i, n) -> (n + i) / 2 + i % 2 * n), G_ZIP2)
          .with(permutation((i, n) -> 2 * i), G_UZP1)
          .with(permutation((i, n) -> 2 * i + 1), G_UZP2)
          .with(permutation((i, n) -> (i & -2) + i % 2 * n), G_TRN1)
          .with(permutation((i, n) -> (i | 1) + i % 2 * n), G_TRN2)
          .with(value(NeonOperations::extract), G_EXT)
          .with(
              value(
                  (e, at) -> shiftRight(e, at.opcode() == G_VASHR, at.register(1), amount(e, at))),
              G_VASHR,
              G_VLSHR)
          .with(value(NeonOperations::roundingShift), G_SRSHR_I, G_URSHR_I)
          .with(value(NeonOperations::shiftAndInsert), G_SLI, G_SRI)
          .with(value(NeonOperations::unsignedSaturatingShift), G_SQSHLU_I)
          .with(comparison(FloatPredicate.OEQ), G_FCMEQ, G_FCMEQZ)
          .with(comparison(FloatPredicate.OGE), G_FCMGE, G_FCMGEZ)
          .with(comparison(FloatPredicate.OGT), G_FCMGT, G_FCMGTZ)
          .with(comparison(FloatPredicate.OLE), G_FCMLEZ)
          .with(comparison(FloatPredicate.OLT), G_FCMLTZ)
          .with(value((e, at) -> e.emit(G_SITOFP, at.type(0), at.operand(1))), G_SITOF)
          .with(value((e, at) -> e.emit(G_UITOFP, at.type(0), at.operand(1))), G_UITOF)
          .with(value((e, at) -> product(e, at, 1, G_SEXT, G_SEXT)), G_SMULL)
          .with(value((e, at) -> product(e, at, 1, G_ZEXT, G_ZEXT)), G_UMULL)
          .with(dotProduct(G_SEXT, G_SEXT), G_SDOT)
          .with(dotProduct(G_ZEXT, G_ZEXT), G_UDOT)
          .with(dotProduct(G_ZEXT, G_SEXT), G_USDOT)
          .with(
              value((e, at) -> pairSums(e, extended(e, at, 1, Signedness.extension(at)))),
              G_SADDLP,
              G_UADDLP)
          .with(value(NeonOperations::longSum), G_SADDLV, G_UADDLV)
          .with(
              value((e, at) -> chooseBits(e, e.stable(at, 1), at.register(2), at.register(3))),
              G_BSP)
          .with(
              value((e, at) -> chooseBits(e, e.stable(at, 3), at.register(2), at.register(1))),
              G_BIT);

  private NeonOperations() {}

  private static BiConsumer<Emitter, Instruction> value(
      BiFunction<Emitter, Instruction, VirtualRegister> result) {
    return (e, at) -> e.finish(at, result.apply(e, at));
  }

  private static VirtualRegister duplicate(Emitter e, Instruction at) {
    VirtualRegister lane = VectorArtifacts.lane(e, at.type(0), at.register(1));
    return at.type(0).isVector() ? Lanes.splat(e, at.type(0), lane) : lane;
  }

  private static VirtualRegister duplicateLane(Emitter e, Instruction at) {
    int lane = amount(e, at) % at.type(1).lanes();
    return Shuffles.pick(e, at.type(0).lanes(), List.of(at.register(1)), i -> lane);
  }

  /** Reverses the lanes, or a scalar's bytes, within each run of {@code bits}. */
  private static BiConsumer<Emitter, Instruction> reversal(int bits) {
    return value(
        (e, at) -> {
          Type type = at.type(0);
          int run = bits / laneBits(type);
          return type.isVector() && run > 1 && type.lanes() % run == 0
              ? Shuffles.pick(e, type.lanes(), List.of(at.register(1)), i -> i ^ (run - 1))
              : Shuffles.reverseBytes(e, at.register(1), requireMultiple(at, bits) / Byte.SIZE);
        });
  }

  /** {@code index} takes a lane and the lane count. */
  private static BiConsumer<Emitter, Instruction> permutation(IntBinaryOperator index) {
    return value(
        (e, at) -> {
          requireMultiple(at, 2 * laneBits(at.type(0)));
          int lanes = at.type(0).lanes();
          return Shuffles.pick(
              e, lanes, List.of(at.register(1), at.register(2)), i -> index.applyAsInt(i, lanes));
        });
  }

  private static VirtualRegister extract(Emitter e, Instruction at) {
    requireMultiple(at, Byte.SIZE);
    int bytes = at.type(0).bytes();
    int first = amount(e, at) % bytes;
    List<VirtualRegister> sources =
        List.of(Bitcasts.toBytes(e, at.register(1)), Bitcasts.toBytes(e, at.register(2)));
    return Bitcasts.cast(e, at.type(0), Shuffles.pick(e, bytes, sources, i -> first + i));
  }

  /** These shifts may move by the whole width. */
  private static VirtualRegister shiftRight(
      Emitter e, boolean signed, VirtualRegister value, int amount) {
    if (amount < laneBits(value)) {
      return e.shift(signed ? G_ASHR : G_LSHR, value, amount);
    }
    return signed ? e.signMask(value) : e.constant(value.type(), 0);
  }

  private static VirtualRegister roundingShift(Emitter e, Instruction at) {
    VirtualRegister value = e.stable(at, 1);
    boolean signed = at.opcode() == G_SRSHR_I;
    int amount = amount(e, at);
    return amount == 0
        ? value
        : e.binary(
            G_ADD,
            shiftRight(e, signed, value, amount),
            e.binary(G_AND, shiftRight(e, signed, value, amount - 1), 1));
  }

  private static VirtualRegister shiftAndInsert(Emitter e, Instruction at) {
    Type type = at.type(0);
    int amount = Math.min(amount(e, at), laneBits(type));
    boolean left = at.opcode() == G_SLI;
    VirtualRegister shifted =
        left
            ? e.shift(G_SHL, at.register(2), amount)
            : shiftRight(e, false, at.register(2), amount);
    VirtualRegister kept =
        left ? e.onesBelow(type, amount) : e.onesFrom(type, laneBits(type) - amount);
    return e.binary(G_OR, e.binary(G_AND, at.register(1), kept), shifted);
  }

  private static VirtualRegister unsignedSaturatingShift(Emitter e, Instruction at) {
    return e.binary(G_USHLSAT, e.binary(G_SMAX, at.register(1), 0), amount(e, at));
  }

  /** True is all ones, even in a scalar. The forms with one operand compare it with zero. */
  private static BiConsumer<Emitter, Instruction> comparison(FloatPredicate predicate) {
    return value(
        (e, at) -> {
          VirtualRegister other =
              at.operandCount() > 2 ? at.register(2) : e.constant(at.type(1), 0);
          VirtualRegister holds = e.compare(predicate, at.register(1), other);
          return e.resize(
              G_SEXT, at.type(0), e.resize(G_ANYEXT, withLaneBits(at.type(0), 1), holds));
        });
  }

  private static VirtualRegister product(
      Emitter e, Instruction at, int first, GenericOpcode left, GenericOpcode right) {
    return e.binary(G_MUL, extended(e, at, first, left), extended(e, at, first + 1, right));
  }

  private static BiConsumer<Emitter, Instruction> dotProduct(
      GenericOpcode left, GenericOpcode right) {
    return value(
        (e, at) ->
            e.binary(
                G_ADD, at.register(1), pairSums(e, pairSums(e, product(e, at, 2, left, right)))));
  }

  /** The sum goes to the first lane, and zeros to the others. */
  private static VirtualRegister longSum(Emitter e, Instruction at) {
    Type lane = at.type(0).element();
    VirtualRegister sum =
        e.emit(G_VECREDUCE_ADD, lane, extended(e, at, 1, Signedness.extension(at)));
    if (laneBits(at.type(1)) * 2 < lane.bits()) {
      sum = e.extendInPlace(G_ZEXT, sum, laneBits(at.type(1)) * 2);
    }
    VirtualRegister first = sum;
    return at.type(0).isVector()
        ? Lanes.generate(e, at.type(0), i -> i == 0 ? first : e.constant(lane, 0))
        : sum;
  }

  private static VirtualRegister pairSums(Emitter e, VirtualRegister vector) {
    int lanes = vector.type().lanes() / 2;
    return e.binary(
        G_ADD,
        Shuffles.pick(e, lanes, List.of(vector), i -> 2 * i),
        Shuffles.pick(e, lanes, List.of(vector), i -> 2 * i + 1));
  }

  /** An operand with lanes as wide as the result's. */
  private static VirtualRegister extended(
      Emitter e, Instruction at, int operand, GenericOpcode kind) {
    return e.resize(
        kind, withLaneBits(at.type(operand), laneBits(at.type(0))), at.register(operand));
  }

  private static VirtualRegister chooseBits(
      Emitter e, VirtualRegister mask, VirtualRegister ones, VirtualRegister zeros) {
    VirtualRegister set = Bitcasts.cast(e, ones.type(), mask);
    return e.binary(
        G_OR, e.binary(G_AND, ones, set), e.binary(G_AND, zeros, e.binary(G_XOR, set, -1)));
  }

  /** The last operand: an immediate, or by release a constant. */
  private static int amount(Emitter e, Instruction at) {
    int last = at.operandCount() - 1;
    IntConstant constant =
        at.operand(last) instanceof VirtualRegister register
            ? e.values().constant(register)
            : IntConstant.of(Long.SIZE, at.immediate(last));
    if (constant == null || constant.signed() < 0 || constant.signed() > Legalizer.MAX_BITS) {
      throw new UnsupportedException(at.opcode().name() + " without a constant in range");
    }
    return (int) constant.signed();
  }

  private static int requireMultiple(Instruction at, int bits) {
    if (at.type(0).bits() % bits != 0) {
      throw new UnsupportedException(at.opcode().name() + " of type " + at.type(0));
    }
    return bits;
  }
}
