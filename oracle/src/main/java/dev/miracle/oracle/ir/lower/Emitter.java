package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_BITCAST;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_FREEZE;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_INTRINSIC;
import static dev.miracle.selector.mir.GenericOpcode.G_INTRINSIC_W_SIDE_EFFECTS;
import static dev.miracle.selector.mir.GenericOpcode.G_UNMERGE_VALUES;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds instructions at the current place, for scalars and vectors alike. */
final class Emitter {
  private final Builder builder;

  Emitter(Builder builder) {
    this.builder = builder;
  }

  static Type shaped(int lanes, Type element) {
    return lanes == 1 ? element : Type.vector(lanes, element);
  }

  /** With as many lanes as {@code shape}, of {@code bits} each. */
  static Type integers(Type shape, int bits) {
    return shaped(shape.lanes(), Type.scalar(bits));
  }

  VirtualRegister build(GenericOpcode opcode, Type type, Operand... uses) {
    return builder.build(opcode, type, uses);
  }

  /** With a set of {@link Flag#mask}s. */
  VirtualRegister build(GenericOpcode opcode, int flags, Type type, Operand... uses) {
    return flagged(builder.build(opcode, type, uses), flags);
  }

  static VirtualRegister flagged(VirtualRegister result, int flags) {
    Objects.requireNonNull(result.definition()).setFlags(flags);
    return result;
  }

  /** For an opcode with several results. */
  List<VirtualRegister> buildAll(
      GenericOpcode opcode, int flags, List<Type> types, Operand... uses) {
    List<VirtualRegister> results = types.stream().map(builder.function()::newRegister).toList();
    Operand[] operands = Stream.concat(results.stream(), Stream.of(uses)).toArray(Operand[]::new);
    builder.insert(opcode, results.size(), operands).setFlags(flags);
    return results;
  }

  VirtualRegister binary(GenericOpcode opcode, VirtualRegister left, VirtualRegister right) {
    return builder.binary(opcode, left, right);
  }

  VirtualRegister binary(GenericOpcode opcode, VirtualRegister left, long right) {
    return binary(opcode, left, constant(left.type(), right));
  }

  VirtualRegister compare(IntPredicate predicate, VirtualRegister left, VirtualRegister right) {
    return builder.compare(integers(left.type(), 1), predicate, left, right);
  }

  VirtualRegister compare(IntPredicate predicate, VirtualRegister left, long right) {
    return compare(predicate, left, constant(left.type(), right));
  }

  VirtualRegister select(VirtualRegister condition, VirtualRegister yes, VirtualRegister no) {
    return builder.select(condition, yes, no);
  }

  /** With lanes of {@code bits}: by {@code extension}, by truncation, or as it is. */
  VirtualRegister resize(GenericOpcode extension, int bits, VirtualRegister value) {
    return builder.resize(extension, integers(value.type(), bits), value);
  }

  /** The same bits, where neither type holds pointers unless both do. */
  VirtualRegister cast(Type type, VirtualRegister value) {
    return type == value.type() ? value : builder.build(G_BITCAST, type, value);
  }

  VirtualRegister constant(Type type, long value) {
    return splat(type.lanes(), builder.constant(type.element(), value));
  }

  VirtualRegister constant(Type type, BigInteger value) {
    return splat(type.lanes(), builder.constant(type.element(), value));
  }

  /** 0, 1, 2 and so on, wrapping around. */
  VirtualRegister steps(Type type) {
    return vector(type.lanes(), lane -> builder.constant(type.element(), lane));
  }

  VirtualRegister undefined(Type type) {
    return builder.build(G_IMPLICIT_DEF, type);
  }

  /** Some value, which is the same for each use. */
  VirtualRegister unspecified(Type type) {
    return builder.build(G_FREEZE, type, undefined(type));
  }

  VirtualRegister poison(Type type) {
    return call(OwnIntrinsic.POISON, type);
  }

  VirtualRegister call(OwnIntrinsic intrinsic, Type type, Operand... operands) {
    return builder.build(G_INTRINSIC, type, named(intrinsic, operands));
  }

  /** Calls one that has no result. */
  void check(OwnIntrinsic intrinsic, Operand... operands) {
    builder.insert(G_INTRINSIC_W_SIDE_EFFECTS, 0, named(intrinsic, operands));
  }

  private static Operand[] named(OwnIntrinsic intrinsic, Operand[] operands) {
    Operand[] all = new Operand[operands.length + 1];
    all[0] = intrinsic.operand();
    System.arraycopy(operands, 0, all, 1, operands.length);
    return all;
  }

  /** Poison in the lanes that equal {@code excluded}. */
  VirtualRegister excluding(VirtualRegister value, BigInteger excluded) {
    int bits = value.type().element().bits();
    return call(
        OwnIntrinsic.RANGE,
        value.type(),
        value,
        IntConstant.of(bits, excluded.add(BigInteger.ONE)),
        IntConstant.of(bits, excluded));
  }

  List<VirtualRegister> lanes(VirtualRegister value) {
    Type type = value.type();
    return type.isVector()
        ? buildAll(G_UNMERGE_VALUES, 0, Collections.nCopies(type.lanes(), type.element()), value)
        : List.of(value);
  }

  VirtualRegister vector(List<VirtualRegister> lanes) {
    VirtualRegister first = lanes.get(0);
    return lanes.size() == 1
        ? first
        : builder.build(
            G_BUILD_VECTOR, Type.vector(lanes.size(), first.type()), lanes.toArray(new Operand[0]));
  }

  VirtualRegister vector(int lanes, IntFunction<VirtualRegister> lane) {
    return vector(IntStream.range(0, lanes).mapToObj(lane).toList());
  }

  /** A vector stays as it is. */
  VirtualRegister splat(int lanes, VirtualRegister value) {
    return lanes == 1 || value.type().isVector()
        ? value
        : vector(Collections.nCopies(lanes, value));
  }
}
