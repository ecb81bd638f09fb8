package dev.miracle.fuzz.generate;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The cases that any selector is likely to tell apart in an instruction: its types, what kind of
 * value each operand is, and its flags and predicate. They are far finer than {@link
 * FunctionFeatures}.
 */
public final class InstructionFeatures {
  private static final int BITS = 20;

  /** Every feature is a number below this. */
  public static final int COUNT = 1 << BITS;

  private enum Aspect {
    TYPES,
    ORIGINS,
    CONSTANT,
    ATTRIBUTE,
    FEEDER
  }

  private enum Origin {
    VARIABLE,
    CONSTANT,
    HIDDEN_CONSTANT,
    UNDEFINED,
    REPEATED
  }

  private enum Magnitude {
    ZERO,
    ONE,
    ALL_ONES,
    POWER_OF_TWO,
    BIT_NUMBER,
    NEGATIVE,
    OTHER
  }

  /** The operands of a long list, such as a vector's lanes, are all alike. */
  private static final int MOST_OPERANDS = 3;

  private static final int SCALAR_CLASSES = WidthClass.WIDER.ordinal() + 1;

  private int[] features = new int[256];
  private int count;

  private InstructionFeatures() {}

  /** With repeats. */
  public static int[] of(MachineFunction function) {
    InstructionFeatures found = new InstructionFeatures();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() instanceof GenericOpcode opcode
            && opcode != GenericOpcode.COPY
            && at.explicitCount() > at.defCount()) {
          found.addAll(at, opcode);
        }
      }
    }
    return Arrays.copyOf(found.features, found.count);
  }

  /** Whether the feature is one opcode feeding another. There are many, and most mean nothing. */
  public static boolean isPair(int feature) {
    return (feature & 1) != 0;
  }

  private void addAll(Instruction at, GenericOpcode opcode) {
    long types = at.defCount() > 0 ? classOf(at.operand(0)) : 0;
    long origins = 0;
    int width = WidthClass.of(at).ordinal();
    int end = Math.min(at.explicitCount(), at.defCount() + MOST_OPERANDS);
    for (int i = at.defCount(); i < end; i++) {
      types = types << Byte.SIZE | classOf(at.operand(i));
      if (at.operand(i) instanceof VirtualRegister value) {
        Origin origin = value == at.operand(Math.max(0, i - 1)) ? Origin.REPEATED : originOf(value);
        origins = origins << 3 | origin.ordinal();
        addSource(opcode, i, width, value.definition());
      } else if (at.operand(i) instanceof Enum<?> predicate) {
        add(Aspect.ATTRIBUTE, opcode, width, -1 - predicate.ordinal());
      }
    }
    add(Aspect.TYPES, opcode, types, at.accesses().isEmpty() ? 0 : classOf(at.access().type()));
    add(Aspect.ORIGINS, opcode, origins, width);
    if (at.flags() != 0) {
      add(Aspect.ATTRIBUTE, opcode, origins, Integer.lowestOneBit(at.flags()));
    }
  }

  private void addSource(GenericOpcode user, int index, int width, @Nullable Instruction source) {
    if (source == null || !(source.opcode() instanceof GenericOpcode opcode)) {
      return;
    }
    if (opcode == GenericOpcode.G_CONSTANT && source.operand(1) instanceof IntConstant constant) {
      int detail = index * Magnitude.values().length + magnitudeOf(constant).ordinal();
      add(Aspect.CONSTANT, user, detail, width);
    } else {
      add(Aspect.FEEDER, user, opcode.ordinal(), 0);
    }
  }

  private static Origin originOf(VirtualRegister value) {
    Instruction source = value.definition();
    if (source == null || !(source.opcode() instanceof GenericOpcode opcode)) {
      return Origin.VARIABLE;
    }
    return switch (opcode) {
      case G_CONSTANT, G_FCONSTANT -> Origin.CONSTANT;
      case G_CONSTANT_FOLD_BARRIER -> Origin.HIDDEN_CONSTANT;
      case G_IMPLICIT_DEF -> Origin.UNDEFINED;
      case G_BUILD_VECTOR -> originOf(source.register(1));
      default -> Origin.VARIABLE;
    };
  }

  private static Magnitude magnitudeOf(IntConstant constant) {
    if (!constant.fitsLong()) {
      return Magnitude.OTHER;
    }
    long value = constant.signed();
    if (value >= -1 && value <= 1) {
      return value == 0 ? Magnitude.ZERO : value == 1 ? Magnitude.ONE : Magnitude.ALL_ONES;
    } else if (value < 0) {
      return Magnitude.NEGATIVE;
    } else if (Long.bitCount(value) == 1) {
      return Magnitude.POWER_OF_TWO;
    }
    return value < constant.bits() ? Magnitude.BIT_NUMBER : Magnitude.OTHER;
  }

  private static int classOf(Operand operand) {
    return operand instanceof VirtualRegister value ? classOf(value.type()) : 0;
  }

  /** Unlike a {@link WidthClass}, this tells apart the vectors that fit no register. */
  private static int classOf(Type type) {
    int lanes = type.lanes();
    int count = lanes <= 4 ? lanes : Integer.bitCount(lanes) > 1 ? 5 : Math.min(5 + lanes / 8, 8);
    return count * SCALAR_CLASSES + WidthClass.of(type.element()).ordinal();
  }

  private void add(Aspect aspect, GenericOpcode opcode, long first, int second) {
    long key = (long) aspect.ordinal() << Short.SIZE | opcode.ordinal();
    long hash = ByteChoices.scramble((key << Integer.SIZE ^ first) * 4099 + second);
    if (count == features.length) {
      features = Arrays.copyOf(features, 2 * count);
    }
    features[count++] = (int) (hash >>> -BITS) & ~1 | (aspect == Aspect.FEEDER ? 1 : 0);
  }
}
