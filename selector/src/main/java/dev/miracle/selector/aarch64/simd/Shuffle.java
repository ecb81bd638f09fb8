package dev.miracle.selector.aarch64.simd;

import static dev.miracle.selector.mir.ShuffleMask.UNDEFINED;

import dev.miracle.selector.aarch64.isa.Arrangement;
import dev.miracle.selector.aarch64.simd.LaneMoves.Origin;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Selects a shuffle: as one permutation, at its own lane width or a wider one, else by a few lane
 * moves or a table. Its mask counts through the lanes of {@code first} and then those of {@code
 * second}.
 */
final class Shuffle {
  /** An instruction of two sources, and the index that it takes for lane {@code i} of {@code n}. */
  private record Permutation(String name, IntBinaryOperator index) {}

  private static final List<Permutation> PERMUTATIONS =
      List.of(
          new Permutation("ZIP1{i}", (i, n) -> i / 2 + i % 2 * n),
          new Permutation("ZIP2{i}", (i, n) -> i / 2 + i % 2 * n + n / 2),
          new Permutation("UZP1{i}", (i, n) -> 2 * i),
          new Permutation("UZP2{i}", (i, n) -> 2 * i + 1),
          new Permutation("TRN1{i}", (i, n) -> (i & ~1) + i % 2 * n),
          new Permutation("TRN2{i}", (i, n) -> (i | 1) + i % 2 * n));

  private static final int TABLE_BYTES = 16;

  /** Beyond this, building a table's indices takes fewer instructions. */
  private static final int MOST_INSERTS = 4;

  private final SimdBuilder out;
  private final Arrangement shape;
  private final VirtualRegister first;
  private final VirtualRegister second;
  private final int[] mask;

  private Shuffle(
      SimdBuilder out,
      Arrangement shape,
      VirtualRegister first,
      VirtualRegister second,
      int[] mask) {
    this.out = out;
    this.shape = shape;
    this.first = first;
    this.second = second;
    this.mask = mask;
  }

  static VirtualRegister select(SimdBuilder out, Instruction shuffle) {
    Arrangement shape = Arrangement.of(shuffle.type(0));
    List<Integer> lanes = ((ShuffleMask) shuffle.operand(3)).lanes();
    int count = shape.lanes();
    // The sources in the order of their first use, so that a shuffle of one reads only that.
    VirtualRegister first = null;
    VirtualRegister second = null;
    int[] mask = new int[count];
    Arrays.fill(mask, UNDEFINED);
    for (int i = 0; i < count; i++) {
      int index = lanes.get(i);
      VirtualRegister source = Definitions.source(shuffle.register(index < count ? 1 : 2));
      if (index != UNDEFINED && !LaneMoves.isUndefined(source)) {
        first = first == null ? source : first;
        second = source == first ? second : source;
        mask[i] = index % count + (source == first ? 0 : count);
      }
    }
    return first == null
        ? out.undefined(shape.bits())
        : new Shuffle(out, shape, first, second == null ? first : second, mask).select();
  }

  private VirtualRegister select() {
    VirtualRegister result = permuted();
    if (result == null && first != second) {
      result = swapped().permuted();
    }
    if (result != null) {
      return result;
    }
    Shuffle wider = withWiderLanes();
    if (wider != null) {
      return wider.select();
    }
    Shuffle closer = swapped().misplaced().length < misplaced().length ? swapped() : this;
    if (closer.misplaced().length > 2 && takes(i -> mask.length - 1 - i)) {
      VirtualRegister halves = out.emit("REV64{i}", shape, first);
      return out.emit("EXT{i}", bytes(), halves, halves, Immediate.of(Long.BYTES));
    }
    return closer.misplaced().length <= MOST_INSERTS ? closer.laneByLane() : lookedUp();
  }

  /** The lanes that differ from those of the first source. */
  private int[] misplaced() {
    return IntStream.range(0, mask.length)
        .filter(i -> mask[i] != UNDEFINED && !reads(i, i))
        .toArray();
  }

