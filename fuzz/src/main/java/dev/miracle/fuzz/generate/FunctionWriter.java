package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withElement;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MirModule;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The function being written. It tracks which values are unsafe, that is, may be poison or hold
 * undefined bits. Those must stay out of branches, addresses, divisors and hints.
 */
final class FunctionWriter {
  private static final String MAIN = "f";
  final MachineFunction function;
  final Builder builder;
  final ByteChoices choices;
  final FunctionProfile profile;
  final Type pointerType;

  /** The scalar as wide as a pointer. */
  final Type wordType;

  private final BitSet unsafe = new BitSet();

  private int symbols;

  FunctionWriter(Machine machine, ByteChoices choices, FunctionProfile profile) {
    this(MAIN, machine, choices, profile);
  }

  private FunctionWriter(
      String name, Machine machine, ByteChoices choices, FunctionProfile profile) {
    this.choices = choices;
    this.profile = profile;
    function = new MachineFunction(name, machine);
    function.properties().add(MachineFunction.Property.TRACKS_REG_LIVENESS);
    builder = new Builder(function.addBlock());
    pointerType = machine.pointerType();
    wordType = Type.scalar(pointerType.bits());
  }

  boolean isCallee() {
    return !function.name().equals(MAIN);
  }

  FunctionWriter newCallee() {
    FunctionWriter callee =
        new FunctionWriter(newSymbol("h"), function.machine(), choices, profile);
    callee.function.setModule(module());
    return callee;
  }

  String newSymbol(String kind) {
    return function.name() + "_" + kind + symbols++;
  }

  MirModule module() {
    MirModule module = Objects.requireNonNullElseGet(function.module(), MirModule::new);
    function.setModule(module);
    return module;
  }

  /** Goes on in {@code block}, which becomes the last of the layout. */
  void enter(Block block) {
    function.blocks().add(block);
    builder.atEnd(block);
  }

  boolean isUnsafe(VirtualRegister value) {
    return unsafe.get(value.id());
  }

  VirtualRegister markUnsafe(VirtualRegister value) {
    unsafe.set(value.id());
    return value;
  }

  /** Appends an instruction, whose results are unsafe if any of its uses is. */
  Instruction append(GenericOpcode opcode, int defCount, Operand... operands) {
    for (int use = defCount; use < operands.length; use++) {
      if (operands[use] instanceof VirtualRegister value && isUnsafe(value)) {
        for (int def = 0; def < defCount; def++) {
          markUnsafe((VirtualRegister) operands[def]);
        }
      }
    }
    return builder.insert(opcode, defCount, operands);
  }

  VirtualRegister fresh(Type type) {
    return function.newRegister(type);
  }

  VirtualRegister emit(GenericOpcode opcode, Type type, Operand... uses) {
    Operand[] operands = new Operand[uses.length + 1];
    operands[0] = function.newRegister(type);
    System.arraycopy(uses, 0, operands, 1, uses.length);
    return append(opcode, 1, operands).register(0);
  }

  VirtualRegister binary(GenericOpcode opcode, VirtualRegister left, Operand right) {
    return append(opcode, 1, function.newRegister(left.type()), left, right).register(0);
  }

  VirtualRegister withConstant(GenericOpcode opcode, VirtualRegister left, long right) {
    return binary(opcode, left, constant(left.type(), right));
  }

  VirtualRegister constant(Type type, long value) {
    return constant(type, IntConstant.of(widthOf(type), value));
  }

  /** In every lane. */
  VirtualRegister constant(Type type, IntConstant value) {
    return splat(type, emit(G_CONSTANT, type.element(), value));
  }

  VirtualRegister floatConstant(Type type, FloatConstant value) {
    return splat(type, emit(G_FCONSTANT, type.element(), value));
  }

  VirtualRegister splat(Type type, VirtualRegister lane) {
    return type.isVector() ? eachLane(type, () -> lane) : lane;
  }

  VirtualRegister eachLane(Type type, Supplier<VirtualRegister> lane) {
    Operand[] lanes = new Operand[type.lanes()];
    Arrays.setAll(lanes, i -> lane.get());
    return emit(G_BUILD_VECTOR, type, lanes);
  }

  /** The constant with {@code count} ones from bit {@code from} upwards. */
  VirtualRegister mask(Type type, int from, int count) {
    return constant(type, IntegerConstants.mask(widthOf(type), from, count));
  }

  VirtualRegister flagged(VirtualRegister value, int flags) {
    Objects.requireNonNull(value.definition()).setFlags(flags);
    return value;
  }

  /** {@code value} as {@code type}, through whatever casts that takes. */
  VirtualRegister convert(VirtualRegister value, Type type) {
    Type from = value.type();
    if (from == type) {
      return value;
    } else if (from.element().isPointer()) {
      return convert(emit(G_PTRTOINT, withElement(from, wordType), value), type);
    } else if (type.element().isPointer()) {
      return emit(G_INTTOPTR, type, convert(value, withElement(type, wordType)));
    } else if (from.lanes() != type.lanes()) {
      return regroup(value, type);
    }
    return emit(
        type.bits() < value.bits() ? G_TRUNC : choices.flip() ? G_ZEXT : G_SEXT, type, value);
  }

  private VirtualRegister regroup(VirtualRegister value, Type type) {
    Type from = value.type();
    if (from.bits() == type.bits() && choices.chance(REGROUP_BY_BITCAST)) {
      return emit(G_BITCAST, type, value);
    } else if (!from.isVector()) {
      return splat(type, convert(value, type.element()));
    }
    int first = choices.flip(REGROUP_FROM_FIRST_LANE) ? 0 : choices.below(from.lanes());
    if (!type.isVector()) {
      return convert(
          emit(G_EXTRACT_VECTOR_ELT, from.element(), value, constant(wordType, first)), type);
    }
    VirtualRegister source =
        convert(value, withWidth(from, Math.min(widthOf(from), widthOf(type))));
    List<Integer> lanes =
        IntStream.range(0, type.lanes()).mapToObj(i -> (first + i) % from.lanes()).toList();
    Type shuffled = withWidth(type, widthOf(source));
    return convert(emit(G_SHUFFLE_VECTOR, shuffled, source, source, new ShuffleMask(lanes)), type);
  }
}
