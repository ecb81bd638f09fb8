package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT;
import static dev.miracle.selector.mir.GenericOpcode.G_FCONSTANT;
import static dev.miracle.selector.mir.GenericOpcode.G_FREEZE;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_PTR_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The instructions that only put vectors together, take them apart or pass them on. */
final class VectorArtifacts {
  private VectorArtifacts() {}

  static void undefined(Emitter e, Instruction instruction) {
    Type type = instruction.type(0);
    e.finish(instruction, Lanes.splat(e, type, e.emit(G_IMPLICIT_DEF, type.element())));
  }

  static void freeze(Emitter e, Instruction instruction) {
    Type type = instruction.type(0);
    VirtualRegister vector = instruction.register(1);
    VirtualRegister[] registers = Layouts.current(e, vector).clone();
    Arrays.setAll(registers, i -> e.accept(G_FREEZE, registers[i].type(), registers[i]));
    e.finish(
        instruction,
        registers.length > 0
            ? Layouts.join(e, type, registers)
            : Lanes.map(
                e,
                type,
                vector,
                lane -> e.values().constant(lane) != null ? lane : e.unary(G_FREEZE, lane)));
  }

  /** A hint or a barrier, which says nothing once its vector is in pieces. */
  static void passOn(Emitter e, Instruction instruction) {
    if (instruction.is(Trait.HINT) && e.types().vectors().holds(instruction.type(0))) {
      Transfers.keep(e, instruction);
    } else if (!Vectors.keepIfListed(e, instruction)) {
      e.finish(instruction, instruction.register(1));
    }
  }

  static void resize(Emitter e, Instruction instruction) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    GenericOpcode kind = opcode.form() == Form.EXTEND ? opcode : G_ZEXT;
    e.finish(instruction, e.resize(kind, instruction.type(0), instruction.register(1)));
  }

  /** Lanes that hold pointers have become integers. */
  static void pointerArithmetic(Emitter e, Instruction instruction) {
    boolean adds = instruction.opcode() == G_PTR_ADD;
    VirtualRegister other =
        e.resize(adds ? G_SEXT : G_ZEXT, instruction.type(0), instruction.register(2));
    e.finish(instruction, e.binary(adds ? G_ADD : G_AND, instruction.register(1), other));
  }

  static void bitcast(Emitter e, Instruction instruction) {
    VirtualRegister source = Artifacts.toInteger(e, instruction.register(1));
    Artifacts.define(e, instruction, 0, Bitcasts.cast(e, integer(instruction.type(0)), source));
  }

  static void build(Emitter e, Instruction instruction) {
    Type type = instruction.type(0);
    VirtualRegister[] lanes = new VirtualRegister[type.lanes()];
    for (int i = 0; i < lanes.length; i++) {
      boolean repeats = i > 0 && instruction.operand(i + 1) == instruction.operand(i);
      lanes[i] = repeats ? lanes[i - 1] : lane(e, type, instruction.register(i + 1));
    }
    e.finish(instruction, Lanes.join(e, type, lanes));
  }

  /** A scalar operand as a lane of {@code vector}: an integer, of the lane's width. */
  static VirtualRegister lane(Emitter e, Type vector, VirtualRegister scalar) {
    Instruction constant = Definitions.of(scalar, G_FCONSTANT);
    VirtualRegister integer =
        constant == null
            ? Artifacts.toInteger(e, scalar)
            : e.emit(G_CONSTANT, scalar.type(), ((FloatConstant) constant.operand(1)).pattern());
    return e.resize(G_ANYEXT, vector.element(), integer);
  }

  static void concatenate(Emitter e, Instruction instruction) {
    List<VirtualRegister> sources =
        IntStream.range(1, instruction.operandCount()).mapToObj(instruction::register).toList();
    e.finish(instruction, Shuffles.concatenate(e, sources));
  }

  static void shuffle(Emitter e, Instruction instruction) {
    List<Integer> mask = ((ShuffleMask) instruction.operand(3)).lanes();
    List<VirtualRegister> sources =
        List.of(asVector(e, instruction.register(1)), asVector(e, instruction.register(2)));
    VirtualRegister picked = Shuffles.pick(e, mask.size(), sources, mask::get);
    Artifacts.define(
        e, instruction, 0, instruction.type(0).isVector() ? picked : Lanes.get(e, picked, 0));
  }

  static void unmerge(Emitter e, Instruction instruction) {
    Type part = integer(instruction.type(0));
    int parts = instruction.defCount();
    Type lanes = Type.vector(parts * part.lanes(), part.element());
    VirtualRegister whole =
        Bitcasts.reinterpret(e, lanes, Artifacts.toInteger(e, instruction.register(parts)));
    for (int i = 0; i < parts; i++) {
      Artifacts.define(e, instruction, i, piece(e, part, whole, i * part.lanes()));
    }
  }

  static void extract(Emitter e, Instruction instruction) {
    Type type = integer(instruction.type(0));
    VirtualRegister whole = asVector(e, instruction.register(1));
    int offset = bitOffset(instruction, 2);
    // The widest lanes in which the piece starts and ends.
    Type lanes = commonLanes(whole.type(), type, offset);
    int bits = laneBits(lanes);
    VirtualRegister piece =
        Shuffles.slice(e, Bitcasts.reinterpret(e, lanes, whole), offset / bits, type.bits() / bits);
    Artifacts.define(e, instruction, 0, Bitcasts.reinterpret(e, type, piece));
  }

  static void insert(Emitter e, Instruction instruction) {
    VirtualRegister whole = asVector(e, instruction.register(1));
    VirtualRegister piece = asVector(e, instruction.register(2));
    int offset = bitOffset(instruction, 3);
    Type lanes = commonLanes(whole.type(), piece.type(), offset);
    int first = offset / laneBits(lanes);
    int count = piece.bits() / laneBits(lanes);
    List<VirtualRegister> sources =
        List.of(
            Bitcasts.reinterpret(e, lanes, whole),
            Bitcasts.reinterpret(e, Type.vector(count, lanes.element()), piece));
    VirtualRegister result =
        Shuffles.pick(
            e,
            lanes.lanes(),
            sources,
            i -> i >= first && i < first + count ? lanes.lanes() + i - first : i);
    Artifacts.define(
        e, instruction, 0, Bitcasts.reinterpret(e, integer(instruction.type(0)), result));
  }

  private static int bitOffset(Instruction instruction, int operand) {
    boolean countsLanes = ((GenericOpcode) instruction.opcode()).domain() == Domain.VECTOR;
    return (int) instruction.immediate(operand) * (countsLanes ? laneBits(instruction.type(0)) : 1);
  }

  private static Type commonLanes(Type whole, Type piece, int offset) {
    int bits = commonDivisor(commonDivisor(laneBits(whole), laneBits(piece)), offset);
    return Type.vector(whole.bits() / bits, Type.scalar(bits));
  }

  private static int commonDivisor(int a, int b) {
    return b == 0 ? a : commonDivisor(b, a % b);
  }

  private static VirtualRegister piece(Emitter e, Type type, VirtualRegister whole, int first) {
    return type.isVector()
        ? Shuffles.slice(e, whole, first, type.lanes())
        : Lanes.get(e, whole, first);
  }

  private static VirtualRegister asVector(Emitter e, VirtualRegister value) {
    VirtualRegister integer = Artifacts.toInteger(e, value);
    return value.type().isVector()
        ? value
        : Lanes.splat(e, Type.vector(1, integer.type()), integer);
  }

  private static Type integer(Type type) {
    return withLaneBits(type, laneBits(type));
  }
}
