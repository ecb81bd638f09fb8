package dev.miracle.oracle.ir;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An attribute of a function, a call, a parameter or a result.
 *
 * @param isString whether it is written {@code "name"} or {@code "name"="argument"}
 * @param type that of {@code byval}, {@code sret}, {@code range} and the like
 * @param argument the rest of what its parentheses hold, as {@code 0, 10} in {@code range(i8 0,
 *     10)}; the number of {@code align}; or a string's value
 */
public record IrAttribute(
    String name, boolean isString, @Nullable IrType type, @Nullable String argument) {
  /** A function with a constrained call needs this attribute, so the two go together. */
  public static final String STRICT_FLOATS = "strictfp";

  public static IrAttribute of(String name) {
    return new IrAttribute(name, false, null, null);
  }

  public static IrAttribute of(String name, String argument) {
    return new IrAttribute(name, false, null, argument);
  }

  public static IrAttribute of(String name, IrType type) {
    return new IrAttribute(name, false, type, null);
  }

  public static IrAttribute string(String name, String value) {
    return new IrAttribute(name, true, null, value);
  }

  public static Optional<IrAttribute> find(List<IrAttribute> attributes, String name) {
    for (IrAttribute attribute : attributes) {
      if (attribute.name.equals(name)) {
        return Optional.of(attribute);
      }
    }
    return Optional.empty();
  }

  public static boolean has(List<IrAttribute> attributes, String name) {
    return find(attributes, name).isPresent();
  }
}
