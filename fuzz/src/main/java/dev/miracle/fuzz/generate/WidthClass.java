package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.fuzz.generate.TypeArithmetic.ofLanes;
import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import java.util.stream.IntStream;

/** Types that a legalizer tends to treat alike. */
public enum WidthClass {
  S1("s1", 1, 1),
  S8("s8", 1, 8),
  S16("s16", 1, 16),
  S32("s32", 1, 32),
  S64("s64", 1, 64),
  S128("s128", 1, 128),
  ODD_BELOW_32("s2-s31", 1, 11, 1, 24),
  ODD_BELOW_64("s33-s63", 1, 37, 1, 48),
  ODD_BELOW_128("s65-s127", 1, 77, 1, 96),
  WIDER("s129+", 1, 192, 1, 256),
  V8S8("8 x s8", 8, 8),
  V4S16("4 x s16", 4, 16),
  V2S32("2 x s32", 2, 32),
  V16S8("16 x s8", 16, 8),
  V8S16("8 x s16", 8, 16),
  V4S32("4 x s32", 4, 32),
  V2S64("2 x s64", 2, 64),
  PREDICATE("N x s1", 4, 1),
  SHORT_VECTOR("short vector", 2, 16),
  LONG_VECTOR("long vector", 8, 32),
  ODD_COUNT("odd lane count", 3, 32),
  ODD_LANES("odd lane width", 2, 24);

  private static final WidthClass[] ALL = values();

  private final String label;
  private final int[] lanesAndWidths;

  WidthClass(String label, int... lanesAndWidths) {
    this.label = label;
    this.lanesAndWidths = lanesAndWidths;
  }

  public String label() {
    return label;
  }

  /** Some types of this class. */
  List<Type> examples() {
    return IntStream.range(0, lanesAndWidths.length / 2)
        .mapToObj(i -> ofLanes(lanesAndWidths[2 * i], Type.scalar(lanesAndWidths[2 * i + 1])))
        .toList();
  }

  static WidthClass of(Type type) {
    return type.isVector()
        ? ofVector(type.lanes(), widthOf(type), type.bits())
        : ofScalar(type.bits());
  }

  public static WidthClass ofScalar(int bits) {
    return switch (bits) {
      case 1 -> S1;
      case 8 -> S8;
      case 16 -> S16;
      case 32 -> S32;
      case 64 -> S64;
      case 128 -> S128;
      default ->
          bits < 32 ? ODD_BELOW_32 : bits < 64 ? ODD_BELOW_64 : bits < 128 ? ODD_BELOW_128 : WIDER;
    };
  }

  public static WidthClass ofVector(int lanes, int width, int bits) {
    if (width == 1) {
      return PREDICATE;
    } else if (Integer.bitCount(width) != 1 || width < 8 || width > 64) {
      return ODD_LANES;
    } else if (Integer.bitCount(lanes) != 1) {
      return ODD_COUNT;
    } else if (bits != 64 && bits != 128) {
      return bits < 64 ? SHORT_VECTOR : LONG_VECTOR;
    }
    return ALL[(bits == 64 ? V8S8 : V16S8).ordinal() + Integer.numberOfTrailingZeros(width / 8)];
  }

  /** As {@link #of(Instruction)}, but an access counts by its value, and not by its address. */
  public static WidthClass ofValue(Instruction instruction) {
    boolean isAccess =
        (instruction.is(Trait.LOADS) || instruction.is(Trait.STORES))
            && instruction.accesses().size() == 1
            && instruction.access().type() != Type.NONE;
    return isAccess ? of(instruction.access().type()) : of(instruction);
  }

  /** The class of the instruction's widest vector, or else of its widest virtual register. */
  public static WidthClass of(Instruction instruction) {
    Type widest = Type.S1;
    for (int i = 0; i < instruction.explicitCount(); i++) {
      if (instruction.operand(i) instanceof VirtualRegister register) {
        Type type = register.type();
        if (type.isVector() == widest.isVector() ? type.bits() > widest.bits() : type.isVector()) {
          widest = type;
        }
      }
    }
    return of(widest);
  }
}
