package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.NumberKind;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads types and integers. */
final class Literals {
  /** After release 22, LLVM also says whether a scalar is an integer or a float. */
  private static final Pattern ELEMENT = Pattern.compile("([sipf]|bf)(\\d++)");

  private static final Map<String, Type> COMMON =
      Map.of("s1", Type.S1, "s8", Type.S8, "s16", Type.S16, "s32", Type.S32, "s64", Type.S64);

  private static final int ADDRESS_SPACES = 1 << 24;

  /** Microsoft's mixed-width pointers, which LLVM's data layouts give 32 bits. */
  private static final Set<Integer> NARROW_ADDRESS_SPACES = Set.of(270, 271);

  private Literals() {}

  static Type type(Cursor at, Scope scope) {
    int start = at.position();
    if (!at.accept("<")) {
      return element(at, scope);
    }
    boolean scalable = at.acceptWord("vscale");
    if (scalable) {
      at.expect("x");
    }
    int lanes = (int) at.number("the number of lanes", 1, Limits.LANES);
    at.expect("x");
    Type element = element(at, scope);
    at.expect(">");
    checkWidth((long) lanes * element.bits(), at, start);
    if (scalable) {
      scope.omit("scalable vectors");
      return Type.scalableVector(lanes, element);
    }
    if (lanes == 1) {
      throw at.errorAt(start, "a vector needs at least two lanes; write " + element);
    }
    return Type.vector(lanes, element);
  }

  private static Type element(Cursor at, Scope scope) {
    Type common = COMMON.get(at.peekWord());
    if (common != null) {
      at.word("a type");
      return common;
    }
    int start = at.position();
    Matcher element = ELEMENT.matcher(at.peekWord());
    if (!element.matches()) {
      throw at.expected("a type such as s32, p0 or <4 x s32>");
    }
    at.expect(element.group(1));
    if (element.group(1).equals("p")) {
      int space = (int) at.number("an address space", 0, ADDRESS_SPACES - 1);
      if (NARROW_ADDRESS_SPACES.contains(space)) {
        throw new UnsupportedException("pointers into address space " + space);
      }
      return Type.pointer(space, scope.machine().pointerType().bits());
    }
    if (element.group(2).equals("0")) {
      throw new UnsupportedException("the token type " + element.group());
    }
    Type type = Type.scalar(width(at, start));
    if (element.group(1).endsWith("f") && !kind(element.group()).fits(type)) {
      scope.omit("the type " + element.group());
    }
    return type;
  }

  /** What the text of a type, which has been read, says of its scalars. */
  static NumberKind kind(String type) {
    Matcher element = ELEMENT.matcher(type);
    return switch (element.find() ? element.group(1) : "") {
      case "i" -> NumberKind.INTEGER;
      case "f" -> NumberKind.FLOAT;
      case "bf" -> NumberKind.BFLOAT;
      default -> NumberKind.ANY;
    };
  }

  private static int width(Cursor at, int start) {
    long bits = at.number("a width", 1, Long.MAX_VALUE);
    checkWidth(bits, at, start);
    return (int) bits;
  }

  private static void checkWidth(long bits, Cursor at, int start) {
    if (bits > Limits.TYPE_BITS) {
      throw at.errorAt(
          start, "a type of " + bits + " bits is wider than the limit of " + Limits.TYPE_BITS);
    }
  }

  static boolean seesIntConstant(Cursor at) {
    return at.peek() == 'i' && Cursor.isDigit(at.peek(1));
  }

  /** Like LLVM, wraps a value that its type cannot hold. */
  static IntConstant intConstant(Cursor at) {
    if (!seesIntConstant(at)) {
      throw at.expected("a typed integer");
    }
    int start = at.position();
    at.expect("i");
    int bits = width(at, start);
    if (bits == 1 && at.acceptWord("true")) {
      return IntConstant.of(1, 1);
    }
    if (bits == 1 && at.acceptWord("false")) {
      return IntConstant.of(1, 0);
    }
    if (at.sees("0x")) {
      throw at.error("an integer constant must be decimal: LLVM reads 0x as floating point");
    }
    return IntConstant.of(bits, at.integer());
  }

  /** The {@code + 8} or {@code - 8} that may follow an address; 0 where there is none. */
  static long offset(Cursor at) {
    if (at.accept("+")) {
      return at.number("an offset", Long.MIN_VALUE, Long.MAX_VALUE);
    }
    return at.accept("-") ? -at.number("an offset", 0, Long.MAX_VALUE) : 0;
  }

  static long alignment(Cursor at) {
    int start = at.position();
    long bytes = at.number("an alignment", 1, Long.MAX_VALUE);
    if (Long.bitCount(bytes) != 1) {
      throw at.errorAt(start, "an alignment must be a power of two");
    }
    return bytes;
  }
}
