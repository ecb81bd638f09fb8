package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.selector.mir.PhysicalRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Tells what registers and memory hold, in terms that a run of compiled code can be held to. */
final class KnownContents {
  private KnownContents() {}

  /** The symbol that the lane is an address in, if it is one. */
  static @Nullable String symbolOf(Lane lane) {
    return lane.origin() instanceof MemoryObject region && lane.width() % Byte.SIZE == 0
        ? region.symbol()
        : null;
  }

  /** The addresses of symbols in a register. */
  static void addAddresses(PhysicalRegister register, Value value, List<Content> into) {
    int bit = 0;
    for (Lane lane : value.lanes()) {
      String symbol = symbolOf(lane);
      if (symbol != null && bit % Long.SIZE + lane.width() <= Long.SIZE) {
        into.add(
            Content.address(
                new Place.InRegister(register, bit),
                lane.width() / Byte.SIZE,
                symbol,
                lane.offset()));
      }
      bit += lane.width();
    }
  }

  /** A word of the register is left out if it holds an address. */
  static List<Content> ofRegister(PhysicalRegister register, Value value) {
    List<Content> contents = new ArrayList<>(2);
    BigInteger bits = value.bits();
    BigInteger defined = value.definedBits();
    List<Content> addresses = new ArrayList<>(0);
    addAddresses(register, value, addresses);
    for (int bit = 0; bit < register.bits(); bit += Long.SIZE) {
      Place place = new Place.InRegister(register, bit);
      if (addresses.stream().noneMatch(address -> address.place().equals(place))) {
        int length = Math.min(Long.SIZE, register.bits() - bit) / Byte.SIZE;
        contents.add(
            Content.of(
                place,
                length,
                bits.shiftRight(bit).longValue(),
                defined.shiftRight(bit).longValue()));
      }
    }
    contents.addAll(addresses);
    return contents;
  }

  /** Bytes of an object. {@code places} turns an offset in it into a place. */
  static void add(
      MemoryObject region, int from, int end, IntFunction<Place> places, List<Content> into) {
    region.touch(from, end - from);
    for (int at = from; at < end; ) {
      Lane address = region.addressAt(at, end);
      int length = address == null ? 1 : address.width() / Byte.SIZE;
      if (address != null) {
        // Where a stack object lies is the compiler's choice.
        String symbol = symbolOf(address);
        into.add(
            symbol == null
                ? Content.of(places.apply(at), length, 0, 0)
                : Content.address(places.apply(at), length, symbol, address.offset()));
      } else {
        while (length < Long.BYTES
            && at + length < end
            && region.addressAt(at + length, end) == null) {
          length++;
        }
        into.add(
            Content.of(
                places.apply(at), length, region.bits(at, length), ~region.undefined(at, length)));
      }
      at += length;
    }
  }

  /** The places in {@code mem} or in a global. */
  static IntFunction<Place> placesIn(MemoryObject region) {
    String symbol = region.symbol();
    return symbol == null ? Place.InMem::new : offset -> new Place.InGlobal(symbol, offset);
  }
}
