package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.rules.Expression.Matched;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One question that the match table asks. Its text says what is expected. */
sealed interface Check {
  boolean holds(Match match);

  /** Whether no instruction passes both checks. */
  default boolean excludes(Check other) {
    return false;
  }

  /** The instruction at a place has an opcode. */
  record HasOpcode(Place place, Opcode opcode) implements Check {
    @Override
    public boolean holds(Match match) {
      return match.opcode(place) == opcode;
    }

    @Override
    public boolean excludes(Check other) {
      return other instanceof HasOpcode that && place == that.place && opcode != that.opcode;
    }

    @Override
    public String toString() {
      return place + " is " + opcode.name();
    }
  }

  /** A register has a type. With {@code byWidth}, a pointer passes for a scalar as wide. */
  record HasType(Place place, Type type, boolean byWidth) implements Check {
    @Override
    public boolean holds(Match match) {
      VirtualRegister register = match.register(place);
      return register.type() == type
          || (byWidth
              && type.isScalar()
              && register.bits() == type.bits()
              && !register.type().isVector());
    }

    @Override
    public boolean excludes(Check other) {
      return other instanceof HasType that
          ? place == that.place && type != that.type
          : other instanceof HasWidth && other.excludes(this);
    }

    @Override
    public String toString() {
      return place + " has type " + type;
    }
  }

  /** A register has a width, whatever its type. */
  record HasWidth(Place place, int bits) implements Check {
    @Override
    public boolean holds(Match match) {
      return match.register(place).bits() == bits;
    }

    @Override
    public boolean excludes(Check other) {
      return other instanceof HasWidth that
          ? place == that.place && bits != that.bits
          : other instanceof HasType typed && place == typed.place && bits != typed.type.bits();
    }

    @Override
    public String toString() {
      return place + " has " + bits + " bits";
    }
  }

  /** An instruction whose operand count varies has this many. */
  record HasOperands(Place place, int count) implements Check {
    @Override
    public boolean holds(Match match) {
      return match.instruction(place).explicitCount() == count;
    }

    @Override
    public boolean excludes(Check other) {
      return other instanceof HasOperands that && place == that.place && count != that.count;
    }

    @Override
    public String toString() {
      return place + " has " + count + " operands";
    }
  }

  /** All of an instruction's uses hold one value. */
  record IsUniform(Place place) implements Check {
    @Override
    public boolean holds(Match match) {
      Instruction whole = match.instruction(place);
      VirtualRegister first = Definitions.source(whole.register(1));
      for (int i = 2; i < whole.explicitCount(); i++) {
        VirtualRegister other = Definitions.source(whole.register(i));
        if (other != first && !areEqualConstants(first.definition(), other.definition())) {
          return false;
        }
      }
      return true;
    }

    private static boolean areEqualConstants(@Nullable Instruction a, @Nullable Instruction b) {
      return a != null
          && b != null
          && (a.opcode() == GenericOpcode.G_CONSTANT || a.opcode() == GenericOpcode.G_FCONSTANT)
          && a.opcode() == b.opcode()
          && a.operand(1).equals(b.operand(1));
    }

    @Override
    public String toString() {
      return place + " repeats one value";
    }
  }

  /** A register is in a bank. */
  record InBank(Place place, RegisterBank bank) implements Check {
    @Override
    public boolean holds(Match match) {
      return match.register(place).bank() == bank;
    }

    @Override
    public boolean excludes(Check other) {
      return other instanceof InBank that && place == that.place && bank != that.bank;
    }

    @Override
    public String toString() {
      return place + " is in bank " + bank;
    }
  }

  /** A constant is narrow enough for the language's arithmetic. */
  record IsNarrow(Place place) implements Check {
    @Override
    public boolean holds(Match match) {
      return match.constant(place).bits() <= Long.SIZE;
    }

    @Override
    public String toString() {
      return place + " has at most 64 bits";
    }
  }

  /** A constant of any width has a value, read as signed or as unsigned. */
  record IsConstant(Place place, long value) implements Check {
    @Override
    public boolean holds(Match match) {
      IntConstant constant = match.constant(place);
      return constant.fitsLong()
          && (constant.signed() == value || (constant.bits() < 64 && constant.unsigned() == value));
    }

    @Override
    public boolean excludes(Check other) {
      return other instanceof IsConstant that && place == that.place && value != that.value;
    }

    @Override
    public String toString() {
      return place + " equals " + value;
    }
  }

  /** An immediate, a predicate or an access's size has a value. */
  record HasValue(Matched matched, long value) implements Check {
    @Override
    public boolean holds(Match match) {
      return matched.evaluate(match) == value;
    }

    @Override
    public boolean excludes(Check other) {
      return other instanceof HasValue that && matched.equals(that.matched) && value != that.value;
    }

    @Override
    public String toString() {
      return describe(matched)
          + " is "
          + (matched.kind() == Kind.PREDICATE ? Builtin.predicate(value).spelling() : value);
    }
  }

  /** Two uses of one name match the same thing. */
  record Same(Matched first, Matched second) implements Check {
    @Override
    public boolean holds(Match match) {
      return switch (first.kind()) {
        case REGISTER ->
            Definitions.source(match.register(first.place()))
                == Definitions.source(match.register(second.place()));
        case TYPE -> first.type(match) == second.type(match);
        case BLOCK, ADDRESS -> match.operand(first.place()).equals(match.operand(second.place()));
        case NUMBER, CONDITION, PREDICATE, FLOAT_PREDICATE ->
            first.evaluate(match) == second.evaluate(match);
      };
    }

    @Override
    public String toString() {
      return describe(first) + " is " + describe(second);
    }
  }

  /** A nested load may move down to the root. */
  record CanFold(Place place) implements Check {
    /** Keeps matching linear in long blocks. */
    private static final int MAX_DISTANCE = 32;

    private static final int MAY_WRITE = Trait.maskOf(Trait.STORES, Trait.SIDE_EFFECTS, Trait.CALL);

    @Override
    public boolean holds(Match match) {
      Instruction load = match.instruction(place);
      if (!load.access().isSimple()
          || load.register(0).useCount() > 1
          || match.register(place).useCount() > 1) {
        return false;
      }
      Instruction at = load.next();
      for (int distance = 0; at != null && distance < MAX_DISTANCE; distance++, at = at.next()) {
        if (at == match.root()) {
          return true;
        }
        if ((at.opcode().traits() & MAY_WRITE) != 0
            || (!at.accesses().isEmpty() && at.access().isAtomic())) {
          return false;
        }
      }
      return false;
    }

    @Override
    public String toString() {
      return place + " is a plain load with one use, and no store stands between it and the root";
    }
  }

  /** A predicate of the rule's own. These run after every other check. */
  record Guard(Expression condition, Node source) implements Check {
    @Override
    public boolean holds(Match match) {
      return condition.evaluate(match) != 0;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Guard that && condition.equals(that.condition);
    }

    @Override
    public int hashCode() {
      return condition.hashCode();
    }

    @Override
    public String toString() {
      return Scope.written(source) + " holds";
    }
  }

  private static String describe(Matched matched) {
    String reading = matched.reading().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    return "the " + reading + " of " + matched.place();
  }
}
