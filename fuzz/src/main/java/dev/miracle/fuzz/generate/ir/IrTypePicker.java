package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_FLOAT_LANES;
import static dev.miracle.fuzz.generate.Chance.IR_INTRINSIC_OF_SCALABLE_VECTORS;
import static dev.miracle.fuzz.generate.Chance.IR_KNOWN_VECTOR_LENGTH;
import static dev.miracle.fuzz.generate.Chance.IR_MAIN_TYPE;
import static dev.miracle.fuzz.generate.Chance.IR_NESTED_AGGREGATE;
import static dev.miracle.fuzz.generate.Chance.IR_ODD_TYPE;
import static dev.miracle.fuzz.generate.Chance.IR_ODD_TYPES;
import static dev.miracle.fuzz.generate.Chance.IR_PACKED_STRUCT;
import static dev.miracle.fuzz.generate.Chance.IR_QUADS_ON_32_BITS;
import static dev.miracle.fuzz.generate.Chance.IR_SCALABLE_VECTORS;
import static dev.miracle.fuzz.generate.Chance.IR_SECOND_TYPE;
import static dev.miracle.fuzz.generate.Chance.IR_UNIFORM_AGGREGATE;
import static dev.miracle.fuzz.generate.Chance.IR_VECTOR_IN_OTHER_FUNCTION;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_FLOAT_FUNCTION;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_INTEGER_FUNCTION;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_INTRINSIC_FUNCTION;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_OTHER_FUNCTION;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_VECTOR_FUNCTION;
import static dev.miracle.fuzz.generate.ir.IrTypes.isBoolean;
import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;
import static dev.miracle.fuzz.generate.ir.IrTypes.isInteger;
import static dev.miracle.fuzz.generate.ir.IrTypes.isVector;
import static dev.miracle.fuzz.generate.ir.IrTypes.rounded;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;
import static dev.miracle.fuzz.generate.ir.IrTypes.withWidth;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.fuzz.generate.WeightedOutcome;
import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.fuzz.generate.intrinsics.IntrinsicForm;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.target.arch.Architecture;
import dev.miracle.selector.mir.Domain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The class of a function, and its types. Most values have one of two, so that they can meet. */
final class IrTypePicker {
  private static final Map<WeightedOutcome, Domain> CLASSES =
      Map.of(
          IR_INTEGER_FUNCTION,
          Domain.INTEGER,
          IR_FLOAT_FUNCTION,
          Domain.FLOAT,
          IR_VECTOR_FUNCTION,
          Domain.VECTOR,
          IR_OTHER_FUNCTION,
          Domain.OTHER,
          IR_INTRINSIC_FUNCTION,
          Domain.INTRINSIC);
  private static final int MOST_LANES = 32;
  private static final int MOST_INTRINSICS = 4;
  private static final int CLASS_DRAWS = 64;

  /** Earlier releases die on too many operations on scalable vectors. */
  private static final int SCALABLE_SINCE = 19;

  /** A function of target intrinsics counts for the class of the first one's type. */
  final Domain domain;

  /** The target intrinsics that it may call, its favourite first. */
  final List<IntrinsicPalette.Call> intrinsics;

  final IrType main;
  final IrType.Int word;

  /** The least and the greatest {@code vscale} that the functions state; 0 if they state none. */
  final int leastScale;

  final int mostScale;

  private final boolean hasScalableVectors;
  private final IrType second;
  private final ByteChoices choices;
  private final IrGeneratorConfig config;
  private final boolean hasOddTypes;
  private final boolean hasQuads;
  private final boolean hasFloatLanes;

  IrTypePicker(ByteChoices choices, IrGeneratorConfig config) {
    this.choices = choices;
    this.config = config;
    word = new IrType.Int(config.wordBits());
    Domain drawn = drawClass(choices, config);
    boolean mayScale = config.release() >= SCALABLE_SINCE && config.target().has("sve");
    intrinsics = drawn == Domain.INTRINSIC ? drawIntrinsics(choices, config, mayScale) : List.of();
    IntrinsicForm first = intrinsics.isEmpty() ? null : intrinsics.get(0).form();
    IrType called = first == null ? IrType.I32 : dataType(first);
    domain = drawn == Domain.INTRINSIC ? classOf(called) : drawn;
    hasOddTypes = choices.chance(IR_ODD_TYPES);
    hasFloatLanes = choices.chance(IR_FLOAT_LANES) || isFloat(called);
    hasQuads = word.bits() == Long.SIZE || (hasFloats() && choices.chance(IR_QUADS_ON_32_BITS));
    boolean hasSve = domain == Domain.VECTOR && mayScale;
    hasScalableVectors =
        first != null ? first.isScalable() : hasSve && choices.chance(IR_SCALABLE_VECTORS);
    // From a known length of 256 bits on, llc uses SVE for vectors of a fixed length too.
    boolean isLengthKnown = hasSve && choices.chance(IR_KNOWN_VECTOR_LENGTH);
    mostScale = hasScalableVectors || isLengthKnown ? 2 << choices.below(2) : 0;
    leastScale = isLengthKnown ? mostScale : Math.min(1, mostScale);
    main =
        switch (drawn) {
          case INTEGER -> integer();
          case FLOAT -> floating();
          case VECTOR -> vectorOf(hasFloatLanes ? floatLane() : integerLane());
          case OTHER -> fresh();
          case INTRINSIC -> called;
        };
    choices.nextField();
    second =
        choices.flip()
            ? fresh()
            : isVector(main) && choices.flip() ? main.scalar() : integersLike(main);
  }

