package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One generic instruction while it is lifted: its operands' values, and where its results go. */
final class LiftedInstruction {
  /** The release from which IR has each flag. Dropping a flag only makes the IR more defined. */
  private static final Map<Flag, Integer> FLAGS =
      new EnumMap<>(
          Map.of(
              Flag.NUW, 0,
              Flag.NSW, 0,
              Flag.EXACT, 0,
              Flag.DISJOINT, 18,
              Flag.NNEG, 18,
              Flag.SAMESIGN, 20));

  private static final List<Flag> FAST_MATH =
      List.of(Flag.NNAN, Flag.NINF, Flag.NSZ, Flag.ARCP, Flag.CONTRACT, Flag.AFN, Flag.REASSOC);

  final LiftedText ir;
  final SymbolLifter symbols;
  final Instruction instruction;
  private final @Nullable LiftedValue[] values;

  LiftedInstruction(
      LiftedText ir,
      SymbolLifter symbols,
      Instruction instruction,
      @Nullable LiftedValue[] values) {
    this.ir = ir;
    this.symbols = symbols;
    this.instruction = instruction;
    this.values = values;
  }

  MachineFunction function() {
    return instruction.block().function();
  }

  /** The integer type that is as wide as a pointer. */
  Type word() {
    return Type.scalar(function().machine().pointerType().bits());
  }

  int useCount() {
    return instruction.explicitCount() - instruction.defCount();
  }

  /** Use {@code index}, counted from the first operand that is no def, unless it comes later. */
  @Nullable LiftedValue useIfDefined(int index) {
    return instruction.operand(instruction.defCount() + index) instanceof VirtualRegister register
        ? values[register.id()]
        : null;
  }

  /** A use as it was defined, as floats or as integers. */
  LiftedValue asDefined(int index) {
    LiftedValue value = useIfDefined(index);
    if (value == null) {
      throw unsupported("with this operand");
    }
    return value;
  }

  /** A use as integers. */
  LiftedValue use(int index) {
    return ir.as(false, asDefined(index));
  }

  LiftedValue useAsFloat(int index) {
    return ir.as(true, asDefined(index));
  }

  /** The uses from {@code from} up to {@code to}: all as floats if one is, else as integers. */
  List<LiftedValue> usesOfOneKind(int from, int to) {
    boolean floats = false;
    for (int i = from; i < to; i++) {
      floats |= asDefined(i).isFloat();
    }
    List<LiftedValue> uses = new ArrayList<>();
    for (int i = from; i < to; i++) {
      uses.add(ir.as(floats, asDefined(i)));
    }
    return uses;
  }

  long immediate(int useIndex) {
    return instruction.immediate(instruction.defCount() + useIndex);
  }

  /** The type of the first result. */
  Type type() {
    return instruction.type(0);
  }

  /** The lane width of the first result. */
  int width() {
    return type().element().bits();
  }

  /** Sets a result, resized with zeros. */
  void define(int index, LiftedValue value) {
    if (!(instruction.operand(index) instanceof VirtualRegister register)) {
      throw unsupported("with this result");
    }
    int width = register.type().isVector() ? register.type().element().bits() : register.bits();
    values[register.id()] = ir.resize("zext", value, width);
  }

  /** Sets a boolean result, which is 1 in a scalar and all ones in a vector lane. */
  void defineBoolean(int index, LiftedValue truth) {
    int width = instruction.type(index).element().bits();
    define(index, truth.type().isVector() ? ir.resize("sext", truth, width) : truth);
  }

  LiftedValue condition(int useIndex) {
    return ir.resize("zext", use(useIndex), 1);
  }

  /** {@code operation}, followed by the instruction's poison flags. */
  String withPoisonFlags(String operation) {
    int flags = instruction.flags() & ((GenericOpcode) instruction.opcode()).poisonFlags();
    StringBuilder text = new StringBuilder(operation);
    FLAGS.forEach(
        (flag, release) -> {
          if ((flags & flag.mask()) != 0 && ir.isAtLeast(release)) {
            text.append(' ').append(flag.spelling());
          }
        });
    return text.toString();
  }

  /** The fast-math flags, each after a space. */
  String fastMath() {
    StringBuilder text = new StringBuilder();
    for (Flag flag : FAST_MATH) {
      if (instruction.has(flag)) {
        text.append(' ').append(flag.spelling());
      }
    }
    return text.toString();
  }

  void requireRelease(int release) {
    if (!ir.isAtLeast(release)) {
      throw unsupported("before LLVM " + release);
    }
  }

  UnsupportedException unsupported(String circumstance) {
    return new UnsupportedException(
        instruction.opcode().name() + " cannot be lifted to IR " + circumstance);
  }
}
