package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Builds generic operations on values of any type. Each is legalized at once, so only legal
 * instructions reach a block, and calls nest only as deep as one expansion uses another.
 */
final class Emitter {
  /** The results of an operation with two defs. */
  record Pair(VirtualRegister first, VirtualRegister second) {}

  private final Legality legality;
  private final Cursor cursor;
  private final MachineFunction function;
  private final Values values;
  private final Facts facts;
  private final LiveRegisters liveRegisters;
  private final boolean hasVectors;

  Emitter(Legality legality, Cursor cursor, boolean hasVectors) {
    this.hasVectors = hasVectors;
    this.legality = legality;
    this.cursor = cursor;
    function = cursor.block().function();
    values = new Values(function, legality.types());
    facts = new Facts(4 * function.registerCount());
    liveRegisters = new LiveRegisters(cursor);
  }

  Legality legality() {
    return legality;
  }

  boolean isBigEndian() {
    return function.machine().isBigEndian();
  }

  RegisterTypes types() {
    return legality.types();
  }

  MachineFunction function() {
    return function;
  }

  Cursor cursor() {
    return cursor;
  }

  Values values() {
    return values;
  }

  Facts facts() {
    return facts;
  }

  LiveRegisters liveRegisters() {
    return liveRegisters;
  }

  boolean isOnVectors(Instruction instruction) {
    return hasVectors && Vectors.occurIn(instruction);
  }

  /** Carries out the table's rule for an instruction that is in no block. */
  void legalize(Instruction instruction) {
    if (isOnVectors(instruction)) {
      Vectors.legalize(this, instruction);
      return;
    }
    Rule rule = legality.ruleFor(instruction);
    switch (rule.action()) {
      case LEGAL -> {
        if (((GenericOpcode) instruction.opcode()).domain() == Domain.INTEGER) {
          accept(instruction);
        } else {
          Transfers.keep(this, instruction);
        }
      }
      case WIDEN ->
          Widening.widen(this, instruction, rule.typeIndex(), rule.type().apply(instruction));
      case CONVERT -> Widening.convert(this, instruction, rule);
      case NARROW -> Expansions.NARROWINGS.apply(this, instruction);
      case LOWER -> Expansions.LOWERINGS.apply(this, instruction);
      case LIBCALL -> Calls.replace(this, instruction, rule.routine());
    }
  }

  /** Appends an instruction as it is. */
  void accept(Instruction legal) {
    cursor.append(legal);
    facts.learn(legal);
  }

  /** Appends an instruction with one new def as it is. */
  VirtualRegister accept(GenericOpcode opcode, Type type, Operand... uses) {
    Instruction instruction = instruction(opcode, type, uses);
    accept(instruction);
    return instruction.register(0);
  }

  /** Appends an instruction on vector registers if the table lists it, and says whether it did. */
  boolean acceptIfListed(Instruction instruction) {
    boolean listed = legality.listsVectors(instruction);
    if (listed) {
      accept(instruction);
    }
    return listed;
  }

  /**
   * Makes {@code value} stand for {@code original}. It is truncated or zero-extended as needed,
   * except that lanes of booleans become 0 or -1.
   */
  void define(VirtualRegister original, VirtualRegister value) {
    boolean isMask = value.type().isVector() && laneBits(value) == 1;
    VirtualRegister fitted = resize(isMask ? G_SEXT : G_ZEXT, original.type(), value);
    if (original.registerClass() == null) {
      values.entry(original).replacement = fitted;
    } else {
      Transfers.defineConstrained(this, original, fitted);
    }
  }

  /** Defines the first result of an instruction that has been expanded. */
  void finish(Instruction expanded, VirtualRegister value) {
    define(expanded.register(0), value);
  }

  void finish(Instruction expanded, VirtualRegister first, VirtualRegister second) {
    define(expanded.register(0), first);
    define(expanded.register(1), second);
  }

  void finishWithParts(Instruction expanded, VirtualRegister[] parts) {
    finish(expanded, values.join(expanded.type(0), parts));
  }

  VirtualRegister emit(GenericOpcode opcode, Type type, Operand... uses) {
    return emit(instruction(opcode, type, uses));
  }

  VirtualRegister emit(Instruction instruction) {
    VirtualRegister result = instruction.register(0);
    legalize(instruction);
    return values.resolve(result);
  }

  /** For a lowering that has a better form on some targets: null where the table refuses it. */
  @Nullable VirtualRegister emitIfLegal(GenericOpcode opcode, Type type, Operand... uses) {
    Instruction instruction = instruction(opcode, type, uses);
    if (type.isVector()) {
      return Splitting.apply(this, instruction) ? values.resolve(instruction.register(0)) : null;
    }
    return legality.ruleFor(instruction).action() == Rule.Action.LEGAL ? emit(instruction) : null;
  }

  /** An operation whose first result has its operands' type. */
  Pair emitPair(GenericOpcode opcode, Type secondType, VirtualRegister... uses) {
    VirtualRegister first = function.newRegister(uses[0].type());
    VirtualRegister second = function.newRegister(secondType);
    Operand[] operands = new Operand[uses.length + 2];
    operands[0] = first;
    operands[1] = second;
    System.arraycopy(uses, 0, operands, 2, uses.length);
    legalize(Instruction.of(opcode, 2, operands));
    return new Pair(values.resolve(first), values.resolve(second));
  }

  /** An instruction with one new def, in no block. */
  Instruction instruction(GenericOpcode opcode, Type type, Operand... uses) {
    Operand[] operands = new Operand[uses.length + 1];
    operands[0] = function.newRegister(type);
    System.arraycopy(uses, 0, operands, 1, uses.length);
    return Instruction.of(opcode, 1, operands);
  }

