package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** What a register holds: its lanes, the first in the lowest bits. A scalar has one. */
public final class Value {
  private final Lane[] lanes;

  Value(List<Lane> lanes) {
    this(lanes.toArray(new Lane[lanes.size()]));
  }

  /** Keeps the array. */
  Value(Lane[] lanes) {
    this.lanes = lanes;
  }

  static Value of(Lane lane) {
    return new Value(new Lane[] {lane});
  }

  static Value concat(List<Value> parts) {
    int count = 0;
    for (Value part : parts) {
      count += part.lanes.length;
    }
    Lane[] joined = new Lane[count];
    int at = 0;
    for (Value part : parts) {
      System.arraycopy(part.lanes, 0, joined, at, part.lanes.length);
      at += part.lanes.length;
    }
    return new Value(joined);
  }

  /** Whether every bit is defined. */
  public boolean isDefined() {
    for (Lane lane : lanes) {
      if (!lane.isDefined()) {
        return false;
      }
    }
    return true;
  }

  /** The whole value, unsigned, with zero for each bit that is not defined. */
  public BigInteger bits() {
    return flatten().ones();
  }

  /** The mask of the bits that are defined. */
  public BigInteger definedBits() {
    PartlyKnownBits flat = flatten();
    return PartlyKnownBits.mask(flat.width()).andNot(flat.unknown());
  }

  List<Lane> lanes() {
    return Arrays.asList(lanes);
  }

  int laneCount() {
    return lanes.length;
  }

  Lane lane(int index) {
    return lanes[index];
  }

  int width() {
    int width = 0;
    for (Lane lane : lanes) {
      width += lane.width();
    }
    return width;
  }

  /** All bits in a row. Unlike a cast to a scalar, this keeps poison from spreading. */
  PartlyKnownBits flatten() {
    PartlyKnownBits flat = lane(0).bits();
    for (int i = 1; i < lanes.length; i++) {
      flat = flat.concat(lane(i).bits());
    }
    return flat;
  }

  Value map(UnaryOperator<Lane> function) {
    Lane[] mapped = new Lane[lanes.length];
    for (int i = 0; i < mapped.length; i++) {
      mapped[i] = function.apply(lanes[i]);
    }
    return new Value(mapped);
  }

  /** The pieces of the lanes in a range of bits. Bits past the end are undefined. */
  Value cut(int from, int width) {
    if (from == 0 && width == width()) {
      return this;
    }
    List<Lane> pieces = new ArrayList<>();
    int end = from + width;
    int at = 0;
    for (int i = 0; i < lanes.length && at < end; i++) {
      Lane lane = lane(i);
      int first = Math.max(from, at);
      int last = Math.min(end, at + lane.width());
      if (first < last) {
        pieces.add(lane.slice(first - at, last - first));
      }
      at += lane.width();
    }
    if (at < end && width > 0) {
      pieces.add(Lane.undefined(end - Math.max(at, from)));
    }
    return new Value(pieces);
  }

  /** This with its bits from {@code offset} on replaced by {@code part}. */
  Value insert(int offset, Value part) {
    int end = offset + part.width();
    return concat(List.of(cut(0, offset), part, cut(end, width() - end)));
  }

  /** All bits as one lane, which is poison if any lane is. */
  Lane scalar() {
    Lane joined = lane(0);
    for (int i = 1; i < lanes.length; i++) {
      joined = joined.concat(lane(i));
    }
    return joined;
  }

  /** The same bits in the lanes of {@code type}, truncated or extended with undefined bits. */
  Value as(Type type) {
    int laneWidth = type.element().bits();
    if (hasShape(type.lanes(), laneWidth)) {
      return this;
    }
    Lane[] shaped = new Lane[type.lanes()];
    // The lane that comes next, and how many of its bits are taken.
    int next = 0;
    int taken = 0;
    for (int i = 0; i < shaped.length; i++) {
      Lane joined = null;
      for (int missing = laneWidth; missing > 0; ) {
        Lane piece =
            next == lanes.length
                ? Lane.undefined(missing)
                : lanes[next].slice(taken, Math.min(missing, lanes[next].width() - taken));
        joined = joined == null ? piece : joined.concat(piece);
        missing -= piece.width();
        taken += piece.width();
        if (next < lanes.length && taken == lanes[next].width()) {
          next++;
          taken = 0;
        }
      }
      shaped[i] = Objects.requireNonNull(joined);
    }
    return new Value(shaped);
  }

  /** The same lanes in the opposite order. */
  Value mirrored() {
    List<Lane> reversed = new ArrayList<>(lanes());
    Collections.reverse(reversed);
    return new Value(reversed);
  }

  /**
   * What storing this and loading {@code type} gives: big-endian, the first lane is the highest.
   */
  Value cast(Type type, boolean bigEndian) {
    return bigEndian ? mirrored().as(type).mirrored() : as(type);
  }

  boolean hasShape(int count, int laneWidth) {
    for (Lane lane : lanes) {
      if (lane.width() != laneWidth) {
        return false;
      }
    }
    return lanes.length == count;
  }

  @Override
  public String toString() {
    return lanes.length == 1
        ? lane(0).toString()
        : lanes().stream().map(Lane::toString).collect(Collectors.joining(", ", "<", ">"));
  }
}
