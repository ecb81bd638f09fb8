package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_ACCESS_LEFT_OUT;
import static dev.miracle.fuzz.generate.Chance.IR_OPERATION_BEFORE_DEINTERLEAVING;
import static dev.miracle.fuzz.generate.ir.IrTypes.booleans;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.isVector;
import static dev.miracle.fuzz.generate.ir.IrTypes.rounded;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Loads and stores of vectors that interleave lanes or leave some out. */
final class VectorAccesses {
  /** The release in which the alignment of a masked access became an attribute of its pointer. */
  private static final int ALIGNMENT_ATTRIBUTE_SINCE = 22;

  private static final int MOST_SCATTERED_LANES = 8;

  private VectorAccesses() {}

  private static IrType vector(FunctionDraft f) {
    IrType type = f.types.regular();
    return isVector(type) ? type : new IrType.Vector(4, IrType.I32);
  }

  static void interleaved(FunctionDraft f) {
    IrType type = vector(f);
    int lanes = type.laneCount();
    int factor = f.choices.between(2, 4);
    IrType whole = new IrType.Vector(factor * lanes, type.scalar());
    if (f.choices.flip()) {
      IrValue loaded = f.body.hidden(Accesses.load(f, whole));
      if (f.chance(IR_OPERATION_BEFORE_DEINTERLEAVING)) {
        IrOpcode opcode = IrTypes.isFloat(whole) ? IrOpcode.FMUL : IrOpcode.ADD;
        IrValue other = f.choices.flip() ? loaded : f.body.hidden(Accesses.load(f, whole));
        loaded = f.body.hidden(f.arithmetic.binary(opcode, loaded, other));
      }
      for (int field = 0; field < factor; field++) {
        int first = field;
        if (field == 0 || !f.chance(IR_ACCESS_LEFT_OUT)) {
          LaneOperations.shuffle(
              f, loaded, new IrValue.Poison(whole), lanes, i -> first + i * factor);
        }
      }
      return;
    }
    IrValue left = factor == 2 ? f.value(type) : joined(f, type);
    IrValue right = factor == 2 ? f.operand(type) : joined(f, type);
    IrValue mixed =
        LaneOperations.shuffle(
            f, left, right, factor * lanes, i -> i % factor * lanes + i / factor);
    Accesses.store(f, f.body.hidden(mixed), Addresses.any(f, whole, true));
  }

  private static IrValue joined(FunctionDraft f, IrType half) {
    return f.body.hidden(
        LaneOperations.shuffle(f, f.value(half), f.operand(half), 2 * half.laneCount(), i -> i));
  }

  static void masked(FunctionDraft f) {
    IrType drawn = rounded(f.types.any());
    IrType type =
        isScalable(drawn) && f.module.sizeOf(drawn) <= Regions.WORKING_BYTES ? drawn : vector(f);
    boolean isStore = f.choices.flip();
    IrValue mask = f.operand(booleans(type));
    if (!IrConstants.isNumber(mask) && !(mask instanceof IrValue.Local)) {
      mask = f.constants.any(mask.type());
    }
    Addresses.Address address =
        type.laneCount() <= MOST_SCATTERED_LANES && f.choices.below(3) == 0
            ? scattered(f, type, isStore)
            : Addresses.any(f, type, isStore);
    if (isStore) {
      store(f, f.value(type), address, mask);
    } else {
      load(f, f.choices.flip() ? IrConstants.of(type, 0) : f.operand(type), address, mask);
    }
  }

  private static Addresses.Address scattered(FunctionDraft f, IrType type, boolean isWritten) {
    int size = width(type) / Byte.SIZE;
    Region region = f.regions.any(size, isWritten);
    IrValue indices =
        f.bounded(
            type.withScalar(f.choices.flip() ? f.types.word : IrType.I32),
            region.size() / size - 1);
    return new Addresses.Address(
        Addresses.step(f, type.scalar(), region.base(), indices), region.alignmentAt(size));
  }

  /** A gather if {@code from} has a pointer for each lane. */
  static IrValue load(FunctionDraft f, IrValue otherwise, Addresses.Address from, IrValue mask) {
    String name = isVector(from.pointer().type()) ? "masked.gather" : "masked.load";
    return call(f, name, otherwise.type(), List.of(), from, List.of(mask, otherwise));
  }

  static void store(FunctionDraft f, IrValue value, Addresses.Address to, IrValue mask) {
    String name = isVector(to.pointer().type()) ? "masked.scatter" : "masked.store";
    call(f, name, IrType.Special.VOID, List.of(value), to, List.of(mask));
  }

  private static IrValue call(
      FunctionDraft f,
      String name,
      IrType result,
      List<IrValue> before,
      Addresses.Address address,
      List<IrValue> after) {
    boolean hasAttribute = f.config.release() >= ALIGNMENT_ATTRIBUTE_SINCE;
    List<IrValue> arguments = new ArrayList<>(before);
    arguments.add(address.pointer());
    if (!hasAttribute) {
      arguments.add(IrConstants.of(IrType.I32, address.alignment()));
    }
    arguments.addAll(after);
    List<List<IrAttribute>> attributes =
        new ArrayList<>(Collections.nCopies(arguments.size(), List.of()));
    if (hasAttribute) {
      attributes.set(before.size(), List.of(Prototype.aligned(address.alignment())));
    }
    return f.intrinsic(
        name,
        result,
        List.of(before.isEmpty() ? result : before.get(0).type(), address.pointer().type()),
        new IrCallAttributes("", List.of(), attributes, List.of()),
        arguments);
  }
}
