package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_ALIGNED_OFFSET;
import static dev.miracle.fuzz.generate.Chance.IR_CONSTANT_EXPRESSION;
import static dev.miracle.fuzz.generate.Chance.IR_IN_BOUNDS;
import static dev.miracle.fuzz.generate.Chance.IR_PROVED_FLAG;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_BYTE_OFFSET;

import dev.miracle.fuzz.generate.WeightedOutcome;
import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The ways to compute an address inside a {@link Region}. */
final class Addresses {
  /** A pointer, and the alignment that it is known to have. */
  record Address(IrValue pointer, int alignment) {}

  private Addresses() {}

  static Address any(FunctionDraft f, IrType accessed, boolean isWritten) {
    int bytes = f.module.sizeOf(accessed);
    int unit = f.chance(IR_ALIGNED_OFFSET) ? Integer.highestOneBit(bytes) : 1;
    return in(f, f.regions.any(bytes, isWritten), accessed, unit);
  }

  /** Room for {@code accessed}, at an offset that is a multiple of {@code unit}. */
  static Address in(FunctionDraft f, Region region, IrType accessed, int unit) {
    int last = (region.size() - f.module.sizeOf(accessed)) / unit;
    // Small offsets make accesses meet.
    int slot = f.choices.below(Math.min(last, f.choices.flip() ? 3 : last) + 1);
    int offset = slot * unit;
    WeightedOutcome form = f.mayNest() ? f.choices.pick(Decision.IR_ADDRESS) : IR_BYTE_OFFSET;
    IrValue base = region.base();
    IrType element = new IrType.Array(unit, IrType.I8);
    if (unit <= Long.BYTES) {
      element = new IrType.Int(Byte.SIZE * unit);
    }
    return switch (form) {
      case IR_TYPED_OFFSET ->
          new Address(
              step(
                  f,
                  element,
                  base,
                  IrConstants.of(f.choices.flip() ? f.types.word : IrType.I32, slot)),
              region.alignmentAt(offset));
      case IR_FIELD_ADDRESS -> {
        int field = f.choices.below(slot + 1);
        IrType struct =
            new IrType.Struct(
                List.of(
                    new IrType.Array(field, element), new IrType.Array(last + 1 - field, element)));
        yield new Address(
            step(
                f,
                struct,
                base,
                IrConstants.of(f.types.word, 0),
                IrConstants.of(IrType.I32, 1),
                IrConstants.of(f.types.word, slot - field)),
            region.alignmentAt(offset));
      }
      case IR_INDEXED_ADDRESS -> {
        int fixed = f.choices.flip() ? 0 : slot / 2;
        IrValue index = f.bounded(f.types.usualInteger(), last - fixed);
        index =
            f.choices.flip() ? index : f.arithmetic.resize(index, f.types.word, f.choices.flip());
        yield new Address(
            offset(f, step(f, element, base, index), fixed * unit), region.alignmentAt(unit));
      }
      case IR_CHOSEN_ADDRESS ->
          new Address(
              f.arithmetic.select(
                  f.condition(),
                  offset(f, base, offset),
                  offset(f, base, f.choices.below(last + 1) * unit)),
              region.alignmentAt(unit));
      case IR_FAR_ADDRESS -> {
        long far =
            f.constants.integers.any(f.choices.flip() ? Short.SIZE : f.types.word.bits()).signed();
        yield new Address(
            outOfBounds(f, outOfBounds(f, base, far), offset - far), region.alignmentAt(offset));
      }
      case IR_INTEGER_ADDRESS ->
          new Address(throughInteger(f, base, offset), region.alignmentAt(offset));
      default -> at(f, region, offset);
    };
  }

  static Address at(FunctionDraft f, Region region, int offset) {
    return new Address(offset(f, region.base(), offset), region.alignmentAt(offset));
  }

  static IrValue offset(FunctionDraft f, IrValue base, int bytes) {
    return bytes == 0 ? base : step(f, IrType.I8, base, IrConstants.of(f.types.word, bytes));
  }