  private static List<IntrinsicPalette.Call> drawIntrinsics(
      ByteChoices choices, IrGeneratorConfig config, boolean mayScale) {
    boolean isScalable = mayScale && choices.chance(IR_INTRINSIC_OF_SCALABLE_VECTORS);
    List<IntrinsicPalette.Call> palette = IntrinsicPalette.of(config, choices.batch(), isScalable);
    Collections.rotate(palette, choices.below(Math.max(1, palette.size())));
    return palette.subList(0, Math.min(MOST_INTRINSICS, palette.size()));
  }

  /** The first of its types that is no pointer and no predicate, and a vector if it has any. */
  private static IrType dataType(IntrinsicForm form) {
    List<IrType> data =
        form.types().stream().filter(it -> !it.equals(IrType.PTR) && !isBoolean(it)).toList();
    IrType otherwise =
        form.isScalable()
            ? new IrType.Vector(4, IrType.I32, true)
            : data.isEmpty() ? IrType.I32 : data.get(0);
    return data.stream().filter(IrTypes::isVector).findFirst().orElse(otherwise);
  }

  private static Domain classOf(IrType type) {
    return isVector(type) ? Domain.VECTOR : isFloat(type) ? Domain.FLOAT : Domain.INTEGER;
  }

  private static Domain drawClass(ByteChoices choices, IrGeneratorConfig config) {
    boolean hasVectorUnit =
        config.target().architecture().vectorUnit() != Architecture.VectorUnit.NONE;
    for (int i = 0; i < CLASS_DRAWS; i++) {
      Domain drawn = Objects.requireNonNull(CLASSES.get(choices.pick(Decision.IR_CLASS)));
      if (config.only().contains(drawn)
          && (drawn != Domain.VECTOR || hasVectorUnit || choices.flip())) {
        return drawn;
      }
    }
    return Collections.min(config.only());
  }

  boolean hasFloats() {
    return domain == Domain.FLOAT
        || domain == Domain.OTHER
        || (domain == Domain.VECTOR && hasFloatLanes);
  }

  /**
   * False if an operation at {@code type} may meet an fp128 on 32-bit Arm. The C library has no
   * routines for that, and llc calls those for {@code long double}, which is a double there.
   */
  boolean hasMathRoutines(IrType type) {
    return word.bits() == Long.SIZE || !(hasQuads || type.scalar() == IrType.Floating.FP128);
  }

  boolean hasVectors() {
    return domain == Domain.VECTOR;
  }

  boolean hasScalableVectors() {
    return hasScalableVectors;
  }

  IrType any() {
    return choices.chance(IR_MAIN_TYPE) ? main : choices.chance(IR_SECOND_TYPE) ? second : fresh();
  }

  IrType fresh() {
    boolean wantsVector =
        hasVectors()
            ? choices.below(4) > 0
            : domain == Domain.OTHER && choices.chance(IR_VECTOR_IN_OTHER_FUNCTION);
    boolean wantsFloat = hasFloats() && choices.below(domain == Domain.OTHER ? 3 : 2) == 0;
    if (wantsVector) {
      return vectorOf(wantsFloat ? floatLane() : integerLane());
    }
    return wantsFloat ? floating() : integer();
  }

  /** A type of a fixed size that fills its bytes, and that arrays hold without padding. */
  IrType regular() {
    IrType type = rounded(any());
    return type instanceof IrType.Vector vector
        ? new IrType.Vector(
            Math.min(Integer.highestOneBit(vector.lanes()), 256 / width(type)), vector.element())
        : isInteger(type) ? withWidth(type, Math.min(128, width(type))) : type;
  }

