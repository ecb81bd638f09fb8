package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_ABDS;
import static dev.miracle.selector.mir.GenericOpcode.G_ABDU;
import static dev.miracle.selector.mir.GenericOpcode.G_ABS;
import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_BITREVERSE;
import static dev.miracle.selector.mir.GenericOpcode.G_BSWAP;
import static dev.miracle.selector.mir.GenericOpcode.G_CTLZ;
import static dev.miracle.selector.mir.GenericOpcode.G_CTLZ_ZERO_UNDEF;
import static dev.miracle.selector.mir.GenericOpcode.G_CTPOP;
import static dev.miracle.selector.mir.GenericOpcode.G_CTTZ;
import static dev.miracle.selector.mir.GenericOpcode.G_CTTZ_ZERO_UNDEF;
import static dev.miracle.selector.mir.GenericOpcode.G_ICMP;
import static dev.miracle.selector.mir.GenericOpcode.G_LSHR;
import static dev.miracle.selector.mir.GenericOpcode.G_MUL;
import static dev.miracle.selector.mir.GenericOpcode.G_SADDO;
import static dev.miracle.selector.mir.GenericOpcode.G_SADDSAT;
import static dev.miracle.selector.mir.GenericOpcode.G_SAVGCEIL;
import static dev.miracle.selector.mir.GenericOpcode.G_SAVGFLOOR;
import static dev.miracle.selector.mir.GenericOpcode.G_SCMP;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT_INREG;
import static dev.miracle.selector.mir.GenericOpcode.G_SHUFFLE_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_SMAX;
import static dev.miracle.selector.mir.GenericOpcode.G_SMIN;
import static dev.miracle.selector.mir.GenericOpcode.G_SSHLSAT;
import static dev.miracle.selector.mir.GenericOpcode.G_SSUBO;
import static dev.miracle.selector.mir.GenericOpcode.G_SSUBSAT;
import static dev.miracle.selector.mir.GenericOpcode.G_SUB;
import static dev.miracle.selector.mir.GenericOpcode.G_TRUNC_SSAT_S;
import static dev.miracle.selector.mir.GenericOpcode.G_TRUNC_SSAT_U;
import static dev.miracle.selector.mir.GenericOpcode.G_TRUNC_USAT_U;
import static dev.miracle.selector.mir.GenericOpcode.G_UADDO;
import static dev.miracle.selector.mir.GenericOpcode.G_UADDSAT;
import static dev.miracle.selector.mir.GenericOpcode.G_UAVGCEIL;
import static dev.miracle.selector.mir.GenericOpcode.G_UAVGFLOOR;
import static dev.miracle.selector.mir.GenericOpcode.G_UCMP;
import static dev.miracle.selector.mir.GenericOpcode.G_UMAX;
import static dev.miracle.selector.mir.GenericOpcode.G_UMIN;
import static dev.miracle.selector.mir.GenericOpcode.G_USHLSAT;
import static dev.miracle.selector.mir.GenericOpcode.G_USUBO;
import static dev.miracle.selector.mir.GenericOpcode.G_USUBSAT;
import static dev.miracle.selector.mir.GenericOpcode.G_XOR;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Expresses integer vector operations by others, where that beats taking the lanes apart. */
final class VectorLowerings {
  /** Those whose scalar lowering needs no more than adding, shifting, comparing and choosing. */
  private static final Set<GenericOpcode> SIMPLE =
      EnumSet.of(
          G_SMIN,
          G_SMAX,
          G_UMIN,
          G_UMAX,
          G_ABS,
          G_ABDS,
          G_ABDU,
          G_SCMP,
          G_UCMP,
          G_UADDO,
          G_SADDO,
          G_USUBO,
          G_SSUBO,
          G_UADDSAT,
          G_SADDSAT,
          G_USUBSAT,
          G_SSUBSAT,
          G_USHLSAT,
          G_SSHLSAT,
          G_TRUNC_SSAT_S,
          G_TRUNC_SSAT_U,
          G_TRUNC_USAT_U,
          G_SEXT_INREG,
          G_UAVGFLOOR,
          G_UAVGCEIL,
          G_SAVGFLOOR,
          G_SAVGCEIL,
          G_CTLZ_ZERO_UNDEF);

  private VectorLowerings() {}

