package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_FAST_MATH_FLAG;
import static dev.miracle.fuzz.generate.Chance.IR_GUARD_SKIPPED;
import static dev.miracle.fuzz.generate.Chance.IR_PROVED_FLAG;
import static dev.miracle.fuzz.generate.Chance.IR_UNPROVED_FLAG;
import static dev.miracle.fuzz.generate.ir.IrConstants.lowBits;
import static dev.miracle.fuzz.generate.ir.IrTypes.booleans;
import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;
import static dev.miracle.fuzz.generate.ir.IrTypes.isInteger;
import static dev.miracle.fuzz.generate.ir.IrTypes.isVector;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes operators, casts and comparisons. Shifts and divisions get operands that they are defined
 * for, and flags mostly hold by construction.
 */
final class GuardedArithmetic {
  static final List<IrFlag> FAST_MATH =
      Stream.of(IrFlag.values()).filter(IrFlag::isFastMath).toList();

  private final ModuleDraft module;
  private final ByteChoices choices;
  private final BodyWriter body;

  /** By name, the bits that can be set in some lane of a value, if not all can. */
  private final Map<String, BigInteger> possibleBits = new HashMap<>();

  GuardedArithmetic(ModuleDraft module, BodyWriter body) {
    this.module = module;
    this.body = body;
    choices = module.choices;
  }

  /** The flags that make an integer operation poison where they do not hold. */
  static List<IrFlag> poisonFlags(IrOpcode opcode) {
    return switch (opcode) {
      case ADD, SUB, MUL, SHL, TRUNC -> List.of(IrFlag.NUW, IrFlag.NSW);
      case UDIV, SDIV, LSHR, ASHR -> List.of(IrFlag.EXACT);
      case OR -> List.of(IrFlag.DISJOINT);
      case ZEXT, UITOFP -> List.of(IrFlag.NNEG);
      case ICMP -> List.of(IrFlag.SAMESIGN);
      default -> List.of();
    };
  }

  IrValue binary(IrOpcode opcode, IrValue left, long right) {
    return binary(opcode, left, IrConstants.of(left.type(), right));
  }

  IrValue binary(IrOpcode opcode, IrValue left, IrValue right) {
    return binary(opcode, left, right, Set.of());
  }

  /** The caller vouches for the {@code promised} flags. */
  IrValue binary(IrOpcode opcode, IrValue left, IrValue right, Set<IrFlag> promised) {
    return switch (opcode) {
      case SHL, LSHR, ASHR -> unguarded(opcode, left, shiftAmount(right), promised);
      case UDIV, UREM, SDIV, SREM -> division(opcode, left, right, promised);
      default -> unguarded(opcode, left, right, promised);
    };
  }

  IrValue unguarded(IrOpcode opcode, IrValue left, IrValue right, Set<IrFlag> promised) {
    IrType type = left.type();
    if (opcode.kind() == IrOpcode.Kind.FLOAT) {
      return body.add(opcode, type, fastMathFlags(), IrDetail.NONE, List.of(left, right));
    }
    BigInteger a = bitsOf(left);
    BigInteger b = bitsOf(right);
    int width = width(type);
    int distance = isUniform(right) && b.bitLength() < Short.SIZE ? b.intValue() : -1;
    BigInteger exact =
        switch (opcode) {
          case AND -> a.and(b);
          case OR, XOR -> a.or(b);
          case ADD -> lowBits(a.add(b).bitLength());
          case MUL -> lowBits(a.multiply(b).bitLength());
          case SHL -> distance < 0 ? lowBits(width + 1) : a.shiftLeft(distance);
          case LSHR -> distance < 0 ? lowBits(a.bitLength()) : a.shiftRight(distance);
          case UDIV -> lowBits(a.bitLength());
          case UREM -> lowBits(b.subtract(BigInteger.ONE).bitLength());
          default -> lowBits(width + 1);
        };
    boolean isShift = opcode == IrOpcode.LSHR || opcode == IrOpcode.ASHR;
    Set<IrFlag> flags =
        flags(
            opcode,
            flag ->
                promised.contains(flag)
                    || switch (flag) {
                      case NUW -> exact.bitLength() <= width;
                      case NSW -> (opcode == IrOpcode.SUB ? a.or(b) : exact).bitLength() < width;
                      case DISJOINT -> a.and(b).signum() == 0;
                      default -> isShift && distance >= 0 && a.getLowestSetBit() >= distance;
                    });
    return noted(body.add(opcode, type, flags, IrDetail.NONE, List.of(left, right)), exact);
  }

  private IrValue shiftAmount(IrValue amount) {
    int width = width(amount.type());
    BigInteger limit = BigInteger.valueOf(width);
    if (IrConstants.isNumber(amount)) {
      return IrConstants.mapped(amount, bits -> bits.mod(limit));
    } else if (bitsOf(amount).compareTo(limit) < 0 || skipsGuard()) {
      return amount;
    }
    return binary(IrOpcode.AND, amount, Integer.highestOneBit(width) - 1);
  }

