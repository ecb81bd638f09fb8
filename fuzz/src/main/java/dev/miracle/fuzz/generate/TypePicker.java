package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withElement;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.selector.mir.GenericOpcode.G_XOR;

import dev.miracle.selector.mir.Type;
import java.util.function.Supplier;

/** Draws one function's types. Two of them come up again and again, so that values fit together. */
final class TypePicker {
  static final int MOST_BITS = 1024;

  private static final int MOST_VECTOR_BITS = 512;
  private static final int[] LANE_COUNTS = {2, 2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8, 8, 12, 16, 32};
  private static final int ATTEMPTS = 4;

  private final ByteChoices choices;
  private final TargetProfile habits;
  private final SupportedOperations supported;
  private final int wordBits;
  private final boolean floats;
  private final Type main;
  private Type second;

  TypePicker(
      ByteChoices choices,
      TargetProfile habits,
      GeneratorConfig config,
      boolean floats,
      boolean vectors) {
    this.choices = choices;
    this.habits = habits;
    this.floats = floats;
    supported = config.supported();
    wordBits = config.machine().pointerType().bits();
    main = usable(() -> vectors ? vector() : scalar(985));
    second = main;
  }

  /** Apart from the constructor, so that another field of the header can decide. */
  void drawSecond() {
    second = usable(() -> main.isVector() && choices.percent(70) ? nearMain() : scalar(995));
  }

  private Type usable(Supplier<Type> draw) {
    Type type = draw.get();
    for (int i = 0; i < ATTEMPTS && !supported.admits(G_XOR, WidthClass.of(type)); i++) {
      type = draw.get();
    }
    return type;
  }

  /** The dearest widths have the highest ranks, of 1000. */
  private Type scalar(int ranks) {
    if (choices.isExotic()) {
      return Type.scalar(floats && choices.percent(70) ? 16 << choices.below(4) : exoticWidth());
    }
    int rank = choices.below(ranks);
    if (floats && choices.percent(85)) {
      return Type.scalar(rank < 430 ? 32 : rank < 830 ? 64 : rank < 975 ? 16 : 128);
    }
    return Type.scalar(integerWidth(rank));
  }

  /** Of an integer whose width no other operand decides. The rare are as likely as the usual. */
  int exoticWidth() {
    return switch (choices.below(12)) {
      case 0 -> 1;
      case 1 -> choices.between(2, 7);
      case 2 -> choices.between(9, 63);
      case 3 -> choices.between(65, choices.percent(75) ? 127 : 512);
      case 4, 5 -> 128;
      default -> 8 << choices.below(4);
    };
  }

  private int integerWidth(int rank) {
    if (rank < 760) {
      return rank < (wordBits == 64 ? 380 : 640) ? 32 : 64;
    } else if (rank < 865) {
      return rank < 805 ? 8 : rank < 850 ? 16 : 1;
    } else if (rank < 960) {
      return choices.between(2, choices.flip() ? 63 : wordBits - 1);
    } else if (rank < 992) {
      return choices.flip() ? 128 : choices.between(65, 127);
    }
    int limit = MOST_BITS >> choices.below(3);
    return choices.flip() ? limit : choices.between(129, limit);
  }

  /** Mostly one that fills a register. */
  private Type vector() {
    int width = floats ? 16 << choices.below(3) : 8 << choices.below(4);
    if (width == 64 && !habits.hasShortVectors() && choices.percent(75)) {
      width = 32;
    }
    if (choices.percent(choices.isExotic() ? 45 : 78)) {
      boolean isShort = width < 64 && habits.hasShortVectors() && choices.percent(40);
      return Type.vector((isShort ? 64 : 128) / width, Type.scalar(width));
    }
    if (!floats && choices.percent(25)) {
      width = choices.percent(30) ? 1 : choices.between(2, choices.percent(80) ? 63 : 128);
    }
    int lanes = LANE_COUNTS[choices.below(LANE_COUNTS.length)];
    return Type.vector(Math.max(2, Math.min(lanes, 256 / width)), Type.scalar(width));
  }

  private Type nearMain() {
    return switch (choices.below(4)) {
      case 0 -> main.element();
      case 1 -> widthOf(main) > 1 ? narrowerThan(main) : widerThan(main);
      case 2 -> widerThan(main);
      default -> vector();
    };
  }

  Type main() {
    return main;
  }

  Type type() {
    int roll = choices.below(100);
    if (roll < (choices.isExotic() ? 55 : 88)) {
      return roll < (choices.isExotic() ? 45 : 70) ? main : second;
    }
    return usable(() -> main.isVector() && choices.flip() ? vector() : scalar(1000));
  }

  /** One of the usual types, with as many lanes as {@code shape}. */
  Type like(Type shape) {
    Type usual = type().element();
    return shape.isVector() && usual.bits() * shape.lanes() > 256
        ? shape
        : withElement(shape, usual);
  }

  /** As many lanes as {@code type}, whose own have at least two bits, but narrower. */
  Type narrowerThan(Type type) {
    int width = widthOf(type);
    int usual = choices.flip() ? widthOf(type()) : 8 << choices.below(3);
    if (usual >= width) {
      boolean odd = choices.percent(type.isVector() ? 10 : 40);
      usual = odd ? choices.between(1, width - 1) : type.isVector() && width <= 8 ? 1 : width / 2;
    }
    return withWidth(type, usual);
  }

  /** As many lanes as {@code type}, whose own have fewer than {@link #MOST_BITS}, but wider. */
  Type widerThan(Type type) {
    int width = widthOf(type);
    int usual = widthOf(type());
    if (usual > width && (!type.isVector() || usual * type.lanes() <= MOST_VECTOR_BITS)) {
      return withWidth(type, usual);
    }
    boolean doubles = choices.percent(type.isVector() ? 95 : 80);
    return withWidth(
        type, Math.min(doubles ? 2 * width : width + choices.between(1, 32), MOST_BITS));
  }
}
