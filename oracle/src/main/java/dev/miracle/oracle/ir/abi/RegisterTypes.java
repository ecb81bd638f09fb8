package dev.miracle.oracle.ir.abi;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The types that a processor's registers hold. LLVM promotes, widens or splits every other type to
 * these before a convention sees it.
 */
final class RegisterTypes {
  private static final int MOST_LEAVES = 4096;
  private static final int MOST_BITS = 1 << 14;
  private static final int VECTOR_BITS = 128;

  private final DataLayout layout;
  private final boolean is64;
  private final boolean hasFloats;
  private final boolean hasNeon;
  private final boolean hasMve;
  private final boolean hasSve;
  private final boolean hasHalfVectors;
  private final boolean hasBfloatVectors;

  /** On 32-bit Arm, {@code +soft-float} takes only singles and doubles out of their registers. */
  private final List<IrType> keptUnderSoftFloat = new ArrayList<>();

  RegisterTypes(Target target) {
    layout = DataLayout.of(target);
    is64 = layout.pointerBits() == Long.SIZE;
    hasFloats = target.usesFloatRegisters();
    hasNeon = target.has("neon");
    hasMve = target.has("mve");
    hasSve = is64 && target.has("sve");
    hasHalfVectors = is64 || hasMve || target.has("fullfp16");
    hasBfloatVectors = is64 || (hasNeon && target.has("bf16"));
    if (!is64 && target.has("fullfp16")) {
      keptUnderSoftFloat.add(IrType.Floating.HALF);
    }
    if (!is64 && !hasFloats && target.has("bf16")) {
      keptUnderSoftFloat.add(IrType.Floating.BFLOAT);
    }
  }

  /** One lane is a scalar. */
  static Type shape(int lanes, int bits) {
    return lanes == 1 ? Type.scalar(bits) : Type.vector(lanes, Type.scalar(bits));
  }

  /** In the order of their offsets; none for {@code void}. */
  List<SplitLeaf> split(IrType type) {
    List<SplitLeaf> leaves = new ArrayList<>();
    layout.forEachLeaf(
        type,
        (leaf, offset) -> {
          if (leaves.size() == MOST_LEAVES || layout.bits(leaf) > MOST_BITS) {
            throw new UnsupportedException("an argument or a result of so large a type");
          }
          leaves.add(
              leaf instanceof IrType.Vector vector
                  ? vector(vector, offset)
                  : byLanes(leaf, offset));
        });
    return leaves;
  }

  private SplitLeaf vector(IrType.Vector type, long offset) {
    int bits = bits(type.element());
    if (type.scalable()) {
      if (!hasSve) {
        throw new UnsupportedException("a scalable vector as an argument or a result, without SVE");
      }
      return ScalableParts.split(type, offset, layout);
    } else if (is64 && hasFloats && !hasNeon) {
      throw ArgumentLayout.disputed("a vector without NEON");
    } else if (hasMve && bits == 1 && type.lanes() > 1 && Integer.bitCount(type.lanes()) == 1) {
      throw new UnsupportedException("a predicate of MVE as an argument or a result");
    }
    Type register = oneRegister(type);
    if (register != null) {
      return inVectors(type, offset, register, register);
    }
    int lanes = Integer.bitCount(type.lanes()) == 1 ? VECTOR_BITS / bits : 1;
    if (type.lanes() > lanes && holds(type.element(), lanes)) {
      return inVectors(type, offset, shape(type.lanes(), bits), shape(lanes, bits));
    } else if (!is64
        && type.lanes() == 1
        && bits == Short.SIZE
        && type.element() instanceof IrType.Floating) {
      throw ArgumentLayout.disputed("a vector of one " + type.element());
    }
    return byLanes(type, offset);
  }

