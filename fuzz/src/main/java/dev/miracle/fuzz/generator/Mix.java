package dev.miracle.fuzz.generator;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Type;

/** One function's leanings, read from the header: its types, its opcodes and its taste for risk. */
final class Mix {
  static final int MOST_BITS = 1024;

  private static final int FAVOURITES = 3;
  private static final int ATTEMPTS = 6;

  private final Choices choices;
  private final OpcodeWeights weights;
  private final Repertoire repertoire;
  private final Type mainType;
  private final Type secondType;
  private final GenericOpcode[] favourites = new GenericOpcode[FAVOURITES];
  private final int favouritePercent;
  private final boolean daring;

  Mix(Choices choices, OpcodeWeights weights, Repertoire repertoire) {
    this.choices = choices;
    this.weights = weights;
    this.repertoire = repertoire;
    mainType = Type.scalar(width(choices.below(985)));
    choices.nextField();
    secondType = Type.scalar(width(choices.below(995)));
    daring = choices.percent(25);
    choices.nextField();
    favourites[0] = weights.any(choices);
    favourites[1] = weights.relativeOf(favourites[0], choices);
    favourites[2] = weights.any(choices);
    favouritePercent = 20 * choices.below(4);
  }

  /** Maps a number below 1000 to a width. The dearest widths come last. */
  private int width(int rank) {
    if (rank < 760) {
      return rank < 380 ? 32 : 64;
    } else if (rank < 865) {
      return rank < 805 ? 8 : rank < 850 ? 16 : 1;
    } else if (rank < 960) {
      return choices.between(2, 63);
    } else if (rank < 992) {
      return choices.flip() ? 128 : choices.between(65, 127);
    }
    int limit = MOST_BITS >> choices.below(3);
    return choices.flip() ? limit : choices.between(129, limit);
  }

  Type type() {
    int roll = choices.below(100);
    return roll < 70 ? mainType : roll < 88 ? secondType : Type.scalar(width(choices.below(1000)));
  }

  /** A scalar with fewer bits than {@code type}, which has at least two. */
  Type narrowerThan(Type type) {
    Type usual = choices.flip() ? type() : Type.scalar(8 << choices.below(3));
    if (usual.bits() < type.bits()) {
      return usual;
    }
    return Type.scalar(choices.percent(60) ? type.bits() / 2 : choices.between(1, type.bits() - 1));
  }

  /** A scalar with more bits than {@code type}, which has fewer than {@link #MOST_BITS}. */
  Type widerThan(Type type) {
    Type usual = type();
    if (usual.bits() > type.bits()) {
      return usual;
    }
    int bits = choices.percent(80) ? 2 * type.bits() : type.bits() + choices.between(1, 32);
    return Type.scalar(Math.min(bits, MOST_BITS));
  }

  GenericOpcode opcode() {
    return choices.percent(favouritePercent) ? choices.oneOf(favourites) : weights.any(choices);
  }

  GenericOpcode opcodeUnder(GenericOpcode user) {
    return choices.percent(40) ? weights.relativeOf(user, choices) : opcode();
  }

  /** {@code wanted} if the backend takes it at this width, else another opcode. */
  GenericOpcode admitted(GenericOpcode wanted, Type type) {
    GenericOpcode opcode = wanted;
    for (int i = 0; i < ATTEMPTS && !admits(opcode, type); i++) {
      opcode = weights.any(choices);
    }
    return opcode;
  }

  boolean admits(GenericOpcode opcode, Type type) {
    return repertoire.admits(opcode, WidthClass.of(type.bits()));
  }

  /** Some of the poison flags of {@code opcode}; none only where it has none. */
  int flags(GenericOpcode opcode) {
    int possible = opcode.poisonFlags() & ~repertoire.refusedFlags();
    int some = possible & (int) choices.bits();
    return some == 0 ? Integer.highestOneBit(possible) : some;
  }

  /**
   * Whether to leave out a guard. Only a minority of functions ever does, so that the others are
   * defined on every input.
   */
  boolean dares(int percent) {
    return choices.percent(percent) && daring;
  }
}