  VirtualRegister unary(GenericOpcode opcode, VirtualRegister value) {
    return emit(opcode, value.type(), value);
  }

  VirtualRegister binary(GenericOpcode opcode, VirtualRegister left, VirtualRegister right) {
    VirtualRegister folded = Folding.binary(this, opcode, left, right);
    return folded != null ? folded : emit(opcode, left.type(), left, right);
  }

  VirtualRegister binary(GenericOpcode opcode, VirtualRegister left, long right) {
    return binary(opcode, left, constant(left.type(), right));
  }

  VirtualRegister shift(GenericOpcode opcode, VirtualRegister value, int amount) {
    if (amount == 0) {
      return value;
    }
    return binary(
        opcode, value, value.type().isVector() ? constant(value.type(), amount) : amount(amount));
  }

  /** All ones if {@code value} is negative, else zero. */
  VirtualRegister signMask(VirtualRegister value) {
    return shift(G_ASHR, value, laneBits(value) - 1);
  }

  VirtualRegister negate(VirtualRegister value) {
    return binary(G_SUB, constant(value.type(), 0), value);
  }

  /** The type of a comparison of two values of {@code type}. */
  Type conditionFor(Type type) {
    return type.isVector() ? withLaneBits(type, 1) : types().condition();
  }

  VirtualRegister not(VirtualRegister condition) {
    return binary(G_XOR, condition, 1);
  }

  VirtualRegister compare(FloatPredicate predicate, VirtualRegister left, VirtualRegister right) {
    return emit(G_FCMP, conditionFor(left.type()), predicate, left, right);
  }

  VirtualRegister compare(IntPredicate predicate, VirtualRegister left, VirtualRegister right) {
    return emit(G_ICMP, conditionFor(left.type()), predicate, left, right);
  }

  VirtualRegister compare(IntPredicate predicate, VirtualRegister left, long right) {
    return compare(predicate, left, constant(left.type(), right));
  }

  VirtualRegister select(VirtualRegister condition, VirtualRegister yes, VirtualRegister no) {
    return yes == no ? yes : emit(G_SELECT, yes.type(), condition, yes, no);
  }

  VirtualRegister constant(Type type, long value) {
    return constant(type, IntConstant.of(laneBits(type), value));
  }

  VirtualRegister constant(Type type, BigInteger value) {
    return constant(type, IntConstant.of(laneBits(type), value));
  }

  VirtualRegister constant(Type type, IntConstant value) {
    VirtualRegister scalar = emit(G_CONSTANT, type.element(), value);
    return type.isVector() ? Lanes.splat(this, type, scalar) : scalar;
  }

  /** A constant shift amount. */
  VirtualRegister amount(int amount) {
    return constant(types().word(), amount);
  }

  /** The constant with ones below bit {@code position}. */
  VirtualRegister onesBelow(Type type, int position) {
    return position < Long.SIZE
        ? constant(type, ~(-1L << position))
        : constant(type, BigInteger.ONE.shiftLeft(position).subtract(BigInteger.ONE));
  }

  /** The constant with ones from bit {@code position} up. */
  VirtualRegister onesFrom(Type type, int position) {
    return position < Long.SIZE
        ? constant(type, -1L << position)
        : constant(type, BigInteger.ONE.shiftLeft(position).negate());
  }

  /** {@code value} as {@code type}: by {@code extension}, by truncation, or as it is. */
  VirtualRegister resize(GenericOpcode extension, Type type, VirtualRegister value) {
    if (type.bits() == value.bits()) {
      return value;
    }
    if (type.isVector()) {
      return VectorResizing.resize(this, extension, type, value);
    }
    return type.bits() > value.bits()
        ? Artifacts.extend(this, extension, type, value)
        : Slices.extract(this, type, value, 0);
  }

  /** {@code value} with the bits from {@code bits} up replaced by {@code extension}. */
  VirtualRegister extendInPlace(GenericOpcode extension, VirtualRegister value, int bits) {
    return resize(
        extension, value.type(), resize(extension, withLaneBits(value.type(), bits), value));
  }

  VirtualRegister[] parts(VirtualRegister value) {
    return values.parts(value);
  }

  /**
   * An operand that an expansion may use more than once: frozen, if it could have undefined bits.
   * Only for an operand whose poison makes the result poison, since its facts are kept.
   */
  VirtualRegister stable(Instruction instruction, int operand) {
    VirtualRegister value = instruction.register(operand);
    if (value.type().isVector()) {
      return isStable(value) ? value : unary(G_FREEZE, value);
    }
    VirtualRegister[] parts = parts(value).clone();
    boolean changed = false;
    for (int i = 0; i < parts.length; i++) {
      VirtualRegister part = parts[i];
      if (!facts.isStable(part)) {
        parts[i] = unary(G_FREEZE, part);
        facts.bound(parts[i], facts.unsignedBits(part), facts.signedBits(part));
        changed = true;
      }
    }
    return changed ? values.join(value.type(), parts) : value;
  }

  /** Whether {@code value} certainly has no undefined bit. */
  boolean isStable(VirtualRegister value) {
    VirtualRegister[] lanes = value.type().isVector() ? values.entry(value).lanes : null;
    if (lanes != null) {
      return Arrays.stream(lanes).allMatch(this::isStable);
    }
    return Arrays.stream(value.type().isVector() ? Layouts.current(this, value) : parts(value))
        .allMatch(facts::isStable);
  }
}
