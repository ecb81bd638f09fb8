package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.ConstantPoolIndex;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Intrinsic;
import dev.miracle.selector.mir.JumpTableIndex;
import dev.miracle.selector.mir.OpaqueOperand;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterMask;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads one operand. */
final class OperandParser {
  private static final Pattern NON_REGISTER =
      Pattern.compile("(bb|stack|subreg|fixed-stack|const|jump-table|ir-block|ir)\\.");

  /** Operands that mean the same in any function, so that their text is all there is to keep. */
  private static final Pattern SELF_CONTAINED = Pattern.compile("CustomRegMask|liveout");

  private static final Pattern REGISTER_MASK = Pattern.compile("(?i:csr)_\\w++|noregs");

  private static final Pattern UNMODELLED_KEYWORD =
      Pattern.compile("blockaddress|target-index|lanemask|dbg-instr-ref|x86_fp80|ppc_fp128");

  private final Scope scope;

  OperandParser(Scope scope) {
    this.scope = scope;
  }

  static boolean seesRegister(Cursor at) {
    if (at.peek() != '%') {
      return at.peek() == '$' || (at.peek() == '_' && !Cursor.isWordCharacter(at.peek(1)));
    }
    if (Cursor.isDigit(at.peek(1))) {
      return true;
    }
    int start = at.position();
    at.expect("%");
    boolean other = NON_REGISTER.matcher(at.peekWord()).lookingAt();
    at.moveTo(start);
    return !other;
  }

  /** A register after its flags, with any subregister index, class and type. */
  Operand register(Cursor at) {
    if (!seesRegister(at)) {
      throw at.expected("a register");
    }
    int start = at.position();
    if (!at.accept("%")) {
      PhysicalRegister physical = scope.physical(at);
      if (!skipTie(at) && at.peek() == '(') {
        throw at.error("unexpected type on physical register");
      }
      return physical;
    }
    String word = at.word("a register name");
    int dot = word.indexOf('.');
    VirtualRegister register =
        scope.virtual(registerName(dot < 0 ? word : word.substring(0, dot), at, start), at, start);
    if (!at.sees("::") && at.accept(":")) {
      scope.constrain(register, at);
    }
    skipTie(at);
    if (at.accept("(")) {
      int typeStart = at.position();
      Type type = Literals.type(at, scope);
      if ((register.type() != Type.NONE && register.type() != type)
          || !scope.kinds().state(register, Literals.kind(at.since(typeStart)))) {
        throw at.errorAt(
            typeStart,
            "inconsistent type for generic virtual register "
                + register
                + ", previously "
                + scope.kinds().of(register).spell(register.type()));
      }
      register.setType(type);
      at.expect(")");
    }
    return dot < 0
        ? register
        : new SubRegister(register, scope.subRegisterIndex(word.substring(dot + 1), at, start));
  }

  private static String registerName(String written, Cursor at, int start) {
    if (written.isEmpty()) {
      throw at.errorAt(start, "expected a register name");
    }
    if (!Cursor.isDigit(written.charAt(0))) {
      return written;
    }
    try {
      return Integer.toString(Integer.parseInt(written));
    } catch (NumberFormatException e) {
      throw at.errorAt(start, "'%" + written + "' is neither a name nor a 31-bit number");
    }
  }

  /** Ties follow from the opcode. */
  private static boolean skipTie(Cursor at) {
    boolean tied = at.accept("(tied-def");
    if (tied) {
      at.integer();
      at.expect(")");
    }
    return tied;
  }

  Operand nonRegister(Cursor at) {
    int start = at.position();
    String targetFlags = "";
    if (at.accept("target-flags(")) {
      int first = at.position();
      do {
        at.word("a target flag");
      } while (at.accept(","));
      targetFlags = at.since(first);
      at.expect(")");
    }
    if (at.peek() == '@' || at.peek() == '&') {
      return symbol(at, targetFlags);
    }
    Operand operand = at.peek() == '%' ? reference(at) : literal(at);
    if (operand instanceof JumpTableIndex table) {
      return new JumpTableIndex(table.id(), targetFlags);
    }
    if (operand instanceof ConstantPoolIndex constant) {
      return new ConstantPoolIndex(constant.id(), Literals.offset(at), targetFlags);
    }
    if (!targetFlags.isEmpty()) {
      scope.omit("the operand " + at.since(start));
    }
    return operand;
  }

