package dev.miracle.selector.rules;

import static dev.miracle.selector.rules.Kind.*;

import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;

/** The functions that every target's rules have. Numbers are 64 bits wide, and wrap. */
enum Builtin implements RuleFunction {
  ADD("+", NUMBER, NUMBER, NUMBER),
  SUBTRACT("-", NUMBER, NUMBER, NUMBER),
  MULTIPLY("*", NUMBER, NUMBER, NUMBER),
  DIVIDE("/", NUMBER, NUMBER, NUMBER),
  REMAINDER("%", NUMBER, NUMBER, NUMBER),
  SIGNED_DIVIDE("s/", NUMBER, NUMBER, NUMBER),
  SIGNED_REMAINDER("s%", NUMBER, NUMBER, NUMBER),
  BIT_AND("&", NUMBER, NUMBER, NUMBER),
  BIT_OR("|", NUMBER, NUMBER, NUMBER),
  BIT_XOR("^", NUMBER, NUMBER, NUMBER),
  BIT_NOT("~", NUMBER, NUMBER),
  SHIFT_LEFT("<<", NUMBER, NUMBER, NUMBER),
  SHIFT_RIGHT(">>", NUMBER, NUMBER, NUMBER),
  SIGNED_SHIFT_RIGHT("s>>", NUMBER, NUMBER, NUMBER),
  TRAILING_ZEROS("trailing-zeros", NUMBER, NUMBER),
  LEADING_ZEROS("leading-zeros", NUMBER, NUMBER),
  COUNT_ONES("count-ones", NUMBER, NUMBER),
  REVERSE_BITS("reverse-bits", NUMBER, NUMBER),
  REVERSE_BYTES("reverse-bytes", NUMBER, NUMBER),
  IF("if", NUMBER, CONDITION, NUMBER, NUMBER),

  EQUAL("=", CONDITION, NUMBER, NUMBER),
  BELOW("<", CONDITION, NUMBER, NUMBER),
  AT_MOST("<=", CONDITION, NUMBER, NUMBER),
  SIGNED_BELOW("s<", CONDITION, NUMBER, NUMBER),
  SIGNED_AT_MOST("s<=", CONDITION, NUMBER, NUMBER),
  AND("and", CONDITION, CONDITION, CONDITION),
  OR("or", CONDITION, CONDITION, CONDITION),
  NOT("not", CONDITION, CONDITION),

  BITS("bits", NUMBER, TYPE),
  SCALAR("scalar", TYPE, NUMBER),

  IS("is", CONDITION, PREDICATE, PREDICATE),
  IS_SIGNED("is-signed", CONDITION, PREDICATE),
  INVERSE("inverse", PREDICATE, PREDICATE),
  SWAPPED("swapped", PREDICATE, PREDICATE),
  HOLDS("holds", CONDITION, PREDICATE, NUMBER, NUMBER),

  OUTCOMES("outcomes", NUMBER, Kind.FLOAT_PREDICATE),
  FLOAT_PREDICATE("float-predicate", Kind.FLOAT_PREDICATE, NUMBER),
  LANES("lanes", NUMBER, REGISTER),
  LANE_BITS("lane-bits", NUMBER, REGISTER),
  HAS_FLAG("has-flag", CONDITION, REGISTER, NUMBER),
  USES("uses", NUMBER, REGISTER),
  KNOWN_ZEROS("known-zeros", NUMBER, REGISTER),
  KNOWN_ONES("known-ones", NUMBER, REGISTER),
  SIGN_BITS("sign-bits", NUMBER, REGISTER);

  private static final IntPredicate[] PREDICATES = IntPredicate.values();

  private final String word;
  private final Kind result;
  private final List<Kind> parameters;

  Builtin(String word, Kind result, Kind... parameters) {
    this.word = word;
    this.result = result;
    this.parameters = List.of(parameters);
  }

  static IntPredicate predicate(long ordinal) {
    return PREDICATES[(int) ordinal];
  }

  @Override
  public String word() {
    return word;
  }

  @Override
  public Kind result() {
    return result;
  }

  @Override
  public List<Kind> parameters() {
    return parameters;
  }

  /** Whether further arguments fold in from the left, as in {@code (- a b c)}. */
  boolean chains() {
    return parameters.equals(List.of(result, result));
  }

  @Override
  public long apply(Context context, long a, long b, long c) {
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> b == 0 ? 0 : Long.divideUnsigned(a, b);
      case REMAINDER -> b == 0 ? 0 : Long.remainderUnsigned(a, b);
      case SIGNED_DIVIDE -> b == 0 ? 0 : a / b;
      case SIGNED_REMAINDER -> b == 0 ? 0 : a % b;
      case BIT_AND, AND -> a & b;
      case BIT_OR, OR -> a | b;
      case BIT_XOR -> a ^ b;
      case BIT_NOT -> ~a;
      case SHIFT_LEFT -> b >>> 6 == 0 ? a << b : 0;
      case SHIFT_RIGHT -> b >>> 6 == 0 ? a >>> b : 0;
      case SIGNED_SHIFT_RIGHT -> a >> (b >>> 6 == 0 ? b : 63);
      case TRAILING_ZEROS -> Long.numberOfTrailingZeros(a);
      case LEADING_ZEROS -> Long.numberOfLeadingZeros(a);
      case COUNT_ONES -> Long.bitCount(a);
      case REVERSE_BITS -> Long.reverse(a);
      case REVERSE_BYTES -> Long.reverseBytes(a);
      case IF -> a != 0 ? b : c;
      case EQUAL, IS -> truth(a == b);
      case BELOW -> truth(Long.compareUnsigned(a, b) < 0);
      case AT_MOST -> truth(Long.compareUnsigned(a, b) <= 0);
      case SIGNED_BELOW -> truth(a < b);
      case SIGNED_AT_MOST -> truth(a <= b);
      case NOT -> a ^ 1;
      case BITS, SCALAR, OUTCOMES -> a;
      case FLOAT_PREDICATE -> a & 15;
      case LANES -> context.register(a).type().lanes();
      case LANE_BITS -> context.register(a).type().element().bits();
      case HAS_FLAG -> truth((flagsOf(context.register(a)) & b) != 0);
      case IS_SIGNED -> truth(predicate(a).isSigned());
      case INVERSE -> predicate(a).inverse().ordinal();
      case SWAPPED -> predicate(a).swapped().ordinal();
      case HOLDS -> truth(holds(predicate(a), b, c));
      case USES -> context.register(a).useCount();
      case KNOWN_ZEROS -> context.knownBits().zeros(context.register(a));
      case KNOWN_ONES -> context.knownBits().ones(context.register(a));
      case SIGN_BITS -> context.knownBits().signBits(context.register(a));
    };
  }

  private static int flagsOf(VirtualRegister register) {
    Instruction definition = Definitions.source(register).definition();
    return definition == null ? 0 : definition.flags();
  }

  private static long truth(boolean condition) {
    return condition ? 1 : 0;
  }

  private static boolean holds(IntPredicate predicate, long a, long b) {
    int order = predicate.isSigned() ? Long.compare(a, b) : Long.compareUnsigned(a, b);
    return switch (predicate) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case UGT, SGT -> order > 0;
      case UGE, SGE -> order >= 0;
      case ULT, SLT -> order < 0;
      case ULE, SLE -> order <= 0;
    };
  }
}
