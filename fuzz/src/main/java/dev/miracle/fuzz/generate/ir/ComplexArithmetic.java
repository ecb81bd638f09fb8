package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;
import static dev.miracle.fuzz.generate.ir.IrTypes.withLanes;
import static dev.miracle.fuzz.generate.ir.IrTypes.withWidth;

import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sums and products of vectors of complex numbers, whose real and imaginary parts alternate. */
final class ComplexArithmetic {
  private record Parts(IrValue real, IrValue imaginary) {}

  private final FunctionDraft f;
  private final IrType type;
  private final IrType half;

  /** Instructions that fuse a product with its sum, or add in another order, need leave to. */
  private final Set<IrFlag> flags;

  private ComplexArithmetic(FunctionDraft f, IrType type) {
    this.f = f;
    this.type = type;
    half = withLanes(type, type.laneCount() / 2);
    flags =
        isFloat(type)
            ? f.choices.oneOf(
                List.of(Set.of(), Set.of(IrFlag.CONTRACT), Set.of(IrFlag.CONTRACT, IrFlag.REASSOC)))
            : Set.of();
  }

  static @Nullable IrValue write(FunctionDraft f, IrType type) {
    int lanes = type.laneCount();
    return lanes % 2 != 0 || (isScalable(type) && lanes < 4)
        ? null
        : new ComplexArithmetic(f, type).write();
  }

  private IrValue write() {
    List<Parts> numbers = new ArrayList<>(List.of(parts(operand())));
    Parts result = numbers.get(0);
    for (int steps = f.choices.between(1, 3); steps > 0; steps--) {
      boolean isNew = numbers.size() == 1 || f.choices.flip();
      Parts other = isNew ? parts(operand()) : f.choices.oneOf(numbers);
      numbers.add(other);
      result =
          switch (f.choices.below(3)) {
            case 0 -> product(result, other);
            case 1 -> rotatedSum(result, other);
            default -> sum(result, other);
          };
    }
    int count = half.laneCount();
    return isScalable(type)
        ? f.intrinsic("vector.interleave2", type, List.of(type), result.real, result.imaginary)
        : LaneOperations.shuffle(
            f, result.real, result.imaginary, 2 * count, i -> i / 2 + i % 2 * count);
  }

  /** In any order, only sums and products that need no rounding have one result. */
  private IrValue operand() {
    return flags.contains(IrFlag.REASSOC)
        ? Conversions.lanewise(f, f.bounded(withWidth(type, width(type)), 7), type, true)
        : f.value(type);
  }

  private Parts sum(Parts a, Parts b) {
    IrOpcode opcode = isFloat(type) ? IrOpcode.FADD : IrOpcode.ADD;
    return new Parts(binary(opcode, a.real, b.real), binary(opcode, a.imaginary, b.imaginary));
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
