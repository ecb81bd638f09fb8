package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrTypes.booleans;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.withLanes;
import static dev.miracle.fuzz.generate.ir.IrTypes.withWidth;

import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.List;

/** The intrinsics that the loop vectorizer writes for searches, filters and dot products. */
final class VectorizerIntrinsics {
  private static final int FIRST_RELEASE = 19;
  private static final int SEARCHES_SINCE = 20;
  private static final int PARTIAL_SUM_SETTLED_SINCE = 22;

  private VectorizerIntrinsics() {}

  static boolean suit(FunctionDraft f) {
    return f.types.hasVectors() && f.config.release() >= FIRST_RELEASE;
  }

  static void write(FunctionDraft f) {
    IrType type = f.types.vectorOf(f.types.regular().scalar());
    IrType mask = booleans(type);
    switch (f.choices.below(f.config.release() >= SEARCHES_SINCE ? 6 : 4)) {
      case 0 ->
          f.intrinsic(
              "experimental.vector.compress",
              type,
              List.of(type),
              f.value(type),
              f.operand(mask),
              f.operand(type));
      case 1 -> {
        IrType count = f.choices.flip() ? IrType.I32 : IrType.I64;
        f.intrinsic(
            "experimental.cttz.elts",
            count,
            List.of(count, mask),
            f.value(mask),
            IrConstants.of(IrType.I1, f.arithmetic.skipsGuard() ? 1 : 0));
      }
      case 2, 3 -> partialSum(f);
      case 4 ->
          f.intrinsic(
              "experimental.vector.extract.last.active",
              type.scalar(),
              List.of(type),
              f.value(type),
              f.operand(mask),
              f.operand(type.scalar()));
      default -> match(f);
    }
  }

  /** Which lane gets which term is open, so only the sum of all lanes is shown. */
  private static void partialSum(FunctionDraft f) {
    int bits = Short.SIZE << f.choices.below(3);
    IrType sums =
        new IrType.Vector(
            Math.max(2, (64 << f.choices.below(3)) / bits),
            new IrType.Int(bits),
            f.types.hasScalableVectors());
    int factor = Math.min(bits / Byte.SIZE, 2 << f.choices.below(3));
    IrType wide = withLanes(sums, sums.laneCount() * factor);
    IrType narrow = withWidth(wide, bits / factor);
    IrValue terms = f.arithmetic.resize(f.value(narrow), wide, f.choices.flip());
    if (f.choices.flip()) {
      IrValue others = f.arithmetic.resize(f.operand(narrow), wide, f.choices.flip());
      terms = f.arithmetic.binary(IrOpcode.MUL, terms, others);
    }
    IrValue partial =
        f.intrinsic(
            (f.config.release() >= PARTIAL_SUM_SETTLED_SINCE ? "" : "experimental.")
                + "vector.partial.reduce.add",
            sums,
            List.of(sums, wide),
            f.operand(sums),
            terms);
    f.intrinsic("vector.reduce.add", sums.scalar(), List.of(sums), f.body.hidden(partial));
  }

  private static void match(FunctionDraft f) {
    IrType lane = f.choices.flip() ? IrType.I8 : IrType.I16;
    IrType searched = f.types.vectorOf(lane);
    IrType needles =
        new IrType.Vector(
            isScalable(searched) ? searched.laneCount() : 2 << f.choices.below(3), lane);
    f.intrinsic(
        "experimental.vector.match",
        booleans(searched),
        List.of(searched, needles),
        f.value(searched),
        f.operand(needles),
        f.operand(booleans(searched)));
  }
}
