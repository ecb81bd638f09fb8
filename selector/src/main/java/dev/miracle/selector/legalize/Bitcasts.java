package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_BITCAST;
import static dev.miracle.selector.mir.Type.S8;

import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the same bits as another type, where at least one of the two is a vector. */
final class Bitcasts {
  private Bitcasts() {}

  static VirtualRegister toBytes(Emitter e, VirtualRegister value) {
    return cast(e, Type.vector(value.type().bytes(), S8), value);
  }

  /** As if through memory, so the first lane of a big-endian vector is the most significant. */
  static VirtualRegister cast(Emitter e, Type type, VirtualRegister value) {
    if (type == value.type()) {
      return value;
    }
    VirtualRegister inRegisters = inRegisters(e, type, value);
    return inRegisters != null ? inRegisters : byScalars(e, type, value, e.isBigEndian());
  }

  /** As if through a register, whose first lane is the least significant in any byte order. */
  static VirtualRegister reinterpret(Emitter e, Type type, VirtualRegister value) {
    return e.isBigEndian() && type != value.type()
        ? byScalars(e, type, value, false)
        : cast(e, type, value);
  }

  private static @Nullable VirtualRegister inRegisters(
      Emitter e, Type type, VirtualRegister value) {
    VectorTypes vectors = e.types().vectors();
    Type from = value.type();
    if (e.types().holds(from) && vectors.holds(type) && laneBits(type) > 1) {
      return e.accept(G_BITCAST, type, value);
    }
    if (e.types().holds(type) && vectors.holds(from) && laneBits(from) > 1) {
      return e.accept(G_BITCAST, type, Layouts.registers(e, value, from)[0]);
    }
    if (!from.isVector() || !type.isVector()) {
      Type words = inWords(e, type.bits());
      boolean pays = laneBits(words) > Math.min(laneBits(from), laneBits(type));
      return pays && isLaneType(e, words) && isLaneType(e, from.isVector() ? from : type)
          ? cast(e, type, cast(e, words, value))
          : null;
    }
    Type source = vectors.fitting(from.lanes(), laneBits(from));
    if (source == null || !isLaneType(e, type)) {
      return null;
    }
    if (source.bits() < 2 * laneBits(type)) {
      source = Type.vector(2 * laneBits(type) / laneBits(from), from.element());
    }
    Type target = Type.vector(source.bits() / laneBits(type), type.element());
    if (!vectors.holds(source) || !vectors.holds(target)) {
      return null;
    }
    return Layouts.join(
        e,
        type,
        Arrays.stream(Layouts.registers(e, value, source))
            .map(register -> e.accept(G_BITCAST, target, register))
            .toArray(VirtualRegister[]::new));
  }

  /** The vector with the widest lanes, up to a word, that a scalar divides into. */
  private static Type inWords(Emitter e, int bits) {
    int lane = Math.min(Integer.lowestOneBit(bits), e.types().word().bits());
    return Type.vector(bits / lane, Type.scalar(lane));
  }

  private static boolean isLaneType(Emitter e, Type vector) {
    return e.types().vectors().fitting(vector.lanes(), laneBits(vector)) != null;
  }

  /** Each result reads only the lanes that it overlaps, so poison spreads no further. */
  private static VirtualRegister byScalars(
      Emitter e, Type type, VirtualRegister value, boolean mirrored) {
    VirtualRegister[] given = Lanes.all(e, value);
    Shifts.mirrorIf(mirrored, given);
    int from = laneBits(value);
    int to = laneBits(type);
    VirtualRegister[] lanes = new VirtualRegister[type.lanes()];
    for (int i = 0; i < lanes.length; i++) {
      int first = i * to / from;
      VirtualRegister[] pieces = Arrays.copyOfRange(given, first, ((i + 1) * to - 1) / from + 1);
      VirtualRegister span =
          pieces.length == 1
              ? pieces[0]
              : Slices.merge(e, Type.scalar(pieces.length * from), pieces);
      lanes[i] = Slices.extract(e, type.element(), span, i * to - first * from);
    }
    Shifts.mirrorIf(mirrored, lanes);
    return type.isVector() ? Lanes.join(e, type, lanes) : lanes[0];
  }
}
