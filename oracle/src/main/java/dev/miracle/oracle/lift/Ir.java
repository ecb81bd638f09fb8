package dev.miracle.oracle.lift;

import dev.miracle.selector.mir.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Writes the instructions of one IR function. */
final class Ir {
  private static final int OPAQUE_POINTERS = 15;

  private final int release;
  private final Set<String> declarations = new HashSet<>();
  private final StringBuilder lines = new StringBuilder();
  private int names;

  Ir(int release) {
    this.release = release;
  }

  boolean isAtLeast(int wanted) {
    return release >= wanted;
  }

  Set<String> declarations() {
    return declarations;
  }

  /** The lines written since the last call. */
  String take() {
    String taken = lines.toString();
    lines.setLength(0);
    return taken;
  }

  String newName() {
    return "%v" + names++;
  }

  void line(String text) {
    lines.append("  ").append(text).append('\n');
  }

  String define(String expression) {
    String name = newName();
    line(name + " = " + expression);
    return name;
  }

  Value define(Type type, String expression) {
    return new Value(type, define(expression));
  }

  String pointerTo(String pointee) {
    return isAtLeast(OPAQUE_POINTERS) ? "ptr" : pointee + "*";
  }

  /** One arbitrary value, so that an expansion may use it twice. */
  Value arbitrary(Type type) {
    return define(type, "freeze " + new Value(type, "undef"));
  }

  Value binary(String operation, Value left, Value right) {
    return define(left.type(), operation + " " + left + ", " + right.text());
  }

  Value binary(String operation, Value left, long right) {
    return binary(operation, left, Value.constant(left.type(), right));
  }

  /** {@code value} shifted by a constant, which may be zero. */
  Value shift(String operation, Value value, long amount) {
    return amount == 0 ? value : binary(operation, value, amount);
  }

  Value compare(String predicate, Value left, Value right) {
    return define(left.typeOfWidth(1), "icmp " + predicate + " " + left + ", " + right.text());
  }

  Value cast(String operation, Value value, Type type) {
    return define(type, operation + " " + value + " to " + Value.spell(type));
  }

  /** The same bits as {@code type}. */
  Value reinterpret(Value value, Type type) {
    boolean same = Value.spell(type).equals(Value.spell(value.type()));
    return same ? value : cast("bitcast", value, type);
  }

  /** {@code value} with lanes of {@code width} bits, by {@code extension} or by truncation. */
  Value resize(String extension, Value value, int width) {
    if (width == value.width()) {
      return value;
    }
    return cast(width > value.width() ? extension : "trunc", value, value.typeOfWidth(width));
  }

  /** Calls the intrinsic {@code name}, overloaded on its result, which is its first argument's. */
  Value intrinsic(String name, Value... arguments) {
    Value first = arguments[0];
    return new Value(
        first.type(), call(Value.spell(first.type()), name + first.suffix(), arguments));
  }

  String call(String resultType, String intrinsic, Value... arguments) {
    String callee = resultType + " @llvm." + intrinsic;
    StringJoiner declaration = new StringJoiner(", ", "declare " + callee + "(", ")");
    List<String> passed = new ArrayList<>();
    for (Value argument : arguments) {
      declaration.add(Value.spell(argument.type()));
      passed.add(argument.toString());
    }
    declarations.add(declaration.toString());
    return define("call " + callee + "(" + String.join(", ", passed) + ")");
  }
}