  /** Lowers {@code instruction}, if that pays in the lanes of {@code working}, and says so. */
  static boolean apply(Emitter e, Instruction instruction, Type working) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    if (!Splitting.supports(e, G_ADD, working)) {
      return false;
    }
    int bits = laneBits(instruction.type(0));
    if (SIMPLE.contains(opcode)
        || (opcode.has(OpcodeFact.WRAPS_AMOUNT) && Integer.bitCount(bits) == 1)
        || (opcode.has(OpcodeFact.MULTIPLIES)
            && opcode != G_MUL
            && Splitting.supports(e, G_MUL, withLaneBits(working, 2 * laneBits(working))))) {
      Expansions.LOWERINGS.apply(e, instruction);
      return true;
    }
    VirtualRegister result =
        switch (opcode) {
          case G_ICMP -> compareOtherwise(e, instruction);
          case G_CTTZ, G_CTTZ_ZERO_UNDEF -> trailingZeros(e, e.stable(instruction, 1));
          case G_CTPOP -> population(e, instruction.register(1));
          case G_BSWAP -> swapBytes(e, instruction.register(1));
          case G_BITREVERSE -> onBytes(e, G_BITREVERSE, swapBytes(e, instruction.register(1)));
          default -> null;
        };
    if (result != null) {
      e.finish(instruction, result);
    }
    return result != null;
  }

  private static @Nullable VirtualRegister compareOtherwise(Emitter e, Instruction compare) {
    IntPredicate predicate = (IntPredicate) compare.operand(1);
    return compareOtherwise(
        e, compare, predicate.swapped(), predicate.inverse(), predicate.inverse().swapped());
  }

  /** The result of a comparison through one of these other predicates, if one is legal. */
  static @Nullable VirtualRegister compareOtherwise(
      Emitter e, Instruction compare, Operand swapped, Operand inverse, Operand both) {
    GenericOpcode opcode = (GenericOpcode) compare.opcode();
    VirtualRegister left = compare.register(2);
    VirtualRegister right = compare.register(3);
    Type type = e.conditionFor(left.type());
    VirtualRegister same = e.emitIfLegal(opcode, type, swapped, right, left);
    if (same != null) {
      return same;
    }
    VirtualRegister opposite = e.emitIfLegal(opcode, type, inverse, left, right);
    opposite = opposite != null ? opposite : e.emitIfLegal(opcode, type, both, right, left);
    return opposite == null ? null : e.not(opposite);
  }

  /** Counts the ones of a mask of the trailing zeros. */
  private static @Nullable VirtualRegister trailingZeros(Emitter e, VirtualRegister value) {
    VirtualRegister below = e.binary(G_AND, e.binary(G_XOR, value, -1), e.binary(G_ADD, value, -1));
    VirtualRegister leading = e.emitIfLegal(G_CTLZ, value.type(), below);
    return leading == null
        ? population(e, below)
        : e.binary(G_SUB, e.constant(value.type(), laneBits(value)), leading);
  }

  /** Sums the counts of a lane's bytes into its lowest. */
  private static @Nullable VirtualRegister population(Emitter e, VirtualRegister value) {
    VirtualRegister sums = onBytes(e, G_CTPOP, value);
    for (int distance = laneBits(value) / 2; sums != null && distance >= Byte.SIZE; distance /= 2) {
      sums = e.binary(G_ADD, sums, e.shift(G_LSHR, sums, distance));
    }
    return sums == null || laneBits(value) == Byte.SIZE ? sums : e.binary(G_AND, sums, 0xff);
  }

  private static @Nullable VirtualRegister swapBytes(Emitter e, VirtualRegister value) {
    if (laneBits(value) == Byte.SIZE) {
      return value;
    }
    return e.legality().hasVectorRules(G_SHUFFLE_VECTOR)
        ? Shuffles.reverseBytes(e, value, value.type().element().bytes())
        : null;
  }

  private static @Nullable VirtualRegister onBytes(
      Emitter e, GenericOpcode opcode, @Nullable VirtualRegister value) {
    if (value == null) {
      return null;
    }
    VirtualRegister bytes = Bitcasts.toBytes(e, value);
    VirtualRegister result = e.emitIfLegal(opcode, bytes.type(), bytes);
    return result == null ? null : Bitcasts.cast(e, value.type(), result);
  }
}
