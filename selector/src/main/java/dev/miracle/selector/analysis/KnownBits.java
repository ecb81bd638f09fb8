package dev.miracle.selector.analysis;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The bits of each register that are certain whenever it is not poison; for a vector, those that
 * are certain in every lane. Nothing is known of lanes wider than 64 bits. Answers are remembered,
 * and stay true while the function is only refined.
 */
public final class KnownBits {
  /** Bounds the recursion. Passes that go forward find deeper operands already answered. */
  private static final int MAX_DEPTH = 8;

  private @Nullable Bits[] known = new Bits[64];
  private int depth;

  public long zeros(VirtualRegister register) {
    return of(register).zeros();
  }

  public long ones(VirtualRegister register) {
    return of(register).ones();
  }

  /** How many of the top bits are certainly equal; at least 1. */
  public int signBits(VirtualRegister register) {
    return of(register).signBits();
  }

  private Bits of(Operand operand) {
    if (!(operand instanceof VirtualRegister register)) {
      return Bits.NOTHING;
    }
    int id = register.id();
    Bits bits = id < known.length ? known[id] : null;
    if (bits != null) {
      return bits;
    }
    int width = width(register);
    Instruction definition = register.definition();
    if (width == 0 || width > Long.SIZE || definition == null || depth == MAX_DEPTH) {
      return Bits.unknown(width);
    }
    depth++;
    bits =
        definition.opcode() instanceof GenericOpcode opcode
            ? compute(opcode, definition, register, width)
            : Bits.unknown(width);
    depth--;
    if (id >= known.length) {
      known = Arrays.copyOf(known, 2 * id);
    }
    known[id] = bits;
    return bits;
  }

  private static int width(VirtualRegister register) {
    return register.type().element().bits();
  }

  private Bits compute(GenericOpcode opcode, Instruction at, VirtualRegister result, int width) {
    Bits unknown = Bits.unknown(width);
    if (at.operand(0) != result) {
      return switch (opcode.form()) {
        case OVERFLOW, CARRY -> bool(result, width);
        default -> unknown;
      };
    }
    return switch (opcode) {
      case G_CONSTANT -> Bits.constant(width, ((IntConstant) at.operand(1)).unsigned());
      case COPY ->
          at.operand(1) instanceof VirtualRegister source && source.type() == result.type()
              ? of(source)
              : unknown;
      case G_ASSERT_ZEXT -> use(at, 1).withZeros(-1L << at.immediate(2));
      case G_ASSERT_SEXT -> use(at, 1).withSignBits(width - (int) at.immediate(2) + 1);
      case G_ASSERT_ALIGN -> use(at, 1).withZeros(Long.lowestOneBit(at.immediate(2)) - 1);
      case G_AND -> use(at, 1).and(use(at, 2));
      case G_OR -> use(at, 1).or(use(at, 2));
      case G_XOR -> use(at, 1).xor(use(at, 2));
      case G_ADD -> use(at, 1).plus(use(at, 2), 0);
      case G_SUB -> use(at, 1).plus(use(at, 2).not(), 1);
      case G_MUL -> use(at, 1).times(use(at, 2));
      case G_UDIV -> unknown.atMost(use(at, 1).maximum());
      case G_SHL, G_LSHR, G_ASHR -> shift(opcode, use(at, 1), use(at, 2));
      case G_SELECT -> use(at, 2).either(use(at, 3));
      case G_SMIN, G_SMAX, G_UMAX -> use(at, 1).either(use(at, 2));
      case G_UMIN ->
          use(at, 1).either(use(at, 2)).atMost(use(at, 1).maximum()).atMost(use(at, 2).maximum());
      case G_ICMP -> bool(result, width);
      case G_CTLZ, G_CTTZ, G_CTPOP, G_CTLZ_ZERO_UNDEF, G_CTTZ_ZERO_UNDEF ->
          unknown.atMost(width(at.register(1)));
      case G_ZEXT -> use(at, 1).resized(width).withZeros(-1L << width(at.register(1)));
      case G_SEXT -> use(at, 1).signExtended(width);
      case G_ANYEXT, G_TRUNC -> use(at, 1).resized(width);
      case G_SEXT_INREG -> use(at, 1).resized((int) at.immediate(2)).signExtended(width);
      case G_UBFX -> unknown.atMost(Bits.mask(use(at, 3).maximum()));
      case G_ZEXTLOAD, G_INDEXED_ZEXTLOAD -> unknown.withZeros(-1L << loadedWidth(at));
      case G_SEXTLOAD, G_INDEXED_SEXTLOAD -> unknown.withSignBits(width - loadedWidth(at) + 1);
      default -> unknown;
    };
  }

  private Bits use(Instruction instruction, int index) {
    return of(instruction.operand(index));
  }

  private static int loadedWidth(Instruction load) {
    return load.access().type().bits() / load.type(0).lanes();
  }

  private static Bits bool(VirtualRegister result, int width) {
    Bits unknown = Bits.unknown(width);
    return result.type().isVector() ? unknown.withSignBits(width) : unknown.atMost(1);
  }

  private static Bits shift(GenericOpcode opcode, Bits value, Bits amount) {
    int width = value.width();
    if (amount.width() > Long.SIZE || Long.compareUnsigned(amount.ones(), width) >= 0) {
      return Bits.unknown(width);
    }
    int least = (int) amount.ones();
    Bits shifted =
        switch (opcode) {
          case G_SHL -> value.shiftedLeft(least);
          case G_LSHR -> value.shiftedRight(least).withZeros(~(Bits.mask(width) >>> least));
          default ->
              value
                  .shiftedRight(least)
                  .resized(width - least)
                  .signExtended(width)
                  .withSignBits(value.signBits() + least);
        };
    if (amount.maximum() == least) {
      return shifted;
    }
    Bits unknown = Bits.unknown(width);
    return switch (opcode) {
      case G_SHL -> unknown.withZeros(Bits.mask(shifted.trailingZeros()));
      case G_LSHR -> unknown.atMost(shifted.maximum());
      default -> unknown.withSignBits(shifted.signBits());
    };
  }
}
