package dev.miracle.oracle.inputs;

import dev.miracle.oracle.interpreter.Operation;
import dev.miracle.oracle.interpreter.SlotInspector;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The values that an input decides: what a function computes with as it is passed or loaded. */
final class FreeValues {
  /**
   * One number in each lane of a slot, or one 64-bit word of a wider number.
   *
   * @param word -1 if the lanes have at most 64 bits
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Place(int slot, int word, int lanes, int width, long[] special) {}

  private static final int MOST_LANES = 64;
  private static final Set<GenericOpcode> MOVES =
      EnumSet.of(
          GenericOpcode.COPY,
          GenericOpcode.G_BITCAST,
          GenericOpcode.G_TRUNC,
          GenericOpcode.G_MERGE_VALUES,
          GenericOpcode.G_UNMERGE_VALUES,
          GenericOpcode.G_EXTRACT,
          GenericOpcode.G_BUILD_VECTOR,
          GenericOpcode.G_CONCAT_VECTORS,
          GenericOpcode.G_ASSERT_SEXT,
          GenericOpcode.G_ASSERT_ZEXT);

  private final SlotInspector probe;
  private final SlotUses uses;
  private final long[] constants;

  FreeValues(SlotInspector probe, SlotUses uses) {
    this.probe = probe;
    this.uses = uses;
    constants =
        probe.operations().stream()
            .filter(it -> it.opcode() == GenericOpcode.G_CONSTANT)
            .mapToLong(Operation::immediate)
            .toArray();
  }

  List<Place> find() {
    BitSet given = new BitSet();
    BitSet used = new BitSet();
    for (Operation operation : probe.operations()) {
      boolean moves = MOVES.contains(operation.opcode());
      boolean passesOn = moves;
      for (int i = 0; i < operation.useCount(); i++) {
        int slot = operation.use(i);
        passesOn &= given.get(slot) || probe.register(slot) != null;
        used.set(
            slot,
            used.get(slot) || (given.get(slot) && !moves && !operation.opcode().is(Trait.STORES)));
      }
      for (int i = 0; i < operation.defCount(); i++) {
        given.set(
            operation.def(i),
            probe.register(operation.def(i)) == null
                && (passesOn || operation.opcode().is(Trait.LOADS)));
      }
    }
    List<Place> places = new ArrayList<>();
    used.stream()
        .filter(slot -> !probe.type(slot).element().isPointer() && !isPartOf(used, slot))
        .forEach(slot -> add(slot, places));
    return places;
  }

  /** Whether the slot was cut out of one of the {@code others}. */
  private boolean isPartOf(BitSet others, int slot) {
    Operation source = probe.definition(slot);
    return source != null && source.opcode() == GenericOpcode.G_TRUNC && others.get(source.use(0));
  }

  private void add(int slot, List<Place> places) {
    Type type = probe.type(slot);
    int width = type.element().bits();
    int lanes = Math.min(type.lanes(), MOST_LANES);
    boolean isFloat = uses.isFloat(slot) && uses.laneWidth(slot) == width;
    int words = Math.min((width + Long.SIZE - 1) / Long.SIZE, MOST_LANES);
    for (int word = 0; word < words; word++) {
      int bits = Math.min(Long.SIZE, width - word * Long.SIZE);
      long[] special =
          isFloat && word == words - 1
              ? SpecialValues.ofFloat(uses.exponentBits(slot), bits - 1 - uses.exponentBits(slot))
              : SpecialValues.ofInteger(bits, constants);
      places.add(new Place(slot, words == 1 ? -1 : word, lanes, bits, special));
    }
  }
}
