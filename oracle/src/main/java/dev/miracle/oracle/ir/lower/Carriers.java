package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_BITCAST;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_CONCAT_VECTORS;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_INTTOPTR;
import static dev.miracle.selector.mir.GenericOpcode.G_MERGE_VALUES;
import static dev.miracle.selector.mir.GenericOpcode.G_PTRTOINT;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_UNMERGE_VALUES;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.abi.PassedLeaf;
import dev.miracle.oracle.ir.abi.Piece;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Turns a leaf into the contents of its places, and back. Open bits are undefined. */
final class Carriers {
  private final LoweringScope scope;
  private final Builder builder;

  Carriers(LoweringScope scope) {
    this.scope = scope;
    builder = scope.builder();
  }

  /** What the register holds, or what is stored. */
  Type typeIn(PassedLeaf leaf, Piece piece) {
    if (leaf.type() instanceof IrType.Pointer) {
      return scope.type(leaf.type());
    }
    return piece.register() == null ? piece.slice() : piece.held();
  }

  /** One content for each piece. */
  List<VirtualRegister> split(PassedLeaf leaf, VirtualRegister value) {
    if (leaf.type() instanceof IrType.Pointer) {
      return List.of(value);
    }
    VirtualRegister integers =
        value.type().element().isPointer() ? builder.build(G_PTRTOINT, leaf.value(), value) : value;
    Type slice = leaf.pieces().get(0).slice();
    List<VirtualRegister> slices = new ArrayList<>();
    if (isLaneWise(leaf)) {
      for (VirtualRegister lane : unmerge(integers, leaf.value().element())) {
        slices.addAll(unmerge(extend(leaf, lane), slice));
      }
      while (slices.size() < leaf.pieces().size()) {
        slices.add(builder.build(G_IMPLICIT_DEF, slice));
      }
    } else {
      slices = unmerge(widen(leaf, integers), finestSlice(leaf));
    }
    int step = slices.get(0).bits();
    List<VirtualRegister> contents = new ArrayList<>();
    for (Piece piece : leaf.pieces()) {
      VirtualRegister whole =
          merge(
              slices.subList(piece.from() / step, (piece.from() + piece.bits()) / step),
              piece.slice());
      contents.add(cast(whole, typeIn(leaf, piece)));
    }
    return contents;
  }

  /** The inverse of {@link #split}. */
  VirtualRegister join(PassedLeaf leaf, List<VirtualRegister> contents) {
    if (leaf.type() instanceof IrType.Pointer) {
      return contents.get(0);
    }
    Type finest = finestSlice(leaf);
    SortedMap<Integer, List<VirtualRegister>> byPosition = new TreeMap<>();
    for (int i = 0; i < contents.size(); i++) {
      Piece piece = leaf.pieces().get(i);
      byPosition.put(piece.from(), unmerge(cast(contents.get(i), piece.slice()), finest));
    }
    List<VirtualRegister> slices = byPosition.values().stream().flatMap(List::stream).toList();
    Type wide = leaf.carrier().element();
    VirtualRegister integers;
    if (isLaneWise(leaf)) {
      int each = wide.bits() / finest.bits();
      List<VirtualRegister> lanes = new ArrayList<>();
      for (int i = 0; i < leaf.value().lanes(); i++) {
        lanes.add(
            builder.resize(
                G_ANYEXT,
                leaf.value().element(),
                merge(slices.subList(i * each, (i + 1) * each), wide)));
      }
      integers = merge(lanes, leaf.value());
    } else if (leaf.carrier().lanes() > leaf.value().lanes()) {
      int count = leaf.value().lanes();
      List<VirtualRegister> lanes = unmerge(merge(slices, leaf.carrier()), wide).subList(0, count);
      integers =
          builder.resize(
              G_ANYEXT, leaf.value(), merge(lanes, count == 1 ? wide : Type.vector(count, wide)));
    } else {
      integers = builder.resize(G_ANYEXT, leaf.value(), merge(slices, leaf.carrier()));
    }
    Type type = scope.type(leaf.type());
    return type == leaf.value() ? integers : builder.build(G_INTTOPTR, type, integers);
  }

  /** Whether every piece is a scalar of one size. */
  private static boolean isLaneWise(PassedLeaf leaf) {
    Type first = leaf.pieces().get(0).slice();
    return first.isScalar() && leaf.pieces().stream().allMatch(piece -> piece.slice() == first);
  }

  private static Type finestSlice(PassedLeaf leaf) {
    return leaf.pieces().stream()
        .map(Piece::slice)
        .min(Comparator.comparingInt(Type::bits))
        .orElseThrow();
  }

  private VirtualRegister extend(PassedLeaf leaf, VirtualRegister lane) {
    VirtualRegister extended =
        leaf.extension() == PassedLeaf.Extension.NONE
            ? lane
            : builder.resize(
                leaf.extension() == PassedLeaf.Extension.SIGN ? G_SEXT : G_ZEXT,
                Type.scalar(leaf.extendedBits()),
                lane);
    return builder.resize(G_ANYEXT, leaf.carrier().element(), extended);
  }

  /** A vector gets more lanes, wider ones, or both. */
  private VirtualRegister widen(PassedLeaf leaf, VirtualRegister value) {
    if (leaf.carrier().lanes() == leaf.value().lanes()) {
      return builder.resize(G_ANYEXT, leaf.carrier(), value);
    }
    Type lane = leaf.value().element();
    List<VirtualRegister> lanes = new ArrayList<>(unmerge(value, lane));
    lanes.addAll(
        Collections.nCopies(
            leaf.carrier().lanes() - lanes.size(), builder.build(G_IMPLICIT_DEF, lane)));
    return builder.resize(G_ANYEXT, leaf.carrier(), merge(lanes, Type.vector(lanes.size(), lane)));
  }

  private VirtualRegister cast(VirtualRegister value, Type type) {
    return value.type() == type ? value : builder.build(G_BITCAST, type, value);
  }

  /** The lowest first. */
  private List<VirtualRegister> unmerge(VirtualRegister whole, Type part) {
    if (whole.type() == part) {
      return List.of(whole);
    } else if (whole.type().isVector() && part.bits() < whole.type().element().bits()) {
      return unmerge(whole, whole.type().element()).stream()
          .flatMap(lane -> unmerge(lane, part).stream())
          .toList();
    }
    int count = whole.bits() / part.bits();
    List<VirtualRegister> parts =
        Stream.generate(() -> builder.function().newRegister(part)).limit(count).toList();
    builder.insert(
        G_UNMERGE_VALUES,
        count,
        Stream.concat(parts.stream(), Stream.of(whole)).toArray(Operand[]::new));
    return parts;
  }

  private VirtualRegister merge(List<VirtualRegister> parts, Type whole) {
    Type part = parts.get(0).type();
    if (parts.size() == 1) {
      return parts.get(0);
    } else if (whole.isVector() && part.bits() < whole.element().bits()) {
      int each = whole.element().bits() / part.bits();
      List<VirtualRegister> lanes = new ArrayList<>();
      for (int i = 0; i < parts.size(); i += each) {
        lanes.add(merge(parts.subList(i, i + each), whole.element()));
      }
      return merge(lanes, whole);
    }
    GenericOpcode opcode =
        !whole.isVector() ? G_MERGE_VALUES : part.isVector() ? G_CONCAT_VECTORS : G_BUILD_VECTOR;
    return builder.build(opcode, whole, parts.toArray(Operand[]::new));
  }
}
