package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrTypes.rounded;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;
import static dev.miracle.fuzz.generate.ir.IrTypes.withLanes;

import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Memory whose offsets or sizes are multiples of {@code vscale}. */
final class ScalableMemory {
  private ScalableMemory() {}

  static void write(FunctionDraft f) {
    IrType type = f.types.vectorOf(rounded(f.types.any().scalar()));
    if (!IrTypes.isScalable(type) || 2 * f.module.sizeOf(type) > Regions.WORKING_BYTES) {
      return;
    }
    switch (f.choices.below(3)) {
      case 0 -> inArray(f, type);
      case 1 -> interleaved(f, type);
      default -> onStack(f, type);
    }
  }

  /** Forwards or backwards by whole vectors, which instructions can do themselves. */
  private static void inArray(FunctionDraft f, IrType type) {
    int size = f.module.sizeOf(type);
    boolean isStore = f.choices.flip();
    Region region = f.regions.any(2 * size, isStore);
    int index = f.choices.below(region.size() / size);
    IrValue pointer =
        f.choices.flip()
            ? Addresses.step(f, type, region.base(), IrConstants.of(IrType.I64, index))
            : f.body.add(
                IrOpcode.GETELEMENTPTR,
                IrType.PTR,
                Set.of(),
                new IrDetail.SourceType(type),
                List.of(
                    Addresses.offset(f, region.base(), index * size),
                    IrConstants.of(IrType.I64, -f.choices.between(0, index))));
    Addresses.Address address =
        new Addresses.Address(pointer, region.alignmentAt(width(type) / Byte.SIZE));
    IrValue mask = f.choices.flip() ? f.value(IrTypes.booleans(type)) : null;
    if (mask == null) {
      if (isStore) {
        Accesses.store(f, f.value(type), address);
      } else {
        Accesses.load(f, type, address);
      }
    } else if (isStore) {
      VectorAccesses.store(f, f.value(type), address, mask);
    } else {
      VectorAccesses.load(f, IrConstants.of(type, 0), address, mask);
    }
  }

  /** What LD2 and ST2 do. */
  private static void interleaved(FunctionDraft f, IrType type) {
    IrType whole = withLanes(type, 2 * type.laneCount());
    if (f.choices.flip()) {
      IrValue mixed =
          f.intrinsic("vector.interleave2", whole, List.of(whole), f.value(type), f.operand(type));
      Accesses.store(f, f.body.hidden(mixed), Addresses.any(f, whole, true));
      return;
    }
    IrValue both =
        f.intrinsic(
            "vector.deinterleave2",
            new IrType.Struct(List.of(type, type)),
            List.of(whole),
            f.body.hidden(Accesses.load(f, whole)));
    Aggregates.extract(f, both, List.of(0));
    Aggregates.extract(f, both, List.of(1));
  }

  /** These give a frame a part whose size only the processor knows. */
  private static void onStack(FunctionDraft f, IrType type) {
    int alignment = Math.min(Regions.ALIGNMENT, width(type) / Byte.SIZE * type.laneCount());
    List<Addresses.Address> slots =
        Stream.generate(() -> new Addresses.Address(f.body.alloca(type, alignment), alignment))
            .limit(f.choices.between(1, 3))
            .toList();
    slots.forEach(slot -> Accesses.store(f, f.operand(type), slot));
    Addresses.Address chosen =
        new Addresses.Address(
            f.body.add(
                IrOpcode.SELECT,
                IrType.PTR,
                f.condition(),
                slots.get(0).pointer(),
                slots.get(slots.size() - 1).pointer()),
            alignment);
    VectorAccesses.store(f, f.value(type), chosen, f.value(IrTypes.booleans(type)));
    slots.forEach(slot -> Accesses.load(f, type, slot));
  }
}
