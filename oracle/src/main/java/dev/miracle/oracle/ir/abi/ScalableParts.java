package dev.miracle.oracle.ir.abi;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.target.aarch64.ScalableRegisters;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** How scalable vectors are cut up for SVE's registers, and where the parts of one call go. */
final class ScalableParts {
  private static final int GRANULE = ScalableRegisters.GRANULE;

  /** A predicate has a bit for each byte. */
  private static final int PREDICATE_GRANULE = GRANULE / Byte.SIZE;

  private static final List<PhysicalRegister> VECTORS =
      IntStream.range(0, 8).mapToObj(n -> ScalableRegisters.vector(n, 0)).toList();
  private static final List<PhysicalRegister> PREDICATES =
      IntStream.range(0, 4).mapToObj(n -> ScalableRegisters.predicate(n, 0, GRANULE)).toList();

  private final Places places;
  private final boolean isBigEndian;
  private final Supplier<Piece> nextPointer;

  ScalableParts(Places places, boolean isBigEndian, Supplier<Piece> nextPointer) {
    this.places = places;
    this.isBigEndian = isBigEndian;
    this.nextPointer = nextPointer;
  }

  /** Lanes that are too few to fill a register are spread over it, with open bits between them. */
  static SplitLeaf split(IrType.Vector type, long offset, DataLayout layout) {
    int bits = (int) layout.bits(type.element());
    boolean isFloat = type.element() instanceof IrType.Floating;
    boolean isOdd = bits > 1 && (bits < Byte.SIZE || Integer.bitCount(bits) > 1);
    if (bits > Long.SIZE || (isOdd && type.lanes() == 1)) {
      throw ArgumentLayout.disputed("a scalable vector of " + type.element());
    }
    int granule = bits == 1 ? PREDICATE_GRANULE : GRANULE;
    int most = bits == 1 ? PREDICATE_GRANULE : GRANULE / Math.max(Byte.SIZE, roundedUp(bits));
    int lanes = Math.min(most, roundedUp(type.lanes()));
    if (lanes == 1 && bits > 1) {
      lanes = isFloat ? 2 : most;
    }
    IrType.Vector register = new IrType.Vector(lanes, type.element(), true);
    Type slice = RegisterTypes.shape(layout.lanes(register), granule / lanes);
    List<Part> parts = new ArrayList<>();
    while (parts.size() * lanes < type.lanes()) {
      parts.add(new Part(parts.size() * slice.bits(), slice, true, false, 1, register));
    }
    return new SplitLeaf(
        type,
        offset,
        RegisterTypes.shape(layout.lanes(type), bits),
        RegisterTypes.shape(parts.size() * slice.lanes(), granule / lanes),
        parts);
  }

  private static int roundedUp(int number) {
    return number == 1 ? 1 : Integer.highestOneBit(number - 1) << 1;
  }

  /** Whether the parts of an argument stay together, if it is no array. */
  static boolean isBlock(IrType type, SplitLeaf leaf) {
    return type instanceof IrType.Vector vector
        && vector.scalable()
        && (long) vector.lanes() * leaf.value().element().bits() > GRANULE;
  }

  /**
   * The pieces of each part: in consecutive registers, or else all in one copy whose address is
   * passed. That leaves the free registers to later arguments.
   */
  List<List<Piece>> block(List<Part> parts) {
    Iterator<PhysicalRegister> run =
        places.takeRun(registers(parts.get(0)), parts.size()).iterator();
    if (run.hasNext()) {
      return parts.stream().map(part -> in(part, run.next().encoding())).toList();
    } else if (isBigEndian && isPredicate(parts.get(0))) {
      throw ArgumentLayout.disputed("a predicate in big-endian memory");
    }
    int bytes = stored(parts.get(0)).bytes();
    int start = places.takeCopy(nextPointer.get(), bytes * parts.size());
    return IntStream.range(0, parts.size())
        .mapToObj(i -> List.of(stored(parts.get(i)).onStack(start + i * bytes)))
        .toList();
  }

  /** None if the registers have run out. */
  static List<Piece> result(Part part, Places results) {
    PhysicalRegister register = results.takeFirst(registers(part));
    if (register == null && isPredicate(part)) {
      throw ArgumentLayout.disputed("a result of more than four predicates");
    }
    return register == null ? List.of() : in(part, register.encoding());
  }

  /** Floats lie in memory without gaps. Integers stay as wide as they have become. */
  private static Part stored(Part part) {
    return Objects.requireNonNull(part.scalable()).element() instanceof IrType.Floating lane
        ? new Part(
            part.from(), RegisterTypes.shape(part.slice().lanes(), lane.bits()), true, false, 1)
        : part;
  }

  private static boolean isPredicate(Part part) {
    return Objects.requireNonNull(part.scalable()).element().equals(IrType.I1);
  }

  private static List<PhysicalRegister> registers(Part part) {
    return isPredicate(part) ? PREDICATES : VECTORS;
  }

  /** Lanes keep their order in either byte order. */
  private static List<Piece> in(Part part, int number) {
    int bits = Math.min(GRANULE, part.slice().bits());
    int lane = part.slice().element().bits();
    Type slice = RegisterTypes.shape(bits / lane, lane);
    return IntStream.range(0, part.slice().bits() / bits)
        .mapToObj(
            i ->
                new Piece(
                    isPredicate(part)
                        ? ScalableRegisters.predicate(number, i, bits)
                        : ScalableRegisters.vector(number, i),
                    0,
                    part.from() + i * bits,
                    slice,
                    slice))
        .toList();
  }
}