  private VirtualRegister laneByLane() {
    VirtualRegister result = first;
    for (int lane : misplaced()) {
      result = new LaneMoves(out).inserted(shape, result, lane, origin(lane));
    }
    return result;
  }

  private Shuffle swapped() {
    int[] other = Arrays.stream(mask).map(i -> i == UNDEFINED ? i : i ^ shape.lanes()).toArray();
    return new Shuffle(out, shape, second, first, other);
  }

  /** The same shuffle on lanes twice as wide, if it keeps every pair together. */
  private @Nullable Shuffle withWiderLanes() {
    int[] wider = new int[mask.length / 2];
    Arrays.setAll(wider, i -> Math.max(mask[2 * i], mask[2 * i + 1]) >> 1);
    return wider.length > 1 && takes(i -> 2 * wider[i / 2] + i % 2)
        ? new Shuffle(
            out, new Arrangement(wider.length, 2 * shape.laneBits()), first, second, wider)
        : null;
  }

  private @Nullable VirtualRegister permuted() {
    int count = shape.lanes();
    if (takes(i -> i)) {
      return first;
    }
    int leading = firstDifference(i -> UNDEFINED);
    if (takes(i -> mask[leading])) {
      return new LaneMoves(out).duplicated(shape, origin(leading));
    }
    for (int group = 2 * shape.laneBits(); group <= 64; group *= 2) {
      int last = group / shape.laneBits() - 1;
      if (takes(i -> i ^ last)) {
        return out.emit("REV" + group + "{i}", shape, first);
      }
    }
    for (Permutation permutation : PERMUTATIONS) {
      if (takes(i -> permutation.index().applyAsInt(i, count))) {
        return out.emit(permutation.name(), shape, first, second);
      }
    }
    int skipped = mask[leading] - leading & count - 1;
    if (takes(i -> i + skipped)) {
      Immediate bytes = Immediate.of(skipped * shape.laneBits() / Byte.SIZE);
      return out.emit("EXT{i}", bytes(), first, second, bytes);
    }
    return null;
  }

  private boolean takes(IntUnaryOperator index) {
    return firstDifference(index) == mask.length;
  }

  /** The first defined lane that differs from {@code index}, or the count. */
  private int firstDifference(IntUnaryOperator index) {
    int lane = 0;
    while (lane < mask.length && (mask[lane] == UNDEFINED || reads(lane, index.applyAsInt(lane)))) {
      lane++;
    }
    return lane;
  }

  private boolean reads(int lane, int index) {
    return mask[lane] == (first == second ? index % mask.length : index);
  }

  private Origin origin(int lane) {
    return new Origin(mask[lane] < mask.length ? first : second, mask[lane] % mask.length);
  }

  private Arrangement bytes() {
    return Arrangement.filling(shape.bits(), Byte.SIZE);
  }

  /** TBL reads one Q register. Two D registers fit in that, and a second Q register takes a TBX. */
  private VirtualRegister lookedUp() {
    if (first != second && shape.bits() == 64) {
      VirtualRegister both =
          new LaneMoves(out).inserted(new Arrangement(2, 64), first, 1, new Origin(second, 0));
      return out.emit("TBL{i}One", bytes(), both, byteIndices(0));
    }
    VirtualRegister result = out.emit("TBL{i}One", bytes(), first, byteIndices(0));
    return first == second
        ? result
        : out.emit("TBX{i}One", bytes(), result, second, byteIndices(TABLE_BYTES));
  }

  private VirtualRegister byteIndices(int flipped) {
    int laneBytes = shape.laneBits() / Byte.SIZE;
    VectorConstant indices = new VectorConstant(bytes());
    for (int i = 0; i < bytes().lanes(); i++) {
      if (mask[i / laneBytes] != UNDEFINED) {
        indices.set(i, mask[i / laneBytes] * laneBytes + i % laneBytes ^ flipped);
      }
    }
    return indices.build(out);
  }
}
