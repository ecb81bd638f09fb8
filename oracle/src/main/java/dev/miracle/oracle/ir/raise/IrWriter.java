package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.Type;
import java.util.Set;
import java.util.StringJoiner;

/** Writes the instructions of one IR function. */
final class IrWriter {
  private static final int OPAQUE_POINTERS = 15;
  private static final IrValue BYTE = IrValue.poison(Type.S8, false);

  private final int release;
  private final Set<String> declarations;
  private final StringBuilder lines = new StringBuilder();
  private int names;

  /** Adds to {@code declarations} what the instructions need. */
  IrWriter(int release, Set<String> declarations) {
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

  IrValue define(Type type, String expression) {
    return new IrValue(type, define(expression));
  }

  /** A value of the type of {@code like}. */
  IrValue define(IrValue like, String expression) {
    return like.named(define(expression));
  }

  String pointerTo(String pointee) {
    return isAtLeast(OPAQUE_POINTERS) ? "ptr" : pointee + "*";
  }

  /** {@code address} as a pointer to the type of {@code pointee}. */
  IrPointer pointer(IrValue address, IrValue pointee) {
    String type = pointerTo(pointee.spelling());
    String suffix = isAtLeast(OPAQUE_POINTERS) ? "" : pointee.suffix().substring(1);
    return new IrPointer(type, ".p0" + suffix, define("inttoptr " + address + " to " + type));
  }

  IrPointer pointer(IrValue address) {
    return pointer(address, BYTE);
  }

  /** The address in the pointer {@code name}, as a number of {@code type}. */
  IrValue address(String pointee, String name, Type type) {
    return define(
        type, "ptrtoint " + pointerTo(pointee) + " " + name + " to " + IrValue.spell(type));
  }

  /** One arbitrary value, so that an expansion may use it twice. */
  IrValue arbitrary(Type type) {
    return define(type, "freeze " + new IrValue(type, "undef"));
  }

  IrValue freeze(IrValue value) {
    return define(value, "freeze " + value);
  }

  IrValue binary(String operation, IrValue left, IrValue right) {
    return define(left, operation + " " + left + ", " + right.text());
  }

  IrValue binary(String operation, IrValue left, long right) {
    return binary(operation, left, IrValue.constant(left.type(), right));
  }

  /** {@code value} shifted or moved by a constant, which may be zero. */
  IrValue shift(String operation, IrValue value, long amount) {
    return amount == 0 ? value : binary(operation, value, amount);
  }

  IrValue compare(String predicate, IrValue left, IrValue right) {
    return define(left.typeOfWidth(1), "icmp " + predicate + " " + left + ", " + right.text());
  }

  IrValue select(IrValue condition, IrValue ifSet, IrValue ifClear) {
    return define(ifSet, "select " + condition + ", " + ifSet + ", " + ifClear);
  }

  IrValue cast(String operation, IrValue value, Type type) {
    return cast(operation, value, IrValue.poison(type, false));
  }

  IrValue cast(String operation, IrValue value, IrValue like) {
    return define(like, operation + " " + value + " to " + like.spelling());
  }

  /** The same bits in the type of {@code like}. */
  IrValue reinterpret(IrValue value, IrValue like) {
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
  IrValue reinterpret(IrValue value, Type type) {
    return reinterpret(value, IrValue.poison(type, false));
  }

  /** The same lanes as floats, or as integers. */
  IrValue as(boolean floats, IrValue value) {
    return floats == value.isFloat()
        ? value
        : reinterpret(value, IrValue.poison(value.type(), floats));
  }

  /** All bits as one integer. A vector is frozen, lest one lane's poison spread to the others. */
  IrValue flatten(IrValue value) {
    IrValue whole = value.type().isVector() ? freeze(value) : value;
    return reinterpret(whole, Type.scalar(value.type().bits()));
  }

  /** The low bits of {@code value} in the type of {@code like}, each as defined as it was. */
  IrValue lowBitsAs(IrValue value, IrValue like) {
    int bits = like.type().bits();
    boolean mergesLanes = value.type().isVector() && value.width() % like.width() != 0;
    return reinterpret(
        value.type().bits() == bits && !mergesLanes ? value : resize("zext", flatten(value), bits),
        like);
  }

  /** {@code value} with lanes of {@code width} bits, by {@code extension} or by truncation. */
  IrValue resize(String extension, IrValue value, int width) {
    if (width == value.width()) {
      return value;
    }
    String operation = width > value.width() ? extension : "trunc";
    return cast(operation, as(false, value), value.typeOfWidth(width));
  }

  /** Calls the intrinsic {@code name}, overloaded on its result, which is its first argument's. */
  IrValue intrinsic(String name, IrValue... arguments) {
    IrValue first = arguments[0];
    return first.named(call("", first.spelling(), name + first.suffix(), arguments));
  }

  /** Gives the name of the result. {@code flags} is empty, or starts with a space. */
  String call(String flags, String resultType, String intrinsic, IrOperand... arguments) {
    return define("call" + flags + " " + invocation(resultType, intrinsic, arguments));
  }

  /** Calls an intrinsic that has no result. */
  void perform(String intrinsic, IrOperand... arguments) {
    line("call " + invocation("void", intrinsic, arguments));
  }

  /** Calls an intrinsic whose two results have the types of {@code first} and {@code second}. */
  IrValue[] callForPair(IrValue first, IrValue second, String intrinsic, IrValue... arguments) {
    return split(first, second, call("", pair(first, second), intrinsic, arguments));
  }

  /** The fields of the structure {@code name}. */
  IrValue[] split(IrValue first, IrValue second, String name) {
    String field = "extractvalue " + pair(first, second) + " " + name;
    return new IrValue[] {define(first, field + ", 0"), define(second, field + ", 1")};
  }

  private static String pair(IrValue first, IrValue second) {
    return "{ " + first.spelling() + ", " + second.spelling() + " }";
  }

  private String invocation(String resultType, String intrinsic, IrOperand... arguments) {
    String callee = resultType + " @llvm." + intrinsic + "(";
    StringJoiner declaration = new StringJoiner(", ", "declare " + callee, ")");
    StringJoiner passed = new StringJoiner(", ", callee, ")");
    for (IrOperand argument : arguments) {
      declaration.add(argument.spelling());
      passed.add(argument.toString());
    }
    declarations.add(declaration.toString());
    return passed.toString();
  }
}
