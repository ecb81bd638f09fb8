package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Type;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The vector types that a target's registers hold, and which of them other vectors prefer. */
public final class VectorTypes {
  /** Every vector is scalarized. */
  public static final VectorTypes NONE = padding(List.of());

  private final List<Type> data;
  private final List<Type> predicates;
  private final int widestPromotion;
  private final int mostLanes;

  private VectorTypes(List<Type> types, int widestPromotion) {
    Comparator<Type> order =
        Comparator.comparingInt((Type type) -> type.element().bits()).thenComparingInt(Type::lanes);
    data = types.stream().filter(type -> type.element() != Type.S1).sorted(order).toList();
    predicates = types.stream().filter(type -> type.element() == Type.S1).sorted(order).toList();
    this.widestPromotion = widestPromotion;
    mostLanes = types.stream().mapToInt(Type::lanes).max().orElse(1);
  }

  /**
   * A short vector gains lanes: {@code <4 x s8>} is half an {@code <8 x s8>}.
   *
   * @param types vectors of a power of two of lanes; those of {@code s1} are predicates
   */
  public static VectorTypes padding(List<Type> types) {
    return new VectorTypes(types, 0);
  }

  /**
   * A short vector gets wider lanes, up to {@code widest}: {@code <4 x s8>} lies in a {@code <4 x
   * s32>}. This suits a target that extends and truncates in its loads and stores.
   */
  public static VectorTypes promoting(List<Type> types, Type widest) {
    return new VectorTypes(types, widest.bits());
  }

  boolean holds(Type type) {
    return data.contains(type) || predicates.contains(type);
  }

  /** The type of a comparison of two registers, and of the condition that selects between them. */
  Type maskFor(Type register) {
    Type predicate = Type.vector(register.lanes(), Type.S1);
    return predicates.contains(predicate) ? predicate : register;
  }

  /** The registers whose comparison gives {@code predicate}. */
  Type dataFor(Type predicate) {
    return data.stream()
        .filter(type -> type.lanes() == predicate.lanes())
        .findFirst()
        .orElseThrow();
  }

  int mostLanes() {
    return mostLanes;
  }

  /** Whether a vector prefers lanes wider than its own. */
  boolean promotes(Type vector) {
    Type home = dataHome(vector);
    return home != null && home.element() != vector.element();
  }

  /** The registers that a vector is at home in; null if it is better kept as scalars. */
  @Nullable Type home(Type vector) {
    Type predicate = fitting(vector.lanes(), vector.element().bits(), predicates);
    return predicate != null ? predicate : dataHome(vector);
  }

  /** The same without the predicates. */
  @Nullable Type dataHome(Type vector) {
    Type narrowest = null;
    for (Type type : data) {
      int bits = type.element().bits();
      if (bits >= vector.element().bits()
          && (narrowest == null || (bits <= widestPromotion && type.lanes() >= vector.lanes()))) {
        narrowest = type;
      }
    }
    return narrowest == null ? null : fitting(vector.lanes(), narrowest.element().bits());
  }

  /** The smallest register with lanes of {@code bits} that has enough of them, else the largest. */
  @Nullable Type fitting(int lanes, int bits) {
    return fitting(lanes, bits, data);
  }

  private static @Nullable Type fitting(int lanes, int bits, List<Type> candidates) {
    Type best = null;
    for (Type type : candidates) {
      if (type.element().bits() == bits && (best == null || best.lanes() < lanes)) {
        best = type;
      }
    }
    return best;
  }
}