  private static Symbol symbol(Cursor at, String targetFlags) {
    boolean external = at.peek() == '&';
    at.expect(external ? "&" : "@");
    return new Symbol(at.name(), external, Literals.offset(at), targetFlags);
  }

  private Operand reference(Cursor at) {
    int start = at.position();
    if (at.sees("%bb.")) {
      return scope.block(at);
    }
    Operand object = scope.object(at);
    if (object != null) {
      return object;
    }
    if (at.accept("%subreg.")) {
      return scope.subRegisterIndex(at.word("a subregister index"), at, start);
    }
    if (at.sees("%ir.") || at.sees("%ir-block.")) {
      scope.omit("references to values and blocks of the IR");
      return opaque(at);
    }
    throw at.expected("a machine operand");
  }

  private Operand literal(Cursor at) {
    String word = at.peekWord();
    if (Cursor.isDigit(at.peek()) || at.peek() == '-') {
      int start = at.position();
      BigInteger value = at.integer();
      if (value.bitLength() > (value.signum() < 0 ? 63 : 64)) {
        throw at.errorAt(start, "integer literal is too large to be an immediate operand");
      }
      return Immediate.of(value.longValue());
    }
    if (at.acceptWord("intpred")) {
      return predicate(at, IntPredicate.values(), IntPredicate::spelling);
    }
    if (at.acceptWord("floatpred")) {
      return predicate(at, FloatPredicate.values(), FloatPredicate::spelling);
    }
    if (at.acceptWord("shufflemask")) {
      return shuffleMask(at);
    }
    if (at.acceptWord("intrinsic")) {
      at.expect("(");
      at.expect("@");
      Intrinsic intrinsic = new Intrinsic(at.name());
      at.expect(")");
      return intrinsic;
    }
    if (REGISTER_MASK.matcher(word).matches()) {
      return new RegisterMask(at.word("a register mask"));
    }
    if (Floats.isTypeName(word)) {
      return Floats.value(at, at.word("a type"));
    }
    if (Literals.seesIntConstant(at)) {
      return Literals.intConstant(at);
    }
    if (at.peek() == '!' || at.sees("<mcsymbol") || UNMODELLED_KEYWORD.matcher(word).matches()) {
      scope.omit((at.peek() == '!' ? "metadata" : word.isEmpty() ? "label" : word) + " operands");
    } else if (!SELF_CONTAINED.matcher(word).matches()) {
      throw at.expected("a machine operand");
    }
    return opaque(at);
  }

  static OpaqueOperand opaque(Cursor at) {
    int start = at.position();
    at.skipOperand();
    return new OpaqueOperand(at.since(start));
  }

  private static <T extends Operand> T predicate(
      Cursor at, T[] predicates, Function<T, String> spelling) {
    at.expect("(");
    for (T predicate : predicates) {
      if (at.acceptWord(spelling.apply(predicate))) {
        at.expect(")");
        return predicate;
      }
    }
    throw at.expected("a predicate");
  }

  private static ShuffleMask shuffleMask(Cursor at) {
    at.expect("(");
    List<Integer> lanes = new ArrayList<>();
    do {
      boolean undefined = at.acceptWord("undef") || at.acceptWord("poison");
      long lane =
          undefined
              ? ShuffleMask.UNDEFINED
              : at.number("a lane", Integer.MIN_VALUE, Integer.MAX_VALUE);
      lanes.add((int) Math.max(lane, ShuffleMask.UNDEFINED));
    } while (at.accept(","));
    at.expect(")");
    return new ShuffleMask(lanes);
  }
}
