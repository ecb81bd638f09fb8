package dev.miracle.fuzz.generate;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Facts about a function's shape, which are the same in every process. */
public final class FunctionFeatures {
  private static final int FEATURE_BITS = 14;

  /** Every feature is a number below this. */
  public static final int COUNT = 1 << FEATURE_BITS;

  // The details that are neither an opcode nor a class of width.
  private static final int FLAGGED = -1;
  private static final int RESIZING = -100;
  private static final int CONSTANT_PREDICATE = -101;

  private FunctionFeatures() {}

  /**
   * A bit for each opcode at each class of width, each opcode with flags, with an access that
   * extends or truncates, or with a predicate that ignores its operands, and each pair of opcodes
   * of which one feeds the other. Copies and the casts next to them have none.
   */
  public static BitSet of(MachineFunction function) {
    BitSet features = new BitSet(COUNT);
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        GenericOpcode opcode = essentialOpcode(at);
        if (opcode == null || opcode == GenericOpcode.G_CONSTANT) {
          continue;
        }
        features.set(feature(opcode, FLAGGED - 1 - WidthClass.of(at).ordinal()));
        if (at.flags() != 0) {
          features.set(feature(opcode, FLAGGED));
        }
        if (resizes(at)) {
          features.set(feature(opcode, RESIZING));
        }
        if (opcode == GenericOpcode.G_FCMP
            && (at.operand(1) == FloatPredicate.TRUE || at.operand(1) == FloatPredicate.FALSE)) {
          features.set(feature(opcode, CONSTANT_PREDICATE));
        }
        for (int i = at.defCount(); i < at.explicitCount(); i++) {
          GenericOpcode source = essentialOpcode(definitionAt(at, i));
          if (source != null) {
            features.set(feature(opcode, source.ordinal()));
          }
        }
      }
    }
    return features;
  }

  private static boolean resizes(Instruction at) {
    int value = at.opcode() == GenericOpcode.G_INDEXED_STORE ? 1 : 0;
    return !at.accesses().isEmpty()
        && at.operand(value) instanceof VirtualRegister register
        && at.access().type().bits() < register.bits();
  }

  private static int feature(GenericOpcode opcode, int detail) {
    return (int) (ByteChoices.scramble(((long) opcode.ordinal() << 16) + detail) >>> -FEATURE_BITS);
  }

  private static @Nullable Instruction definitionAt(Instruction user, int index) {
    return user.operand(index) instanceof VirtualRegister value ? value.definition() : null;
  }

  private static @Nullable GenericOpcode essentialOpcode(@Nullable Instruction instruction) {
    if (instruction == null
        || isCopy(instruction)
        || !(instruction.opcode() instanceof GenericOpcode opcode)) {
      return null;
    }
    boolean cast = opcode.form() == Form.EXTEND || opcode.form() == Form.TRUNCATE;
    return cast && (isCopy(definitionAt(instruction, 1)) || isCopy(instruction.next()))
        ? null
        : opcode;
  }

  private static boolean isCopy(@Nullable Instruction instruction) {
    return instruction != null && instruction.opcode() == GenericOpcode.COPY;
  }

  /** A hash that tells generated functions apart. */
  public static long fingerprint(MachineFunction function) {
    long hash = 0;
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        hash = ByteChoices.scramble(hash ^ at.flags()) + at.opcode().name().hashCode();
        for (int i = 0; i < at.explicitCount(); i++) {
          hash = 31 * hash + fingerprint(at.operand(i));
        }
        if (!at.accesses().isEmpty()) {
          hash +=
              31L * at.access().type().bits()
                  + at.access().attributes()
                  + (at.access().alignment() << 20);
        }
      }
    }
    return ByteChoices.scramble(hash);
  }

  private static long fingerprint(Operand operand) {
    if (operand instanceof VirtualRegister register) {
      return ((long) register.bits() << 8 | register.type().lanes()) << 32 | register.id();
    } else if (operand instanceof FloatConstant constant) {
      return fingerprint(constant.pattern());
    } else if (operand instanceof ShuffleMask mask) {
      return mask.lanes().hashCode();
    } else if (operand instanceof IntConstant constant) {
      return constant.fitsLong() ? constant.signed() : constant.bigSigned().hashCode();
    } else if (operand instanceof Immediate immediate) {
      return immediate.value();
    }
    return operand instanceof Enum<?> predicate ? predicate.ordinal() : 0;
  }

  /** How many instructions a result register, a store or a branch depends on, those included. */
  public static int instructionsReachingOutput(MachineFunction function) {
    Instruction[] reached = new Instruction[function.instructionCount()];
    boolean[] seen = new boolean[function.registerCount()];
    int count = 0;
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (isOutput(at)) {
          reached[count++] = at;
        }
      }
    }
    for (int done = 0; done < count; done++) {
      for (int i = reached[done].defCount(); i < reached[done].explicitCount(); i++) {
        Instruction source = definitionAt(reached[done], i);
        if (source != null && !isOutput(source) && !seen[source.register(0).id()]) {
          seen[source.register(0).id()] = true;
          reached[count++] = source;
        }
      }
    }
    return count;
  }

  private static boolean isOutput(Instruction instruction) {
    return instruction.defCount() == 0
        || instruction.is(Trait.STORES)
        || instruction.virtualAt(0) == null;
  }
}
