package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withElement;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.fuzz.generate.WeightedOutcome.*;
import static dev.miracle.selector.mir.GenericOpcode.G_XOR;

import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.selector.mir.Type;
import java.util.function.Supplier;

/** Draws one function's types. Two of them come up again and again, so that values fit together. */
final class TypePicker {
  static final int MOST_BITS = 1024;

  private static final int MOST_VECTOR_BITS = 512;

  private static final int ATTEMPTS = 4;

  private final ByteChoices choices;
  private final GeneratorPolicy policy;
  private final TargetProfile targetProfile;
  private final SupportedOperations supported;
  private final int wordBits;
  private final boolean floats;
  private final Type main;
  private Type second;

  TypePicker(
      ByteChoices choices,
      TargetProfile targetProfile,
      GeneratorConfig config,
      boolean floats,
      boolean vectors) {
    this.choices = choices;
    this.targetProfile = targetProfile;
    this.floats = floats;
    policy = config.policy();
    supported = config.supported();
    wordBits = config.machine().pointerType().bits();
    main = usable(() -> vectors ? vector() : scalar(RANGE_OF_MAIN_TYPE));
    second = main;
  }

  /** Apart from the constructor, so that another field of the header can decide. */
  void drawSecond() {
    second =
        usable(
            () ->
                main.isVector() && choices.chance(SECOND_TYPE_NEAR_MAIN_VECTOR)
                    ? nearMain()
                    : scalar(RANGE_ADDED_FOR_SECOND_TYPE));
  }

  private Type usable(Supplier<Type> draw) {
    Type type = draw.get();
    for (int i = 0; i < ATTEMPTS && !supported.admits(G_XOR, WidthClass.of(type)); i++) {
      type = draw.get();
    }
    return type;
  }

  /** The costly widths come last, so a type whose {@code range} ends early never gets them. */
  private Type scalar(WeightedOutcome range) {
    if (choices.isExotic()) {
      return Type.scalar(
          floats && choices.chance(EXOTIC_FLOAT_WIDTH) ? 16 << choices.below(4) : exoticWidth());
    }
    int rank = choices.below(endOf(range));
    if (floats && choices.chance(FLOAT_WIDTH)) {
      return Type.scalar(floatWidth(rank));
    }
    return Type.scalar(integerWidth(rank));
  }

  private int endOf(WeightedOutcome range) {
    WeightedOutcome[] ranks = policy.outcomes(Decision.WIDTH_RANGE);
    int end = ranks.length;
    while (end > 0 && ranks[end - 1].compareTo(range) > 0) {
      end--;
    }
    return end;
  }

  private WeightedOutcome atRank(Decision decision, int rank) {
    WeightedOutcome[] outcomes = policy.outcomes(decision);
    return outcomes[
        (int) ((long) rank * outcomes.length / policy.outcomes(Decision.WIDTH_RANGE).length)];
  }

  private int floatWidth(int rank) {
    return switch (atRank(Decision.FLOAT_FORMAT, rank)) {
      case FORMAT_HALF -> 16;
      case FORMAT_SINGLE -> 32;
      case FORMAT_DOUBLE -> 64;
      default -> 128;
    };
  }

  /** Of an integer whose width no other operand decides. The rare are as likely as the usual. */
  int exoticWidth() {
    return switch (choices.pick(Decision.EXOTIC_WIDTH)) {
      case EXOTIC_ONE_BIT -> 1;
      case EXOTIC_BELOW_BYTE -> choices.between(2, 7);
      case EXOTIC_BELOW_64 -> choices.between(9, 63);
      case EXOTIC_ABOVE_64 ->
          choices.between(65, choices.chance(EXOTIC_WIDTH_BELOW_128) ? 127 : 512);
      case EXOTIC_WIDTH_128 -> 128;
      default -> 8 << choices.below(4);
    };
  }

  private int integerWidth(int rank) {
    return switch (atRank(Decision.INTEGER_WIDTH, rank)) {
      case WIDTH_1 -> 1;
      case WIDTH_8 -> 8;
      case WIDTH_16 -> 16;
      case WIDTH_32 -> 32;
      case WIDTH_64 -> 64;
      case WIDTH_OF_WORD -> wordBits;
      case WIDTH_BELOW_64 ->
          choices.between(2, choices.flip(ODD_WIDTH_UP_TO_63) ? 63 : wordBits - 1);
      case WIDTH_UP_TO_128 -> choices.flip(WIDE_IS_128) ? 128 : choices.between(65, 127);
      default -> {
        int limit = MOST_BITS >> choices.below(3);
        yield choices.flip(HUGE_IS_POWER_OF_TWO) ? limit : choices.between(129, limit);
      }
    };
  }

  private int laneCount() {
    return switch (choices.pick(Decision.LANE_COUNT)) {
      case LANES_2 -> 2;
      case LANES_3 -> 3;
      case LANES_4 -> 4;
      case LANES_5 -> 5;
      case LANES_6 -> 6;
      case LANES_7 -> 7;
      case LANES_8 -> 8;
      case LANES_12 -> 12;
      case LANES_16 -> 16;
      default -> 32;
    };
  }

  /** Mostly one that fills a register. */
  private Type vector() {
    int width = floats ? 16 << choices.below(3) : 8 << choices.below(4);
    if (width == 64 && !targetProfile.hasShortVectors() && choices.chance(AVOID_64_BIT_LANES)) {
      width = 32;
    }
    if (choices.chance(VECTOR_FILLS_REGISTER)) {
      boolean isShort =
          width < 64 && targetProfile.hasShortVectors() && choices.chance(SHORT_VECTOR);
      return Type.vector((isShort ? 64 : 128) / width, Type.scalar(width));
    }
    if (!floats && choices.chance(ODD_LANE_WIDTH)) {
      width =
          choices.chance(ODD_LANE_IS_ONE_BIT)
              ? 1
              : choices.between(2, choices.chance(ODD_LANE_BELOW_64) ? 63 : 128);
    }
    int lanes = laneCount();
    return Type.vector(Math.max(2, Math.min(lanes, 256 / width)), Type.scalar(width));
  }

  private Type nearMain() {
    return switch (choices.pick(Decision.SECOND_VECTOR_TYPE)) {
      case SECOND_IS_LANE -> main.element();
      case SECOND_IS_NARROWER -> widthOf(main) > 1 ? narrowerThan(main) : widerThan(main);
      case SECOND_IS_WIDER -> widerThan(main);
      default -> vector();
    };
  }

  Type main() {
    return main;
  }

  Type type() {
    int roll = choices.roll();
    if (roll < choices.percentOf(MAIN_OR_SECOND_TYPE)) {
      return roll < choices.percentOf(MAIN_TYPE) ? main : second;
    }
    return usable(
        () ->
            main.isVector() && choices.flip(OTHER_TYPE_IS_VECTOR)
                ? vector()
                : scalar(RANGE_ADDED_FOR_OTHER_TYPES));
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
    int usual = choices.flip(NARROWER_FROM_USUAL_TYPES) ? widthOf(type()) : 8 << choices.below(3);
    if (usual >= width) {
      boolean odd = choices.chance(type.isVector() ? ODD_NARROWER_LANES : ODD_NARROWER_SCALAR);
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
    boolean doubles = choices.chance(type.isVector() ? WIDER_LANES_DOUBLE : WIDER_SCALAR_DOUBLES);
    return withWidth(
        type, Math.min(doubles ? 2 * width : width + choices.between(1, 32), MOST_BITS));
  }
}
