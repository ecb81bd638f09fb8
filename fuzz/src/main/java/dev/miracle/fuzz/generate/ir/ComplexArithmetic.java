package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.withLanes;

import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sums and products of vectors of complex numbers, whose real and imaginary parts alternate. */
final class ComplexArithmetic {
  private record Parts(IrValue real, IrValue imaginary) {}

  private final FunctionDraft f;
  private final IrType type;
  private final IrType half;

  /** Instructions that fuse a product with its sum need leave to. */
  private final Set<IrFlag> flags;

  private ComplexArithmetic(FunctionDraft f, IrType type) {
    this.f = f;
    this.type = type;
    half = withLanes(type, type.laneCount() / 2);
    flags = isFloat(type) && f.choices.flip() ? Set.of(IrFlag.CONTRACT) : Set.of();
  }

  static @Nullable IrValue write(FunctionDraft f, IrType type) {
    int lanes = type.laneCount();
    return lanes % 2 != 0 || (isScalable(type) && lanes < 4)
        ? null
        : new ComplexArithmetic(f, type).write();
  }

  private IrValue write() {
    Parts result = parts(f.value(type));
    for (int steps = f.choices.between(1, 2); steps > 0; steps--) {
      Parts other = parts(f.value(type));
      result = f.choices.flip() ? product(result, other) : rotatedSum(result, other);
    }
    int count = half.laneCount();
    return isScalable(type)
        ? f.intrinsic("vector.interleave2", type, List.of(type), result.real, result.imaginary)
        : LaneOperations.shuffle(
            f, result.real, result.imaginary, 2 * count, i -> i / 2 + i % 2 * count);
  }

  private Parts parts(IrValue numbers) {
    if (isScalable(type)) {
      IrValue both =
          f.intrinsic(
              "vector.deinterleave2",
              new IrType.Struct(List.of(half, half)),
              List.of(type),
              numbers);
      return new Parts(
          Aggregates.extract(f, both, List.of(0)), Aggregates.extract(f, both, List.of(1)));
    }
    IrValue none = new IrValue.Poison(type);
    return new Parts(
        LaneOperations.shuffle(f, numbers, none, half.laneCount(), i -> 2 * i),
        LaneOperations.shuffle(f, numbers, none, half.laneCount(), i -> 2 * i + 1));
  }

  /** With {@code b} turned by any multiple of a right angle, or else mirrored. */
  private Parts rotatedSum(Parts a, Parts b) {
    boolean swaps = f.choices.below(4) > 0;
    return new Parts(
        sumOrDifference(a.real, swaps ? b.imaginary : b.real),
        sumOrDifference(a.imaginary, swaps ? b.real : b.imaginary));
  }

  /** Of either number or its conjugate. */
  private Parts product(Parts a, Parts b) {
    return new Parts(
        sumOrDifference(times(a.real, b.real), times(a.imaginary, b.imaginary)),
        sumOrDifference(times(a.real, b.imaginary), times(a.imaginary, b.real)));
  }

  private IrValue times(IrValue left, IrValue right) {
    return binary(isFloat(type) ? IrOpcode.FMUL : IrOpcode.MUL, left, right);
  }

  private IrValue sumOrDifference(IrValue left, IrValue right) {
    List<IrOpcode> opcodes =
        isFloat(type) ? List.of(IrOpcode.FADD, IrOpcode.FSUB) : List.of(IrOpcode.ADD, IrOpcode.SUB);
    return binary(f.choices.oneOf(opcodes), left, right);
  }

  private IrValue binary(IrOpcode opcode, IrValue left, IrValue right) {
    return f.body.add(opcode, half, flags, IrDetail.NONE, List.of(left, right));
  }
}
