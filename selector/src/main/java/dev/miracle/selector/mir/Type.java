package dev.miracle.selector.mir;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** LLVM's low-level type. Types are interned, so {@code ==} compares them. */
public final class Type {
  private enum Kind {
    NONE,
    SCALAR,
    POINTER,
    VECTOR,
    SCALABLE_VECTOR
  }

  private record Key(Kind kind, int bits, int count, @Nullable Type element) {}

  private static final Map<Key, Type> INTERNED = new ConcurrentHashMap<>();

  private static final int MOST_COMMON_LANES = 16;

  /** By lane count and lane width, filled on first use. A race only interns a type twice. */
  private static final @Nullable Type[] COMMON_VECTORS =
      new Type[(MOST_COMMON_LANES + 1) * Long.SIZE + 1];

  private static final Type[] COMMON_SCALARS =
      IntStream.rangeClosed(0, 2048)
          .mapToObj(bits -> intern(Kind.SCALAR, bits, 0, null))
          .toArray(Type[]::new);

  /** The type of a register that has only a class, or of a physical register. */
  public static final Type NONE = intern(Kind.NONE, 0, 0, null);

  public static final Type S1 = scalar(1);
  public static final Type S8 = scalar(8);
  public static final Type S16 = scalar(16);
  public static final Type S32 = scalar(32);
  public static final Type S64 = scalar(64);
  public static final Type S128 = scalar(128);

  private final Kind kind;
  private final int bits;
  private final int count;
  private final Type element;

  private Type(Key key) {
    kind = key.kind();
    bits = key.bits();
    count = key.count();
    element = key.element() == null ? this : key.element();
  }

  private static Type intern(Kind kind, int bits, int count, @Nullable Type element) {
    return INTERNED.computeIfAbsent(new Key(kind, bits, count, element), Type::new);
  }

  public static Type scalar(int bits) {
    return bits < COMMON_SCALARS.length ? COMMON_SCALARS[bits] : intern(Kind.SCALAR, bits, 0, null);
  }

  public static Type pointer(int addressSpace, int bits) {
    return intern(Kind.POINTER, bits, addressSpace, null);
  }

  public static Type vector(int lanes, Type element) {
    if (!element.isScalar()
        || lanes < 1
        || lanes > MOST_COMMON_LANES
        || element.bits < 1
        || element.bits > Long.SIZE) {
      return internVector(lanes, element);
    }
    int index = lanes * Long.SIZE + element.bits;
    Type type = COMMON_VECTORS[index];
    if (type == null) {
      type = internVector(lanes, element);
      COMMON_VECTORS[index] = type;
    }
    return type;
  }

  private static Type internVector(int lanes, Type element) {
    return intern(Kind.VECTOR, Math.multiplyExact(lanes, element.bits), lanes, element);
  }

  public static Type scalableVector(int lanes, Type element) {
    return intern(Kind.SCALABLE_VECTOR, Math.multiplyExact(lanes, element.bits), lanes, element);
  }

  public boolean isScalar() {
    return kind == Kind.SCALAR;
  }

  public boolean isPointer() {
    return kind == Kind.POINTER;
  }

  public boolean isVector() {
    return kind == Kind.VECTOR || kind == Kind.SCALABLE_VECTOR;
  }

  public boolean isScalable() {
    return kind == Kind.SCALABLE_VECTOR;
  }

  /** The size of the whole value; the least size for a scalable vector. */
  public int bits() {
    return bits;
  }

  /** The bytes that a value of this type occupies in memory. */
  public int bytes() {
    return (bits + 7) / 8;
  }

  /** The lane count; 1 for anything but a vector. */
  public int lanes() {
    return isVector() ? count : 1;
  }

  /** The lane type; the type itself for anything but a vector. */
  public Type element() {
    return element;
  }

  public int addressSpace() {
    return element.isPointer() ? element.count : 0;
  }

  @Override
  public String toString() {
    return switch (kind) {
      case NONE -> "_";
      case SCALAR -> "s" + bits;
      case POINTER -> "p" + count;
      case VECTOR -> "<" + count + " x " + element + ">";
      case SCALABLE_VECTOR -> "<vscale x " + count + " x " + element + ">";
    };
  }
}
