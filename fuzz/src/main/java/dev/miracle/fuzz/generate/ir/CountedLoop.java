package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_CONSTANT_TRIP_COUNT;
import static dev.miracle.fuzz.generate.Chance.IR_LOOP_LEFT_EARLY;
import static dev.miracle.fuzz.generate.Chance.IR_LOOP_MASKS_LAST_LANES;
import static dev.miracle.fuzz.generate.Chance.IR_LOOP_MAY_BE_SKIPPED;
import static dev.miracle.fuzz.generate.Chance.IR_LOOP_STORES;
import static dev.miracle.fuzz.generate.Chance.IR_PROVED_FLAG;
import static dev.miracle.fuzz.generate.Chance.IR_STEP_IN_ARM;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_COUNTS_DOWN;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_COUNTS_UP;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_MOVES_POINTER;
import static dev.miracle.fuzz.generate.ir.IrTypes.booleans;
import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;
import static dev.miracle.fuzz.generate.ir.IrTypes.isVector;

import dev.miracle.fuzz.generate.WeightedOutcome;
import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A loop of a few rounds over arrays, in the forms that loop passes recognize. */
final class CountedLoop {
  private static final int MOST_ROUNDS = 16;
  private static final int MOST_BYTES = 128;
  private static final Set<IrFlag> NO_WRAP = Set.of(IrFlag.NUW, IrFlag.NSW);

  private final FunctionDraft f;
  private final WeightedOutcome form;
  private final IrType element;
  private final IrType counterType;
  private final IrType sumType;
  private final int size;
  private final int stride;
  private final int rounds;
  private final String header;
  private final String exit;

  /** What the sum is on each way to the exit. */
  private final List<IrValue> results = new ArrayList<>();

  private final List<String> exiting = new ArrayList<>();

  CountedLoop(FunctionDraft f) {
    this.f = f;
    form = f.choices.pick(Decision.IR_LOOP_FORM);
    element = f.types.regular();
    counterType =
        f.choices.flip() ? f.types.word : f.choices.flip() ? IrType.I32 : f.types.usualInteger();
    sumType = f.choices.flip() ? element : f.types.any();
    size = f.module.sizeOf(element);
    stride = Math.min(MOST_BYTES / 2 / size, 1 + f.choices.mostlySmall(3)) * size;
    rounds = Math.min(f.nesting == 0 ? MOST_ROUNDS : 4, MOST_BYTES / stride);
    header = f.body.newLabel();
    exit = f.body.newLabel();
  }

  void write() {
    List<Region> arrays =
        List.of(f.regions.any(rounds * stride, false), f.regions.any(rounds * stride, true));
    IrValue initial = f.operand(sumType);
    boolean isMasked = isVector(element) && stride == size && f.chance(IR_LOOP_MASKS_LAST_LANES);
    IrValue lanes =
        isMasked
            ? f.arithmetic.binary(
                IrOpcode.ADD, f.bounded(IrType.I32, rounds * element.laneCount() - 1), 1)
            : null;
    IrValue count = lanes == null ? tripCount(initial) : roundsFor(lanes);
    int scope = f.body.scope();
    int regions = f.regions.scope();
    IrValue end = form == IR_MOVES_POINTER ? cursor(arrays.get(0), count) : count;
    String entry = f.body.label();
    f.body.jump(header);
    f.body.open(header);

    IrValue counter =
        f.body.phi(
            List.of(form == IR_COUNTS_DOWN ? count : IrConstants.of(counterType, 0)),
            List.of(entry));
    IrValue sum = f.body.phi(List.of(initial), List.of(entry));
    f.body.markUsed(sum);
    List<IrValue> moving =
        form == IR_COUNTS_UP || (form == IR_COUNTS_DOWN && f.choices.flip())
            ? List.of()
            : arrays.stream()
                .map(array -> f.body.phi(List.of(array.base()), List.of(entry)))
                .toList();
    IrValue index =
        form == IR_COUNTS_DOWN
            ? f.body.add(
                IrOpcode.ADD,
                counterType,
                f.chance(IR_PROVED_FLAG) ? Set.of(IrFlag.NSW) : Set.of(),
                IrDetail.NONE,
                List.of(counter, IrConstants.of(counterType, -1)))
            : counter;
    List<Region> current = new ArrayList<>();
    for (Region array : arrays) {
      current.add(
          new Region(
              moving.isEmpty() ? cursor(array, index) : moving.get(current.size()),
              stride,
              array.alignmentAt(stride),
              array.kind()));
    }
    current.forEach(f.regions::add);
    IrValue nextSum =
        writeBody(current, sum, lanes == null ? null : activeLanes(index, lanes), scope);

    IrValue next =
        form == IR_COUNTS_DOWN
            ? index
            : f.arithmetic.binary(IrOpcode.ADD, counter, IrConstants.of(counterType, 1), NO_WRAP);
    IrValue progress = next;
    for (IrValue pointer : moving) {
      IrValue moved = Addresses.offset(f, pointer, stride);
      f.body.addIncoming(header, pointer, moved);
      progress = form == IR_MOVES_POINTER && pointer.equals(moving.get(0)) ? moved : progress;
    }
    f.body.addIncoming(header, counter, next);
    f.body.addIncoming(header, sum, nextSum);
    repeatWhile(progress, form == IR_COUNTS_DOWN ? IrConstants.of(counterType, 0) : end, nextSum);
    f.body.leave(scope);
    f.regions.leave(regions);
    f.body.open(exit);
    f.body.phi(results, exiting);
  }

