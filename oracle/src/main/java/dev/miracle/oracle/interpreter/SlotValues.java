package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The value of every slot. Common scalars of up to 64 bits are held without an object. */
final class SlotValues {
  /** A slot that always holds zero. */
  static final int ZERO = 0;

  /** The slot is its {@link #bits}, zero-extended, with zero for its {@link #undefined} ones. */
  static final byte PLAIN = 0;

  static final byte POISON = 1;

  /** The slot points {@link #bits} bytes into its {@link #region}. */
  static final byte ADDRESS = 2;

  /** The slot is a {@link Value}. */
  static final byte GENERAL = 4;

  /** What a run of slots once held. */
  final class Saved {
    private final int first;
    private final long[] savedBits;
    private final long[] savedUndefined;
    private final byte[] savedKind;
    private final @Nullable Object[] savedReferences;

    private Saved(int first, int count) {
      this.first = first;
      savedBits = Arrays.copyOfRange(bits, first, first + count);
      savedUndefined = Arrays.copyOfRange(undefined, first, first + count);
      savedKind = Arrays.copyOfRange(kind, first, first + count);
      savedReferences = Arrays.copyOfRange(references, first, first + count);
    }
  }

  final long[] bits;
  final long[] undefined;
  final byte[] kind;
  private final @Nullable Object[] references;
  private final Type[] types;
  private final int pointerWidth;

  SlotValues(PreparedProgram program) {
    types = program.types().toArray(new Type[0]);
    pointerWidth = program.pointerWidth();
    bits = new long[types.length];
    undefined = new long[types.length];
    kind = new byte[types.length];
    references = new Object[types.length];
    Arrays.fill(kind, ZERO + 1, kind.length, POISON);
  }

  static boolean isNarrow(Type type) {
    return type.bits() <= Long.SIZE && !type.isVector();
  }

  Type type(int slot) {
    return types[slot];
  }

  boolean isPlainAndDefined(int slot) {
    return kind[slot] == PLAIN && undefined[slot] == 0;
  }

  MemoryObject region(int slot) {
    return (MemoryObject) Objects.requireNonNull(references[slot]);
  }

  void setPlain(int slot, long value, long undefinedBits) {
    bits[slot] = value;
    undefined[slot] = undefinedBits;
    kind[slot] = PLAIN;
  }

  void setUndefined(int slot) {
    if (isNarrow(types[slot])) {
      setPlain(slot, 0, WordArithmetic.mask(types[slot].bits()));
    } else {
      set(slot, Value.of(Lane.undefined(types[slot].bits())));
    }
  }

  Saved save(int first, int count) {
    return new Saved(first, count);
  }

  void restore(Saved saved) {
    int count = saved.savedKind.length;
    System.arraycopy(saved.savedBits, 0, bits, saved.first, count);
    System.arraycopy(saved.savedUndefined, 0, undefined, saved.first, count);
    System.arraycopy(saved.savedKind, 0, kind, saved.first, count);
    System.arraycopy(saved.savedReferences, 0, references, saved.first, count);
  }

  void setAddress(int slot, MemoryObject region, long offset) {
    bits[slot] = offset << -pointerWidth >> -pointerWidth;
    references[slot] = region;
    kind[slot] = ADDRESS;
  }

  void copy(int to, int from) {
    bits[to] = bits[from];
    undefined[to] = undefined[from];
    kind[to] = kind[from];
    if (kind[from] > POISON) {
      references[to] = references[from];
    }
  }

  /** The value in the lanes of the slot's type. */
  Value get(int slot) {
    return getAsWritten(slot).as(types[slot]);
  }

  /** The value in the lanes that it was written with, which a physical register keeps. */
  Value getAsWritten(int slot) {
    Type type = types[slot];
    return switch (kind[slot]) {
      case PLAIN -> Value.of(Lane.of(PartlyKnownBits.of(type.bits(), bits[slot], undefined[slot])));
      case ADDRESS -> Value.of(Lane.address(pointerWidth, region(slot), bits[slot]));
      case POISON ->
          new Value(Collections.nCopies(type.lanes(), Lane.poison(type.element().bits(), false)));
      default -> (Value) Objects.requireNonNull(references[slot]);
    };
  }

  Lane scalar(int slot) {
    return getAsWritten(slot).scalar();
  }

  void set(int slot, Value value) {
    if (value.laneCount() == 1 && isNarrow(types[slot])) {
      Lane lane = value.lane(0);
      if (lane.origin() instanceof MemoryObject region && lane.width() == pointerWidth) {
        setAddress(slot, region, lane.offset());
        return;
      }
      if (!lane.fixed()) {
        setPlain(slot, lane.low(), lane.bits().lowUnknown());
        kind[slot] = lane.poison() ? POISON : PLAIN;
        return;
      }
    }
    references[slot] = value;
    kind[slot] = GENERAL;
  }
}
