package dev.miracle.oracle.lift;

import dev.miracle.selector.mir.Type;
import java.util.Set;
import java.util.StringJoiner;

/** Writes the instructions of one IR function. */
final class Ir {
  private static final int OPAQUE_POINTERS = 15;
  private static final Value BYTE = Value.poison(Type.S8, false);

  private final int release;
  private final Set<String> declarations;
  private final StringBuilder lines = new StringBuilder();
  private int names;

  /** Adds to {@code declarations} what the instructions need. */
  Ir(int release, Set<String> declarations) {
    this.release = release;
    this.declarations = declarations;
  }

  boolean isAtLeast(int wanted) {
    return release >= wanted;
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

  void label(String name) {
    lines.append(name).append(":\n");
  }

  String define(String expression) {
    String name = newName();
    line(name + " = " + expression);
    return name;
  }

  Value define(Type type, String expression) {
    return new Value(type, define(expression));
  }

  /** A value of the type of {@code like}. */
  Value define(Value like, String expression) {
    return like.named(define(expression));
  }

  String pointerTo(String pointee) {
    return isAtLeast(OPAQUE_POINTERS) ? "ptr" : pointee + "*";
  }

  /** {@code address} as a pointer to the type of {@code pointee}. */
  Pointer pointer(Value address, Value pointee) {
    String type = pointerTo(pointee.spelling());
    String suffix = isAtLeast(OPAQUE_POINTERS) ? "" : pointee.suffix().substring(1);
    return new Pointer(type, ".p0" + suffix, define("inttoptr " + address + " to " + type));
  }

  Pointer pointer(Value address) {
    return pointer(address, BYTE);
  }

  /** The address in the pointer {@code name}, as a number of {@code type}. */
  Value address(String pointee, String name, Type type) {
    return define(type, "ptrtoint " + pointerTo(pointee) + " " + name + " to " + Value.spell(type));
  }

  /** One arbitrary value, so that an expansion may use it twice. */
  Value arbitrary(Type type) {
    return define(type, "freeze " + new Value(type, "undef"));
  }

  Value freeze(Value value) {
    return define(value, "freeze " + value);
  }

  Value binary(String operation, Value left, Value right) {
    return define(left, operation + " " + left + ", " + right.text());
  }

  Value binary(String operation, Value left, long right) {
    return binary(operation, left, Value.constant(left.type(), right));
  }

  /** {@code value} shifted or moved by a constant, which may be zero. */
  Value shift(String operation, Value value, long amount) {
    return amount == 0 ? value : binary(operation, value, amount);
  }

  Value compare(String predicate, Value left, Value right) {
    return define(left.typeOfWidth(1), "icmp " + predicate + " " + left + ", " + right.text());
  }

  Value select(Value condition, Value ifSet, Value ifClear) {
    return define(ifSet, "select " + condition + ", " + ifSet + ", " + ifClear);
  }

  Value cast(String operation, Value value, Type type) {
    return cast(operation, value, Value.poison(type, false));
  }

  Value cast(String operation, Value value, Value like) {
    return define(like, operation + " " + value + " to " + like.spelling());
  }

  /** The same bits in the type of {@code like}. */
  Value reinterpret(Value value, Value like) {
    if (value.isFloat() == like.isFloat()
        && value.width() == like.width()
        && value.type().lanes() == like.type().lanes()) {
      return value;
    }
    return value.isConstant() && !value.type().isVector() && !like.type().isVector()
        ? like.named("bitcast (" + value + " to " + like.spelling() + ")")
        : cast("bitcast", value, like);
  }

  /** The same bits as integers of {@code type}. */
  Value reinterpret(Value value, Type type) {
    return reinterpret(value, Value.poison(type, false));
  }

  /** The same lanes as floats, or as integers. */
  Value as(boolean floats, Value value) {
    return floats == value.isFloat()
        ? value
        : reinterpret(value, Value.poison(value.type(), floats));
  }

  /** All bits as one integer. A vector is frozen, lest one lane's poison spread to the others. */
  Value flatten(Value value) {
    Value whole = value.type().isVector() ? freeze(value) : value;
    return reinterpret(whole, Type.scalar(value.type().bits()));
  }

  /** The low bits of {@code value} in the type of {@code like}, each as defined as it was. */
  Value transport(Value value, Value like) {
    int bits = like.type().bits();
    boolean mergesLanes = value.type().isVector() && value.width() % like.width() != 0;
    return reinterpret(
        value.type().bits() == bits && !mergesLanes ? value : resize("zext", flatten(value), bits),
        like);
  }

  /** {@code value} with lanes of {@code width} bits, by {@code extension} or by truncation. */
  Value resize(String extension, Value value, int width) {
    if (width == value.width()) {
      return value;
    }
    String operation = width > value.width() ? extension : "trunc";
    return cast(operation, as(false, value), value.typeOfWidth(width));
  }

  /** Calls the intrinsic {@code name}, overloaded on its result, which is its first argument's. */
  Value intrinsic(String name, Value... arguments) {
    Value first = arguments[0];
    return first.named(call("", first.spelling(), name + first.suffix(), arguments));
  }

  /** Gives the name of the result. {@code flags} is empty, or starts with a space. */
  String call(String flags, String resultType, String intrinsic, Typed... arguments) {
    return define("call" + flags + " " + invocation(resultType, intrinsic, arguments));
  }

  /** Calls an intrinsic that has no result. */
  void perform(String intrinsic, Typed... arguments) {
    line("call " + invocation("void", intrinsic, arguments));
  }

  /** Calls an intrinsic whose two results have the types of {@code first} and {@code second}. */
  Value[] callForPair(Value first, Value second, String intrinsic, Value... arguments) {
    return split(first, second, call("", pair(first, second), intrinsic, arguments));
  }

  /** The fields of the structure {@code name}. */
  Value[] split(Value first, Value second, String name) {
    String field = "extractvalue " + pair(first, second) + " " + name;
    return new Value[] {define(first, field + ", 0"), define(second, field + ", 1")};
  }

  private static String pair(Value first, Value second) {
    return "{ " + first.spelling() + ", " + second.spelling() + " }";
  }

  private String invocation(String resultType, String intrinsic, Typed... arguments) {
    String callee = resultType + " @llvm." + intrinsic + "(";
    StringJoiner declaration = new StringJoiner(", ", "declare " + callee, ")");
    StringJoiner passed = new StringJoiner(", ", callee, ")");
    for (Typed argument : arguments) {
      declaration.add(argument.spelling());
      passed.add(argument.toString());
    }
    declarations.add(declaration.toString());
    return passed.toString();
  }
}
