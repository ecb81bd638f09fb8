package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.OpcodeFact;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The vector units of 32-bit Arm take a single-precision denormal for zero, and LLVM uses them all
 * the same. So what a denormal lane gives there is undefined.
 */
final class Denormals {
  private static final BigInteger LEAST_NORMAL = BigInteger.ONE.shiftLeft(23);

  private Denormals() {}

  /** For an instruction on vectors. */
  static boolean mayBeFlushed(GenericOpcode opcode, Machine machine) {
    return machine.flushesVectorDenormals()
        && switch (opcode) {
          case G_FNEG, G_FABS, G_FCOPYSIGN -> false;
          default ->
              (opcode.isFloatReduction() && !opcode.has(OpcodeFact.INEXACT))
                  || (opcode.domain() == Domain.FLOAT && !opcode.has(OpcodeFact.FROM_INTEGER));
        };
  }

  static PartlyKnownBits blurResult(
      Operation operation, List<PartlyKnownBits> operands, PartlyKnownBits result) {
    return switch ((GenericOpcode) operation.opcode) {
      case G_FMAD ->
          isBlurred(FloatArithmetic.product(operands))
              ? PartlyKnownBits.unknown(Float.SIZE)
              : blur(result);
      default -> operation.opcode.has(OpcodeFact.TO_INTEGER) ? result : blur(result);
    };
  }

  /** As {@link #blur}, for a function that says that it may flush. */
  static Lane blurAnyFormat(Lane lane) {
    FloatFormat format = FloatFormat.ofWidth(lane.width());
    BigInteger magnitude = lane.bits().ones().clearBit(lane.width() - 1);
    return format != null
            && magnitude.signum() > 0
            && magnitude.compareTo(BigInteger.ONE.shiftLeft(format.fractionBits)) <= 0
        ? Lane.of(PartlyKnownBits.unknown(lane.width()), true)
        : lane;
  }

  static boolean isBlurred(@Nullable PartlyKnownBits number) {
    return number != null && blur(number).unknown().compareTo(number.unknown()) != 0;
  }

  /** The least normal number is blurred too, since it may have been rounded up from below. */
  static PartlyKnownBits blur(PartlyKnownBits number) {
    if (number.width() != Float.SIZE) {
      return number;
    }
    BigInteger magnitude = number.ones().clearBit(Float.SIZE - 1);
    return magnitude.signum() > 0 && magnitude.compareTo(LEAST_NORMAL) <= 0
        ? PartlyKnownBits.unknown(Float.SIZE)
        : number;
  }
}