  IrType.Int integer() {
    if (hasOddTypes && choices.chance(IR_ODD_TYPE)) {
      return new IrType.Int(
          switch (choices.pick(Decision.IR_ODD_WIDTH)) {
            case IR_ONE_BIT -> 1;
            case IR_FEW_BITS -> choices.between(2, 17);
            case IR_WHOLE_BYTES -> Byte.SIZE * choices.between(3, 12);
            case IR_ANY_BELOW_64 -> choices.between(18, 63);
            case IR_ANY_BELOW_128 -> choices.between(65, 128);
            default -> choices.oneOf(List.of(129, 160, 192, 256));
          });
    }
    return usualInteger();
  }

  IrType.Int usualInteger() {
    return switch (choices.pick(Decision.IR_WIDTH)) {
      case IR_BYTE -> IrType.I8;
      case IR_HALFWORD -> IrType.I16;
      case IR_WORD -> IrType.I32;
      case IR_DOUBLEWORD -> choices.flip() ? word : IrType.I64;
      default -> new IrType.Int(2 * word.bits());
    };
  }

  private IrType integerLane() {
    return new IrType.Int(
        hasOddTypes && choices.below(4) == 0
            ? Math.min(integer().bits(), Long.SIZE)
            : Byte.SIZE << choices.below(4));
  }

  IrType.Floating floating() {
    // Before these releases llc can move a bfloat, but not compute with one.
    boolean hasBfloat = mostScale == 0 && config.release() >= (word.bits() == Long.SIZE ? 19 : 20);
    return switch (choices.pick(Decision.IR_FORMAT)) {
      case IR_HALF -> IrType.Floating.HALF;
      case IR_BFLOAT -> hasBfloat ? IrType.Floating.BFLOAT : IrType.Floating.HALF;
      case IR_FLOAT -> IrType.Floating.FLOAT;
      case IR_DOUBLE -> IrType.Floating.DOUBLE;
      default -> hasQuads ? IrType.Floating.FP128 : IrType.Floating.DOUBLE;
    };
  }

  private IrType floatLane() {
    IrType.Floating format = floating();
    return format == IrType.Floating.FP128 ? IrType.Floating.DOUBLE : format;
  }

  IrType.Vector vectorOf(IrType lane) {
    int width = width(rounded(lane));
    if (hasScalableVectors && width <= Long.SIZE && lane != IrType.Floating.BFLOAT) {
      int bits = choices.below(3) > 0 ? 128 : 32 << choices.below(4);
      return new IrType.Vector(Math.max(2, Math.min(MOST_LANES / 2, bits / width)), lane, true);
    }
    int lanes =
        switch (choices.pick(Decision.IR_VECTOR_SIZE)) {
          case IR_FULL_REGISTER ->
              (leastScale > 1 && choices.flip() ? 128 * leastScale : 128) / width;
          case IR_HALF_REGISTER -> 64 / width;
          case IR_TWO_REGISTERS -> 256 / width;
          default -> hasOddTypes ? choices.between(1, 7) : 2 << choices.below(2);
        };
    return new IrType.Vector(Math.max(1, Math.min(MOST_LANES, lanes)), lane);
  }

  /** Integers of any width in the shape of {@code shape}. */
  IrType integersLike(IrType shape) {
    return shape.withScalar(isVector(shape) ? integerLane() : integer());
  }

  IrType floatsLike(IrType shape) {
    return shape.withScalar(
        isFloat(main) && choices.flip() && width(main) <= Long.SIZE
            ? main.scalar()
            : isVector(shape) ? floatLane() : floating());
  }

  /** A scalar integer, often one that the function has already. */
  IrType scalarInteger() {
    return any().scalar() instanceof IrType.Int known && known.bits() > 1 ? known : usualInteger();
  }

  /** A struct or an array of a few members. */
  IrType aggregate() {
    return aggregate(choices.chance(IR_NESTED_AGGREGATE));
  }

  private IrType aggregate(boolean nests) {
    int count = choices.between(1, nests ? 2 : 4);
    if (choices.chance(IR_UNIFORM_AGGREGATE)) {
      IrType member = nests ? aggregate(false) : member();
      return choices.flip()
          ? new IrType.Array(count, member)
          : new IrType.Struct(Collections.nCopies(count, member));
    }
    List<IrType> fields = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      fields.add(nests && i == count - 1 ? aggregate(false) : member());
    }
    return new IrType.Struct(fields, choices.chance(IR_PACKED_STRUCT), null);
  }

  private IrType member() {
    IrType type = choices.flip() ? regular() : usualInteger();
    int bits = width(type) * type.laneCount();
    return isVector(type) && bits != 64 && bits != 128 ? type.scalar() : type;
  }
}
