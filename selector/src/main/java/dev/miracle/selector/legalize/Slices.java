package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.legalize.Values.Slice;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes runs of bits out of scalars and puts them in, at any offset and across parts. */
final class Slices {
  private Slices() {}

  /** The value of {@code type} that starts at bit {@code offset} of {@code value}. */
  static VirtualRegister extract(Emitter e, Type type, VirtualRegister value, int offset) {
    Slice slice = innermost(e, value, offset, type.bits());
    if (slice.source().type() == type) {
      return slice.source();
    }
    int firstNew = e.function().registerCount();
    Type partType = e.types().part(type.bits());
    VirtualRegister[] parts = new VirtualRegister[e.types().partCount(type.bits())];
    for (int i = 0; i < parts.length; i++) {
      int start = i * partType.bits();
      int length = Math.min(partType.bits(), type.bits() - start);
      VirtualRegister bits = bitsAt(e, slice.source(), slice.offset() + start, length);
      parts[i] = Words.resize(e, G_ANYEXT, partType, bits);
    }
    VirtualRegister result = e.values().join(type, parts);
    if (isDefinedHere(result, firstNew)) {
      e.values().entry(result).origin = slice;
    }
    return result;
  }

  /** The first operand of the merge that made {@code value}, else {@code value}. */
  static VirtualRegister lowestPiece(Emitter e, VirtualRegister value) {
    VirtualRegister[] pieces = e.values().entry(value).pieces;
    return pieces == null ? value : pieces[0];
  }

  static VirtualRegister merge(Emitter e, Type type, VirtualRegister[] pieces) {
    Slice origin = commonOrigin(e, pieces);
    if (origin != null) {
      return extract(e, type, origin.source(), origin.offset());
    }
    int firstNew = e.function().registerCount();
    VirtualRegister[] parts = new VirtualRegister[e.types().partCount(type.bits())];
    Arrays.fill(parts, e.constant(e.types().part(type.bits()), 0));
    for (int i = 0; i < pieces.length; i++) {
      if (pieces[i].bits() < parts[0].bits() && isUndefined(e.parts(pieces[i])[0])) {
        pieces[i] = e.constant(pieces[i].type(), 0);
      }
      place(e, parts, type.bits(), pieces[i], i * pieces[i].bits());
    }
    VirtualRegister result = e.values().join(type, parts);
    if (isDefinedHere(result, firstNew)) {
      e.values().entry(result).pieces = pieces;
    }
    return result;
  }

  static VirtualRegister insert(
      Emitter e, VirtualRegister base, VirtualRegister piece, int offset) {
    VirtualRegister[] parts = e.parts(base).clone();
    int partBits = parts[0].bits();
    int end = offset + piece.bits();
    for (int i = offset / partBits; i * partBits < end; i++) {
      int from = Math.max(0, offset - i * partBits);
      int to = end == base.bits() ? partBits : Math.min(partBits, end - i * partBits);
      long field = -1L >>> (Long.SIZE - (to - from)) << from;
      parts[i] = e.binary(G_AND, parts[i], isUndefined(parts[i]) ? 0 : ~field);
    }
    place(e, parts, base.bits(), piece, offset);
    return e.values().join(base.type(), parts);
  }

  /** Looks through merges for the narrowest value that has all the bits. */
  private static Slice innermost(Emitter e, VirtualRegister value, int offset, int length) {
    VirtualRegister source = value;
    int start = offset;
    VirtualRegister[] pieces = e.values().entry(source).pieces;
    while (pieces != null && start % pieces[0].bits() + length <= pieces[0].bits()) {
      source = pieces[start / pieces[0].bits()];
      start %= source.bits();
      pieces = e.values().entry(source).pieces;
    }
    return new Slice(source, start);
  }

  /** Where the pieces lie side by side in one value, if they do. */
  private static @Nullable Slice commonOrigin(Emitter e, VirtualRegister[] pieces) {
    Slice first = e.values().entry(pieces[0]).origin;
    for (int i = 1; first != null && i < pieces.length; i++) {
      Slice next = e.values().entry(pieces[i]).origin;
      if (next == null
          || next.source() != first.source()
          || next.offset() != first.offset() + i * pieces[i].bits()) {
        return null;
      }
    }
    return first;
  }

  /** ORs {@code piece} into the parts of a value of {@code bits}, which are zero there. */
  private static void place(
      Emitter e, VirtualRegister[] parts, int bits, VirtualRegister piece, int offset) {
    Type partType = parts[0].type();
    int end = offset + piece.bits();
    for (int i = offset / partType.bits(); i * partType.bits() < end; i++) {
      int partStart = i * partType.bits();
      int partEnd = Math.min(bits, partStart + partType.bits());
      int start = Math.max(offset, partStart);
      int length = Math.min(end, partEnd) - start;
      VirtualRegister run = bitsAt(e, piece, start - offset, length);
      run = Words.extend(e, end < partEnd ? G_ZEXT : G_ANYEXT, partType, run, length);
      parts[i] = e.binary(G_OR, parts[i], e.shift(G_SHL, run, start - partStart));
    }
  }

  /** A register whose low {@code length} bits, at most a word, are those at {@code offset}. */
  private static VirtualRegister bitsAt(Emitter e, VirtualRegister value, int offset, int length) {
    VirtualRegister[] parts = e.parts(value);
    int partBits = parts[0].bits();
    VirtualRegister low = parts[offset / partBits];
    int skipped = offset % partBits;
    return skipped + length <= partBits
        ? e.shift(G_LSHR, low, skipped)
        : e.emit(G_FSHR, low.type(), parts[offset / partBits + 1], low, e.amount(skipped));
  }

  static boolean isUndefined(VirtualRegister part) {
    return Definitions.of(part, G_IMPLICIT_DEF) != null;
  }

  /** An older register, or a widened load, is also available where the operands here are not. */
  private static boolean isDefinedHere(VirtualRegister result, int firstNew) {
    Instruction definition = result.definition();
    return result.id() >= firstNew && (definition == null || !definition.is(Trait.LOADS));
  }
}
