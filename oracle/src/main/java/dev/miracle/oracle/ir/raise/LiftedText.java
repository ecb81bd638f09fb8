package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.Type;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the instructions of one IR function. */
final class LiftedText {
  private static final int OPAQUE_POINTERS = 15;
  private static final LiftedValue BYTE = LiftedValue.poison(Type.S8, false);

  private final int release;
  private final boolean isBigEndian;
  private final Set<String> declarations;
  private final StringBuilder lines = new StringBuilder();
  private int names;

  /** Adds to {@code declarations} what the instructions need. */
  LiftedText(int release, boolean isBigEndian, Set<String> declarations) {
    this.isBigEndian = isBigEndian;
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

  LiftedValue define(Type type, String expression) {
    return new LiftedValue(type, define(expression));
  }

  /** A value of the type of {@code like}. */
  LiftedValue define(LiftedValue like, String expression) {
    return like.named(define(expression));
  }

  String pointerTo(String pointee) {
    return isAtLeast(OPAQUE_POINTERS) ? "ptr" : pointee + "*";
  }

  /** {@code address} as a pointer to the type of {@code pointee}. */
  LiftedPointer pointer(LiftedValue address, LiftedValue pointee) {
    String type = pointerTo(pointee.spelling());
    String suffix = isAtLeast(OPAQUE_POINTERS) ? "" : pointee.suffix().substring(1);
    return new LiftedPointer(type, ".p0" + suffix, define("inttoptr " + address + " to " + type));
  }

  LiftedPointer pointer(LiftedValue address) {
    return pointer(address, BYTE);
  }

  /** The address in the pointer {@code name}, as a number of {@code type}. */
  LiftedValue address(String pointee, String name, Type type) {
    return define(
        type, "ptrtoint " + pointerTo(pointee) + " " + name + " to " + LiftedValue.spell(type));
  }

  /** One arbitrary value, so that an expansion may use it twice. */
  LiftedValue arbitrary(Type type) {
    return define(type, "freeze " + new LiftedValue(type, "undef"));
  }

  LiftedValue freeze(LiftedValue value) {
    return define(value, "freeze " + value);
  }

  LiftedValue binary(String operation, LiftedValue left, LiftedValue right) {
    return define(left, operation + " " + left + ", " + right.text());
  }

  LiftedValue binary(String operation, LiftedValue left, long right) {
    return binary(operation, left, LiftedValue.constant(left.type(), right));
  }

  /** {@code value} shifted or moved by a constant, which may be zero. */
  LiftedValue shift(String operation, LiftedValue value, long amount) {
    return amount == 0 ? value : binary(operation, value, amount);
  }

  LiftedValue compare(String predicate, LiftedValue left, LiftedValue right) {
    return define(left.typeOfWidth(1), "icmp " + predicate + " " + left + ", " + right.text());
  }

  LiftedValue select(LiftedValue condition, LiftedValue ifSet, LiftedValue ifClear) {
    return define(ifSet, "select " + condition + ", " + ifSet + ", " + ifClear);
  }

  LiftedValue cast(String operation, LiftedValue value, Type type) {
    return cast(operation, value, LiftedValue.poison(type, false));
  }

  LiftedValue cast(String operation, LiftedValue value, LiftedValue like) {
    return define(like, operation + " " + value + " to " + like.spelling());
  }

  /** The same bits in the type of {@code like}. Lane 0 has the lowest, as in a register. */
  LiftedValue reinterpret(LiftedValue value, LiftedValue like) {
    return isBigEndian && value.type().lanes() != like.type().lanes()
        ? reversed(bitcast(reversed(value), like))
        : bitcast(value, like);
  }

  private LiftedValue reversed(LiftedValue value) {
    int lanes = value.type().lanes();
    if (!value.type().isVector()) {
      return value;
    }
    String mask =
        IntStream.range(0, lanes)
            .mapToObj(lane -> "i32 " + (lanes - 1 - lane))
            .collect(Collectors.joining(", "));
    return define(
        value,
        "shufflevector %s, %s, <%d x i32> <%s>"
            .formatted(value, value.named("undef"), lanes, mask));
  }

  /** What a store of {@code value} and a load of the type of {@code like} would give. */
  LiftedValue bitcast(LiftedValue value, LiftedValue like) {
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
  LiftedValue reinterpret(LiftedValue value, Type type) {
    return reinterpret(value, LiftedValue.poison(type, false));
  }

  /** The same lanes as floats, or as integers. */
  LiftedValue as(boolean floats, LiftedValue value) {
    return floats == value.isFloat()
        ? value
        : reinterpret(value, LiftedValue.poison(value.type(), floats));
  }

  /** As {@link #flatten}, but the integer that would be stored as the same bytes. */
  LiftedValue asStored(LiftedValue value) {
    LiftedValue whole = value.type().isVector() ? freeze(value) : value;
    return bitcast(whole, LiftedValue.poison(Type.scalar(value.type().bits()), false));
  }

  /** All bits as one integer. A vector is frozen, lest one lane's poison spread to the others. */
  LiftedValue flatten(LiftedValue value) {
    LiftedValue whole = value.type().isVector() ? freeze(value) : value;
    return reinterpret(whole, Type.scalar(value.type().bits()));
  }

  /** The low bits of {@code value} in the type of {@code like}, each as defined as it was. */
  LiftedValue lowBitsAs(LiftedValue value, LiftedValue like) {
    int bits = like.type().bits();
    boolean mergesLanes = value.type().isVector() && value.width() % like.width() != 0;
    return reinterpret(
        value.type().bits() == bits && !mergesLanes ? value : resize("zext", flatten(value), bits),
        like);
  }

  /** {@code value} with lanes of {@code width} bits, by {@code extension} or by truncation. */
  LiftedValue resize(String extension, LiftedValue value, int width) {
    if (width == value.width()) {
      return value;
    }
    String operation = width > value.width() ? extension : "trunc";
    return cast(operation, as(false, value), value.typeOfWidth(width));
  }

  /** Calls the intrinsic {@code name}, overloaded on its result, which is its first argument's. */
  LiftedValue intrinsic(String name, LiftedValue... arguments) {
    LiftedValue first = arguments[0];
    return first.named(call("", first.spelling(), name + first.suffix(), arguments));
  }

  /** Gives the name of the result. {@code flags} is empty, or starts with a space. */
  String call(String flags, String resultType, String intrinsic, LiftedOperand... arguments) {
    return define("call" + flags + " " + invocation(resultType, intrinsic, arguments));
  }

  /** Calls an intrinsic that has no result. */
  void perform(String intrinsic, LiftedOperand... arguments) {
    line("call " + invocation("void", intrinsic, arguments));
  }

  /** Calls an intrinsic whose two results have the types of {@code first} and {@code second}. */
  LiftedValue[] callForPair(
      LiftedValue first, LiftedValue second, String intrinsic, LiftedValue... arguments) {
    return split(first, second, call("", pair(first, second), intrinsic, arguments));
  }

  /** The fields of the structure {@code name}. */
  LiftedValue[] split(LiftedValue first, LiftedValue second, String name) {
    String field = "extractvalue " + pair(first, second) + " " + name;
    return new LiftedValue[] {define(first, field + ", 0"), define(second, field + ", 1")};
  }

  private static String pair(LiftedValue first, LiftedValue second) {
    return "{ " + first.spelling() + ", " + second.spelling() + " }";
  }

  private String invocation(String resultType, String intrinsic, LiftedOperand... arguments) {
    String callee = resultType + " @llvm." + intrinsic + "(";
    StringJoiner declaration = new StringJoiner(", ", "declare " + callee, ")");
    StringJoiner passed = new StringJoiner(", ", callee, ")");
    for (LiftedOperand argument : arguments) {
      declaration.add(argument.spelling());
      passed.add(argument.toString());
    }
    declarations.add(declaration.toString());
    return passed.toString();
  }
}