  private IrValue division(IrOpcode opcode, IrValue left, IrValue right, Set<IrFlag> promised) {
    int width = width(left.type());
    // No routine divides more than two words, and the loop that later releases write is slow.
    if (width < 3 || width > (isVector(left.type()) ? Long.SIZE : 2 * module.types.word.bits())) {
      return unguarded(IrOpcode.MUL, left, right, Set.of());
    }
    boolean isSigned = opcode == IrOpcode.SDIV || opcode == IrOpcode.SREM;
    IrValue divisor = right;
    if (IrConstants.isNumber(right)) {
      divisor =
          IrConstants.mapped(
              right,
              bits ->
                  bits.signum() == 0 || (isSigned && bits.bitCount() == width)
                      ? BigInteger.valueOf(3)
                      : bits);
    } else if (!(right instanceof IrValue.Local)) {
      divisor = IrConstants.of(left.type(), 3);
    } else if (!skipsGuard()) {
      // With one bit set and another clear, it is neither 0 nor -1.
      int set = choices.below(2);
      divisor =
          binary(
              IrOpcode.OR, isSigned ? binary(IrOpcode.AND, right, ~(2L >> set)) : right, 1L << set);
    }
    return unguarded(opcode, left, divisor, promised);
  }

  boolean skipsGuard() {
    return module.maySkipGuards && choices.chance(IR_GUARD_SKIPPED);
  }

  IrValue cast(IrOpcode opcode, IrValue value, IrType type) {
    if (!isInteger(value.type())) {
      return body.add(opcode, type, value);
    }
    BigInteger bits = bitsOf(value);
    Set<IrFlag> flags =
        flags(
            opcode,
            flag ->
                bits.bitLength()
                    < switch (flag) {
                      case NUW -> width(type) + 1;
                      case NSW -> width(type);
                      default -> width(value.type());
                    });
    IrValue result = body.add(opcode, type, flags, IrDetail.NONE, List.of(value));
    return opcode == IrOpcode.ZEXT || opcode == IrOpcode.TRUNC ? noted(result, bits) : result;
  }

  /** Extends or truncates an integer, if it has another width. */
  IrValue resize(IrValue value, IrType type, boolean isSigned) {
    int growth = width(type) - width(value.type());
    return growth == 0
        ? value
        : cast(growth < 0 ? IrOpcode.TRUNC : isSigned ? IrOpcode.SEXT : IrOpcode.ZEXT, value, type);
  }

  IrValue compare(String predicate, IrValue left, IrValue right) {
    IrType type = left.type();
    IrOpcode opcode = isFloat(type) ? IrOpcode.FCMP : IrOpcode.ICMP;
    Set<IrFlag> flags =
        isFloat(type)
            ? fastMathFlags()
            : flags(
                opcode,
                flag ->
                    isInteger(type) && bitsOf(left).or(bitsOf(right)).bitLength() < width(type));
    return body.add(
        opcode, booleans(type), flags, new IrDetail.Predicate(predicate), List.of(left, right));
  }

  IrValue select(IrValue condition, IrValue ifTrue, IrValue ifFalse) {
    IrType type = ifTrue.type();
    IrValue result =
        body.add(
            IrOpcode.SELECT,
            type,
            isFloat(type) ? fastMathFlags() : Set.of(),
            IrDetail.NONE,
            List.of(condition, ifTrue, ifFalse));
    return isInteger(type) ? noted(result, bitsOf(ifTrue).or(bitsOf(ifFalse))) : result;
  }

  Set<IrFlag> fastMathFlags() {
    if (!skipsGuard()) {
      return Set.of();
    }
    return FAST_MATH.stream()
        .filter(flag -> choices.chance(IR_FAST_MATH_FLAG))
        .collect(Collectors.toSet());
  }

  private Set<IrFlag> flags(IrOpcode opcode, Predicate<IrFlag> holds) {
    Set<IrFlag> flags = EnumSet.noneOf(IrFlag.class);
    for (IrFlag flag : poisonFlags(opcode)) {
      boolean isWanted =
          holds.test(flag)
              ? choices.chance(IR_PROVED_FLAG)
              : module.maySkipGuards && choices.chance(IR_UNPROVED_FLAG);
      if (isWanted && module.config.reads(flag, opcode)) {
        flags.add(flag);
      }
    }
    return flags;
  }

  private IrValue noted(IrValue result, BigInteger bits) {
    possibleBits.put(((IrValue.Local) result).name(), bits.and(lowBits(width(result.type()))));
    return result;
  }

  private static boolean isUniform(IrValue value) {
    return IrConstants.isNumber(value)
        && (!(value instanceof IrValue.Elements all)
            || all.elements().stream().allMatch(all.elements().get(0)::equals));
  }

  /** The bits that can be set in some lane of an integer. */
  BigInteger bitsOf(IrValue value) {
    if (value instanceof IrValue.Bits number) {
      return number.bits();
    } else if (value instanceof IrValue.Splat splat) {
      return bitsOf(splat.element());
    } else if (value instanceof IrValue.Elements all) {
      return all.elements().stream().map(this::bitsOf).reduce(BigInteger.ZERO, BigInteger::or);
    }
    BigInteger known = value instanceof IrValue.Local local ? possibleBits.get(local.name()) : null;
    return known == null ? lowBits(width(value.type())) : known;
  }
}
