package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;
import static dev.miracle.fuzz.generate.ir.IrTypes.isInteger;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.isVector;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.fuzz.generate.FunctionFeatures;
import dev.miracle.fuzz.generate.WidthClass;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.program.IrProgram;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Facts about a function of IR and its callees, which are the same in every process. */
public final class IrFeatures {

  // What a feature says of an instruction, besides a class of width or the source of an operand.
  private static final int FLAGGED = -1;
  private static final int CONSTANT_OPERAND = -2;
  private static final int SCALABLE = -3;

  /** One instruction: its opcode or intrinsic, and the class of its widest type. */
  public record Operation(String word, WidthClass width) {}

  private final BitSet features = new BitSet(FunctionFeatures.COUNT);
  private final List<Operation> operations = new ArrayList<>();
  private final IrModule module;
  private long hash;

  public IrFeatures(IrProgram program) {
    module = program.module();
    for (IrFunction function : module.definitions()) {
      add(function.attributes());
      Map<String, String> sources = new HashMap<>();
      function.blocks().forEach(block -> block.instructions().forEach(at -> add(at, sources)));
    }
    hash =
        31 * hash + program.source().flags().hashCode() + program.source().target().id().hashCode();
  }

  /** As {@link FunctionFeatures#of}, and one for each attribute and calling convention. */
  public BitSet features() {
    return features;
  }

  public long fingerprint() {
    return ByteChoices.scramble(hash);
  }

  public List<Operation> operations() {
    return operations;
  }

  private void add(IrInstruction at, Map<String, String> sources) {
    String word = at.word();
    IrType widest = wider(IrType.I1, at.type());
    boolean isPlumbing = isPlumbing(at);
    hash = ByteChoices.scramble(hash ^ word.hashCode()) + hash(at.type());
    for (IrValue operand : at.operands()) {
      widest = wider(widest, operand.type());
      hash = 31 * hash + hash(operand);
      String source = operand instanceof IrValue.Local local ? sources.get(local.name()) : null;
      if (source != null && !isPlumbing) {
        set(word, source.hashCode());
      } else if (operand instanceof IrValue.Undef || operand instanceof IrValue.Expression) {
        set(word, CONSTANT_OPERAND);
      }
    }
    WidthClass width = widthClass(widest);
    operations.add(new Operation(word, width));
    set(
        word,
        widest.scalar() instanceof IrType.Floating format
            ? 64 * (format.ordinal() + 1) + width.ordinal()
            : width.ordinal());
    if (isScalable(widest)) {
      set(word, SCALABLE);
    }
    for (IrFlag flag : at.flags()) {
      hash += 1L << flag.ordinal();
      set(word, FLAGGED);
    }
    if (at.detail() instanceof IrDetail.Call call) {
      add(call.attributes());
    } else if (at.detail() instanceof IrDetail.Predicate
        || at.detail() instanceof IrDetail.Access) {
      hash += at.detail().hashCode();
    }
    if (at.name() != null && !isPlumbing) {
      sources.put(at.name(), word);
    }
  }

  /** Nearly every function has these, next to whatever it is about. */
  private static boolean isPlumbing(IrInstruction at) {
    return at.opcode() == IrOpcode.GETELEMENTPTR || at.opcode() == IrOpcode.RET;
  }

  private void add(IrCallAttributes attributes) {
    if (!attributes.convention().isEmpty()) {
      addKeyword(attributes.convention());
    }
    attributes.ofFunction().forEach(attribute -> addKeyword(attribute.name()));
    attributes.ofArguments().forEach(all -> all.forEach(attribute -> addKeyword(attribute.name())));
  }

  private void addKeyword(String keyword) {
    hash = 31 * hash + keyword.hashCode();
    set(keyword, FLAGGED);
  }

  private void set(String word, int detail) {
    features.set(
        Math.floorMod(
            ByteChoices.scramble(((long) word.hashCode() << Integer.SIZE) + detail),
            FunctionFeatures.COUNT));
  }

  private static int bits(IrType type) {
    return isInteger(type) || isFloat(type) ? width(type) * type.laneCount() : 0;
  }

  /** Any vector counts for more than any scalar, and a float for more than an integer like it. */
  private static IrType wider(IrType one, IrType other) {
    if (bits(other) > 0 && isVector(one) != isVector(other)) {
      return isVector(one) ? one : other;
    }
    return bits(other) > bits(one) || (bits(other) == bits(one) && isFloat(other)) ? other : one;
  }

  private static WidthClass widthClass(IrType type) {
    return isVector(type)
        ? WidthClass.ofVector(type.laneCount(), width(type), bits(type))
        : WidthClass.ofScalar(bits(type));
  }

  private static long hash(IrType type) {
    return (long) bits(type) << 8 | type.laneCount();
  }

  private static long hash(IrValue value) {
    if (value instanceof IrValue.Local local) {
      return local.name().hashCode();
    } else if (value instanceof IrValue.Bits number) {
      return number.bits().hashCode();
    }
    long hash = hash(value.type());
    if (value instanceof IrValue.Splat splat) {
      return hash + hash(splat.element());
    } else if (value instanceof IrValue.Elements all) {
      for (IrValue element : all.elements()) {
        hash = 31 * hash + hash(element);
      }
    }
    return hash;
  }

  /** How many instructions something with an effect depends on, those included. */
  public int instructionsReachingOutput() {
    int count = 0;
    for (IrFunction function : module.definitions()) {
      Map<String, IrInstruction> pure = new HashMap<>();
      Deque<IrInstruction> reached = new ArrayDeque<>();
      function
          .instructions()
          .forEach(
              at -> {
                if (hasEffect(at)) {
                  reached.add(at);
                } else {
                  pure.put(at.result().name(), at);
                }
              });
      for (; !reached.isEmpty(); count++) {
        for (IrValue operand : reached.remove().operands()) {
          IrInstruction source =
              operand instanceof IrValue.Local local ? pure.remove(local.name()) : null;
          if (source != null) {
            reached.add(source);
          }
        }
      }
    }
    return count;
  }

  private static boolean hasEffect(IrInstruction at) {
    return at.name() == null
        || at.opcode() == IrOpcode.ATOMICRMW
        || at.opcode() == IrOpcode.CMPXCHG
        || at.word().equals("call");
  }
}
