package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_BITCAST;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR_TRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_EXTRACT_VECTOR_ELT;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Vectors seen as scalars. One that is made of scalars takes no register until a user needs it. */
final class Lanes {
  private Lanes() {}

  static VirtualRegister join(Emitter e, Type type, VirtualRegister[] lanes) {
    VirtualRegister vector = e.function().newRegister(type);
    e.values().entry(vector).lanes = lanes;
    return vector;
  }

  static VirtualRegister generate(Emitter e, Type type, IntFunction<VirtualRegister> lane) {
    VirtualRegister[] lanes = new VirtualRegister[type.lanes()];
    Arrays.setAll(lanes, lane);
    return join(e, type, lanes);
  }

  static VirtualRegister splat(Emitter e, Type type, VirtualRegister scalar) {
    VirtualRegister lane = e.resize(G_ANYEXT, type.element(), scalar);
    return generate(e, type, i -> lane);
  }

  /** Applies {@code function} to each lane, and keeps a splat a splat. */
  static VirtualRegister map(
      Emitter e, Type type, VirtualRegister vector, UnaryOperator<VirtualRegister> function) {
    VirtualRegister[] given = all(e, vector);
    VirtualRegister[] lanes = new VirtualRegister[given.length];
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = i > 0 && given[i] == given[i - 1] ? lanes[i - 1] : function.apply(given[i]);
    }
    return join(e, type, lanes);
  }

  static VirtualRegister[] all(Emitter e, VirtualRegister value) {
    VirtualRegister[] lanes = new VirtualRegister[value.type().lanes()];
    Arrays.setAll(lanes, i -> get(e, value, i));
    return lanes;
  }

  /** One lane of a vector; a scalar is its own. */
  static VirtualRegister get(Emitter e, VirtualRegister value, int index) {
    if (!value.type().isVector()) {
      return value;
    }
    VirtualRegister[] lanes = e.values().entry(value).lanes;
    if (lanes != null) {
      return lanes[index];
    }
    VirtualRegister[] registers = Layouts.dataRegisters(e, value);
    int each = registers[0].type().lanes();
    return e.resize(
        G_ANYEXT, value.type().element(), extract(e, registers[index / each], index % each));
  }

  private static VirtualRegister extract(Emitter e, VirtualRegister register, int index) {
    int bits = laneBits(register);
    VirtualRegister[] words = new VirtualRegister[e.types().partCount(bits)];
    VirtualRegister source =
        words.length == 1 ? register : e.accept(G_BITCAST, inWords(e, register.type()), register);
    for (int i = 0; i < words.length; i++) {
      VirtualRegister position = e.amount(index * words.length + i);
      words[i] = e.accept(G_EXTRACT_VECTOR_ELT, e.types().part(bits), source, position);
    }
    Shifts.mirrorIf(e.isBigEndian(), words);
    return e.values().join(Type.scalar(bits), words);
  }

  /** Puts {@code lanes} into one register, whose other lanes are padding. */
  static VirtualRegister build(Emitter e, Type register, VirtualRegister[] lanes) {
    if (Arrays.stream(lanes)
        .allMatch(lane -> Arrays.stream(e.parts(lane)).allMatch(Slices::isUndefined))) {
      return e.accept(G_IMPLICIT_DEF, register);
    }
    Type container = e.types().container(laneBits(register));
    // A splat or a constant is cheapest when its padding follows suit.
    boolean repeats =
        Arrays.stream(lanes)
            .allMatch(lane -> lane == lanes[0] || e.values().constant(lane) != null);
    List<VirtualRegister> words = new ArrayList<>();
    VirtualRegister padding = repeats ? lanes[0] : e.emit(G_IMPLICIT_DEF, container);
    VirtualRegister previous = null;
    VirtualRegister[] parts = {};
    for (int i = 0; i < register.lanes(); i++) {
      VirtualRegister lane = i < lanes.length ? lanes[i] : padding;
      if (lane != previous) {
        parts = e.parts(resize(e, G_ANYEXT, container, lane)).clone();
        Shifts.mirrorIf(e.isBigEndian(), parts);
      }
      previous = lane;
      Collections.addAll(words, parts);
    }
    Operand[] operands = words.toArray(Operand[]::new);
    if (parts.length > 1) {
      return e.accept(
          G_BITCAST, register, e.accept(G_BUILD_VECTOR, inWords(e, register), operands));
    }
    boolean truncates = container != register.element();
    return e.accept(truncates ? G_BUILD_VECTOR_TRUNC : G_BUILD_VECTOR, register, operands);
  }

  /** Resizes a lane. Given the choice, a constant true stays all ones. */
  static VirtualRegister resize(Emitter e, GenericOpcode kind, Type type, VirtualRegister lane) {
    boolean signs = kind == G_ANYEXT && e.values().constant(lane) != null;
    return e.resize(signs ? G_SEXT : kind, type, lane);
  }

  /** Lanes wider than a word are reached through this type. */
  private static Type inWords(Emitter e, Type register) {
    Type word = e.types().word();
    return Type.vector(register.bits() / word.bits(), word);
  }
}