  /** At least one where the loop is entered. */
  private IrValue tripCount(IrValue initial) {
    if (f.chance(IR_CONSTANT_TRIP_COUNT)) {
      return IrConstants.of(counterType, f.choices.between(2, rounds));
    } else if (!f.chance(IR_LOOP_MAY_BE_SKIPPED)) {
      return f.arithmetic.binary(IrOpcode.ADD, f.bounded(counterType, rounds - 1), 1);
    }
    IrValue count = f.bounded(counterType, rounds);
    leaveIf(
        f.arithmetic.compare(
            f.choices.flip() ? "eq" : "sle", count, IrConstants.of(counterType, 0)),
        initial);
    return count;
  }

  private IrValue roundsFor(IrValue lanes) {
    IrValue padded = f.arithmetic.binary(IrOpcode.ADD, lanes, element.laneCount() - 1L);
    return f.arithmetic.resize(
        f.arithmetic.binary(
            IrOpcode.LSHR, padded, Integer.numberOfTrailingZeros(element.laneCount())),
        counterType,
        false);
  }

  private IrValue activeLanes(IrValue index, IrValue lanes) {
    IrValue first =
        f.arithmetic.binary(
            IrOpcode.MUL, f.arithmetic.resize(index, IrType.I32, false), element.laneCount());
    return f.intrinsic(
        "get.active.lane.mask",
        booleans(element),
        List.of(booleans(element), IrType.I32),
        first,
        lanes);
  }

  private IrValue cursor(Region array, IrValue index) {
    IrValue wide =
        f.choices.flip() ? index : f.arithmetic.resize(index, f.types.word, f.choices.flip());
    return Addresses.step(
        f, stride == size ? element : new IrType.Array(stride / size, element), array.base(), wide);
  }

  /** Returns the next value of {@code sum}. */
  private IrValue writeBody(List<Region> current, IrValue sum, @Nullable IrValue mask, int scope) {
    f.nesting++;
    for (int offset = 0; offset < stride; offset += size) {
      Addresses.Address from = Addresses.at(f, current.get(0), offset);
      if (mask == null) {
        Accesses.load(f, element, from);
      } else {
        VectorAccesses.load(f, IrConstants.of(element, 0), from, mask);
      }
    }
    if (f.chance(IR_LOOP_LEFT_EARLY)) {
      leaveIf(f.condition(), sum);
    }
    if (f.chance(IR_STEP_IN_ARM)) {
      Families.step(f);
    }
    if (f.chance(IR_LOOP_STORES)) {
      IrValue stored = f.operation(element);
      Addresses.Address to = Addresses.at(f, current.get(1), size * f.choices.below(stride / size));
      if (mask == null) {
        Accesses.store(f, stored, to);
      } else {
        VectorAccesses.store(f, stored, to, mask);
      }
    }
    IrOpcode opcode =
        isFloat(sumType)
            ? IrOpcode.FADD
            : f.choices.oneOf(List.of(IrOpcode.ADD, IrOpcode.ADD, IrOpcode.SUB, IrOpcode.XOR));
    IrValue next =
        f.arithmetic.binary(
            opcode, sum, f.choices.flip() ? f.operation(sumType) : f.value(sumType));
    // An output would keep only the last round's value, so the others join the sum.
    for (IrValue unused : f.body.unusedSince(scope)) {
      if (!unused.equals(next) && f.body.isUnused(unused)) {
        next = f.arithmetic.binary(opcode, next, Conversions.to(f, unused, sumType));
      }
    }
    f.nesting--;
    return next;
  }

  private void repeatWhile(IrValue progress, IrValue end, IrValue sum) {
    List<String> goingOn =
        form == IR_COUNTS_DOWN
            ? List.of("ne", "sgt", "ugt")
            : form == IR_COUNTS_UP ? List.of("ne", "slt", "ult") : List.of("ne", "ult");
    boolean isInverted = f.choices.below(3) == 0;
    IrValue condition =
        f.arithmetic.compare(isInverted ? "eq" : f.choices.oneOf(goingOn), progress, end);
    arrive(sum);
    Branches.branch(f, condition, isInverted ? exit : header, isInverted ? header : exit);
  }

  private void leaveIf(IrValue condition, IrValue sum) {
    String stay = f.body.newLabel();
    arrive(sum);
    Branches.branch(f, condition, exit, stay);
    f.body.open(stay);
  }

  private void arrive(IrValue sum) {
    results.add(sum);
    exiting.add(f.body.label());
  }
}
