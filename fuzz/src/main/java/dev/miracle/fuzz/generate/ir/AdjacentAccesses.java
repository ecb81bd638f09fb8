package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_ACCESSES_SHUFFLED;
import static dev.miracle.fuzz.generate.Chance.IR_ACCESS_LEFT_OUT;
import static dev.miracle.fuzz.generate.Chance.IR_NEAR_MISS;
import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;
import static dev.miracle.fuzz.generate.ir.IrTypes.rounded;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;
import static dev.miracle.fuzz.generate.ir.IrTypes.withWidth;

import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs of neighbouring loads and stores, which passes merge, pair and reorder. */
final class AdjacentAccesses {
  private static final int MOST_BYTES = 128;

  private final FunctionDraft f;
  private final IrType type;
  private final int size;
  private final int count;

  private AdjacentAccesses(FunctionDraft f, IrType type, int wanted) {
    this.f = f;
    this.type = type;
    size = f.module.sizeOf(type);
    count = Math.min(wanted, Regions.WORKING_BYTES / size);
  }

  static void write(FunctionDraft f) {
    int form = f.choices.below(6);
    IrType type =
        form < 2 ? new IrType.Int(Byte.SIZE << f.choices.mostlySmall(3)) : f.types.regular();
    int wanted = f.choices.flip() ? 2 << f.choices.mostlySmall(3) : f.choices.between(2, 6);
    AdjacentAccesses run =
        new AdjacentAccesses(f, type, Math.min(wanted, MOST_BYTES / f.module.sizeOf(type)));
    switch (form) {
      case 0 -> run.joinPieces();
      case 1 -> run.storePieces();
      case 2 -> run.storeAll(run.loadAll());
      case 3 -> run.sumProducts();
      default -> run.storeOperands();
    }
  }

  /** More values at once than there are registers, perhaps across a call or a loop. */
  static void manyLiveValues(FunctionDraft f) {
    AdjacentAccesses run =
        new AdjacentAccesses(
            f, f.types.regular(), f.choices.between(10, f.types.word.bits() / 2 + 4));
    List<IrValue> values = run.loadAll();
    values.forEach(f.body::markUsed);
    // The store may overwrite any of them, so no load can move down to its use.
    Accesses.store(
        f,
        f.operand(IrType.I8),
        new Addresses.Address(
            Addresses.step(
                f,
                IrType.I8,
                f.regions.first().base(),
                f.bounded(f.types.word, Regions.WORKING_BYTES - 1)),
            1));
    f.nesting++;
    Families.step(f);
    f.nesting--;
    Collections.reverse(values);
    run.storeAll(values);
  }

  private List<Integer> order() {
    List<Integer> order = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    if (f.chance(IR_ACCESSES_SHUFFLED)) {
      Collections.shuffle(order, new Random(f.choices.bits()));
    }
    return order;
  }

  private IntFunction<Addresses.Address> places(boolean isWritten) {
    Region region = f.regions.any(count * size, isWritten);
    int start = size * f.choices.below(region.size() / size - count + 1);
    if (f.choices.flip()) {
      return i -> Addresses.at(f, region, start + i * size);
    }
    Addresses.Address first = Addresses.in(f, region, new IrType.Array(count, type), size);
    Region run = new Region(first.pointer(), count * size, first.alignment(), region.kind());
    return i -> Addresses.at(f, run, i * size);
  }

  private List<IrValue> loadAll() {
    IntFunction<Addresses.Address> place = places(false);
    IrValue[] loaded = new IrValue[count];
    order().forEach(i -> loaded[i] = Accesses.load(f, type, place.apply(i)));
    return new ArrayList<>(List.of(loaded));
  }

  private void storeAll(List<IrValue> values) {
    IntFunction<Addresses.Address> place = places(true);
    for (int i : order()) {
      if (!f.chance(IR_ACCESS_LEFT_OUT)) {
        Accesses.store(f, values.get(i), place.apply(i));
      }
    }
  }

  private void storeOperands() {
    IrValue same = f.choices.flip() ? IrConstants.of(type, 0) : f.operand(type);
    Supplier<IrValue> next =
        f.choices.oneOf(
            List.<Supplier<IrValue>>of(
                () -> same, () -> f.constants.any(type), () -> f.operand(type)));
    storeAll(Stream.generate(next).limit(count).toList());
  }

  private IntUnaryOperator shifts() {
    boolean isReversed = f.choices.flip();
    return i -> width(type) * (isReversed ? count - 1 - i : i);
  }

  private IrType joined() {
    IrType exact = new IrType.Int(width(type) * count);
    return f.choices.below(4) == 0 ? exact : rounded(exact);
  }

  private void joinPieces() {
    IrType whole = joined();
    IntUnaryOperator shift = shifts();
    List<IrValue> pieces = loadAll();
    IrValue sum = null;
    for (int i : order()) {
      IrValue piece = f.arithmetic.resize(pieces.get(i), whole, f.chance(IR_NEAR_MISS));
      piece =
          shift.applyAsInt(i) == 0
              ? piece
              : f.arithmetic.binary(IrOpcode.SHL, piece, shift.applyAsInt(i));
      sum = sum == null ? piece : f.arithmetic.binary(IrOpcode.OR, sum, piece);
    }
  }

  private void storePieces() {
    IrValue whole = f.value(joined());
    IntUnaryOperator shift = shifts();
    IrOpcode opcode = f.choices.flip() ? IrOpcode.LSHR : IrOpcode.ASHR;
    storeAll(
        IntStream.range(0, count)
            .map(shift)
            .mapToObj(
                by ->
                    f.arithmetic.resize(
                        by == 0 ? whole : f.arithmetic.binary(opcode, whole, by), type, false))
            .toList());
  }

  /** One dot product, or several over the same loads, as a convolution or a matrix has. */
  private void sumProducts() {
    List<IrValue> left = loadAll();
    List<IrValue> right = loadAll();
    for (int sums = 1 + f.choices.mostlySmall(Math.min(count, 4)); sums > 0; sums--) {
      sumProducts(left, right);
      Collections.rotate(right, 1);
    }
  }

  private void sumProducts(List<IrValue> left, List<IrValue> right) {
    boolean isFloat = isFloat(type);
    IrType wide =
        isFloat || width(type) > Integer.SIZE || f.choices.flip()
            ? type
            : withWidth(type, 2 * width(type));
    boolean isSigned = f.choices.flip();
    IrValue sum = null;
    for (int i : order()) {
      IrValue product =
          f.arithmetic.binary(
              isFloat ? IrOpcode.FMUL : IrOpcode.MUL,
              Conversions.lanewise(f, left.get(i), wide, isSigned),
              Conversions.lanewise(f, right.get(i), wide, isSigned));
      sum =
          sum == null
              ? product
              : f.arithmetic.binary(isFloat ? IrOpcode.FADD : IrOpcode.ADD, sum, product);
    }
  }
}