  /** As it is, or else with wider lanes, or else with more of them. */
  private @Nullable Type oneRegister(IrType.Vector type) {
    int lanes = type.lanes();
    int bits = bits(type.element());
    if (holds(type.element(), lanes)) {
      return shape(lanes, bits);
    } else if (lanes == 1) {
      boolean widens = is64 && (bits != Short.SIZE || !(type.element() instanceof IrType.Floating));
      return widens && holds(type.element(), Long.SIZE / bits)
          ? shape(Long.SIZE / bits, bits)
          : null;
    } else if (Integer.bitCount(lanes) > 1) {
      int rounded = Integer.highestOneBit(lanes) << 1;
      return holds(type.element(), rounded) ? shape(rounded, bits) : null;
    }
    for (int size = Long.SIZE; size <= VECTOR_BITS; size *= 2) {
      if (type.element() instanceof IrType.Floating) {
        if (size / bits > lanes && holds(type.element(), size / bits)) {
          return shape(size / bits, bits);
        }
      } else if (size / lanes > bits && holds(new IrType.Int(size / lanes), lanes)) {
        return shape(lanes, size / lanes);
      }
    }
    return null;
  }

  private boolean holds(IrType element, int lanes) {
    int bits = bits(element);
    boolean isLane =
        element == IrType.Floating.HALF
            ? hasHalfVectors
            : element == IrType.Floating.BFLOAT
                ? hasBfloatVectors
                : bits >= Byte.SIZE && bits <= Long.SIZE && Integer.bitCount(bits) == 1;
    boolean isMissing = !is64 && lanes == 1 && element == IrType.Floating.DOUBLE;
    long size = (long) lanes * bits;
    return isLane
        && !isMissing
        && (size == VECTOR_BITS ? hasNeon || hasMve : size == Long.SIZE && hasNeon);
  }

  private SplitLeaf inVectors(IrType type, long offset, Type carrier, Type register) {
    List<Part> parts = new ArrayList<>();
    for (int from = 0; from < carrier.bits(); from += register.bits()) {
      parts.add(part(type, parts, from, register, true, carrier.bits()));
    }
    return new SplitLeaf(
        type, offset, shape(type.laneCount(), bits(type.scalar())), carrier, parts);
  }

  /** Each lane as a scalar: in a floating-point register, or in words in the order of memory. */
  private SplitLeaf byLanes(IrType type, long offset) {
    int bits = bits(type.scalar());
    boolean isFloat =
        type.scalar() instanceof IrType.Floating
            && (hasFloats ? is64 || bits <= Long.SIZE : keptUnderSoftFloat.contains(type.scalar()));
    int word = bits <= Integer.SIZE ? Integer.SIZE : layout.pointerBits();
    int step = isFloat && (is64 || bits > word) ? bits : word;
    boolean roundsUp = type instanceof IrType.Vector && bits > step;
    int width =
        roundsUp ? Integer.highestOneBit(bits - 1) << 1 : (int) DataLayout.alignUp(bits, step);
    Type carrier = shape(type.laneCount(), width);
    List<Part> parts = new ArrayList<>();
    for (int lane = 0; lane < carrier.bits(); lane += width) {
      for (int at = 0; at < width; at += step) {
        int from = lane + (layout.isBigEndian() ? width - step - at : at);
        parts.add(part(type, parts, from, Type.scalar(step), isFloat, carrier.bits()));
      }
    }
    return new SplitLeaf(type, offset, shape(type.laneCount(), bits), carrier, parts);
  }

  private Part part(
      IrType type, List<Part> before, int from, Type slice, boolean isFloat, int total) {
    long alignment = layout.alignment(type);
    if (!is64 && type instanceof IrType.Vector) {
      alignment = Math.min(alignment, Long.BYTES);
    }
    boolean isFirst = before.isEmpty();
    return new Part(from, slice, isFloat, isFirst && slice.bits() < total, isFirst ? alignment : 1);
  }

  private int bits(IrType scalar) {
    return (int) layout.bits(scalar);
  }
}