  /** A {@code getelementptr} that goes forward and stays inside its object. */
  static IrValue step(FunctionDraft f, IrType element, IrValue base, IrValue... indices) {
    Set<IrFlag> flags = EnumSet.noneOf(IrFlag.class);
    for (IrFlag flag :
        List.of(f.choices.below(8) == 0 ? IrFlag.NUSW : IrFlag.INBOUNDS, IrFlag.NUW)) {
      if (f.chance(flag == IrFlag.NUW ? IR_PROVED_FLAG : IR_IN_BOUNDS)
          && f.config.reads(flag, IrOpcode.GETELEMENTPTR)) {
        flags.add(flag);
      }
    }
    List<IrValue> operands = Stream.concat(Stream.of(base), Stream.of(indices)).toList();
    IrType type = indices[indices.length - 1].type().withScalar(IrType.PTR);
    return write(
        f,
        IrInstruction.of(null, IrOpcode.GETELEMENTPTR, type, operands)
            .withFlags(flags)
            .withDetail(new IrDetail.SourceType(element)));
  }

  static IrValue outOfBounds(FunctionDraft f, IrValue base, long bytes) {
    return write(
        f,
        IrInstruction.of(
                null,
                IrOpcode.GETELEMENTPTR,
                IrType.PTR,
                List.of(base, IrConstants.of(f.types.word, bytes)))
            .withDetail(new IrDetail.SourceType(IrType.I8)));
  }

  private static IrValue throughInteger(FunctionDraft f, IrValue base, int offset) {
    boolean isWide = f.choices.below(4) == 0;
    IrType type = isWide ? new IrType.Int(2 * f.types.word.bits()) : f.types.word;
    IrValue number =
        f.body.hidden(
            write(
                f,
                IrInstruction.of(
                    null,
                    IrOpcode.PTRTOINT,
                    type,
                    List.of(isWide ? offset(f, base, offset) : base))));
    if (offset != 0 && !isWide) {
      number =
          f.body.hidden(
              write(
                  f,
                  IrInstruction.of(
                      null, IrOpcode.ADD, type, List.of(number, IrConstants.of(type, offset)))));
    }
    return write(f, IrInstruction.of(null, IrOpcode.INTTOPTR, IrType.PTR, List.of(number)));
  }

  private static IrValue write(FunctionDraft f, IrInstruction unnamed) {
    boolean isConstant = unnamed.operands().stream().noneMatch(IrValue.Local.class::isInstance);
    return isConstant && f.chance(IR_CONSTANT_EXPRESSION)
        ? new IrValue.Expression(unnamed)
        : f.body.add(unnamed);
  }

  /** Compares, subtracts, aligns or stores pointers. */
  static void computeWithPointers(FunctionDraft f) {
    Region region = f.regions.first();
    IrValue pointer = in(f, region, IrType.I8, 1).pointer();
    IrType word = f.types.word;
    switch (region.kind() == Region.Kind.ARGUMENT ? f.choices.below(5) : 0) {
      case 0 ->
          f.arithmetic.compare(
              f.choices.oneOf(List.of("eq", "ne", "ult", "uge")),
              pointer,
              in(f, region, IrType.I8, 1).pointer());
      case 1 ->
          f.arithmetic.binary(
              IrOpcode.SUB,
              f.body.add(IrOpcode.PTRTOINT, word, pointer),
              f.body.add(IrOpcode.PTRTOINT, word, region.base()));
      case 2 -> f.body.add(IrOpcode.PTRTOINT, f.types.scalarInteger(), pointer);
      case 3 -> {
        IrValue aligned =
            f.intrinsic(
                "ptrmask",
                IrType.PTR,
                List.of(IrType.PTR, word),
                pointer,
                IrConstants.of(word, -Regions.ALIGNMENT));
        f.regions.add(
            new Region(aligned, Regions.ALIGNMENT, Regions.ALIGNMENT, Region.Kind.ARGUMENT));
        Accesses.load(f, IrType.I32, new Address(aligned, Regions.ALIGNMENT));
      }
      default -> Outputs.show(f, pointer);
    }
  }
}
