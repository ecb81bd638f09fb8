package dev.miracle.selector.rules;

import dev.miracle.selector.analysis.KnownBits;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A checked expression, in which names have become places. */
sealed interface Expression {
  Kind kind();

  long evaluate(Match match);

  /** The value of an expression of {@link Kind#TYPE}. */
  default Type type(Match match) {
    return Type.scalar((int) evaluate(match));
  }

  /** This expression, as far folded as the given values of matched things allow. */
  default Expression assuming(Map<Matched, Long> values) {
    return this;
  }

  default void collect(Set<Matched> found) {}

  /** A value known when the rule is loaded. */
  record Literal(Kind kind, long value) implements Expression {
    @Override
    public long evaluate(Match match) {
      return value;
    }
  }

  /** A type known when the rule is loaded. */
  record TypeLiteral(Type type) implements Expression {
    @Override
    public Kind kind() {
      return Kind.TYPE;
    }

    @Override
    public long evaluate(Match match) {
      return type.bits();
    }

    @Override
    public Type type(Match match) {
      return type;
    }
  }

  /** The ways to read a place. */
  enum Reading {
    CONSTANT(Kind.NUMBER),
    SIGNED_CONSTANT(Kind.NUMBER),
    IMMEDIATE(Kind.NUMBER),
    MEMORY_BITS(Kind.NUMBER),
    ALIGNMENT(Kind.NUMBER),
    FLOAT_BITS(Kind.NUMBER),
    PREDICATE(Kind.PREDICATE),
    FLOAT_PREDICATE(Kind.FLOAT_PREDICATE),
    REGISTER(Kind.REGISTER),
    TYPE(Kind.TYPE),
    BLOCK(Kind.BLOCK),
    ADDRESS(Kind.ADDRESS);

    private final Kind kind;

    Reading(Kind kind) {
      this.kind = kind;
    }
  }

  /** Something that the pattern matched. */
  record Matched(Reading reading, Place place) implements Expression {
    @Override
    public Kind kind() {
      return reading.kind;
    }

    @Override
    public long evaluate(Match match) {
      return switch (reading) {
        case CONSTANT -> match.constant(place).unsigned();
        case SIGNED_CONSTANT -> match.constant(place).signed();
        case IMMEDIATE -> ((Immediate) match.operand(place)).value();
        case MEMORY_BITS -> match.instruction(place).access().type().bits();
        case PREDICATE -> ((IntPredicate) match.operand(place)).ordinal();
        case ALIGNMENT -> match.instruction(place).access().alignment();
        case FLOAT_BITS -> ((FloatConstant) match.operand(place)).pattern().unsigned();
        case FLOAT_PREDICATE -> ((FloatPredicate) match.operand(place)).ordinal();
        case REGISTER -> match.register(place).id();
        case TYPE -> match.register(place).bits();
        case BLOCK, ADDRESS -> throw new IllegalStateException(kind() + " has no number");
      };
    }

    @Override
    public Type type(Match match) {
      return match.register(place).type();
    }

    @Override
    public Expression assuming(Map<Matched, Long> values) {
      Long value = values.get(this);
      return value == null ? this : new Literal(kind(), value);
    }

    @Override
    public void collect(Set<Matched> found) {
      found.add(this);
    }
  }

  /** A call, with unused arguments set to zero. */
  record Call(RuleFunction function, Expression first, Expression second, Expression third)
      implements Expression {
    private static final Literal UNUSED = new Literal(Kind.NUMBER, 0);

    /** Literal arguments hold no register, so a call on them never asks for one. */
    private static final RuleFunction.Context NO_FUNCTION =
        new RuleFunction.Context() {
          @Override
          public VirtualRegister register(long id) {
            throw new IllegalStateException("no function is being matched");
          }

          @Override
          public KnownBits knownBits() {
            return new KnownBits();
          }
        };

    /** The call, or its value when every argument is known. */
    static Expression of(RuleFunction function, List<Expression> arguments) {
      List<Expression> all = new ArrayList<>(arguments);
      while (all.size() < 3) {
        all.add(UNUSED);
      }
      long[] values = new long[3];
      for (int i = 0; i < 3; i++) {
        if (all.get(i) instanceof Literal literal) {
          values[i] = literal.value();
        } else if (all.get(i) instanceof TypeLiteral literal) {
          values[i] = literal.type().bits();
        } else {
          return new Call(function, all.get(0), all.get(1), all.get(2));
        }
      }
      return new Literal(
          function.result(), function.apply(NO_FUNCTION, values[0], values[1], values[2]));
    }

    @Override
    public Kind kind() {
      return function.result();
    }

    @Override
    public long evaluate(Match match) {
      long a = valueOf(first, match);
      if (function == Builtin.IF) {
        return valueOf(a != 0 ? second : third, match);
      } else if (function == (a == 0 ? Builtin.AND : Builtin.OR)) {
        return a;
      }
      return function.apply(match, a, valueOf(second, match), valueOf(third, match));
    }

    /** Names the common kinds, which is faster than a call through the interface. */
    private static long valueOf(Expression argument, Match match) {
      if (argument instanceof Literal literal) {
        return literal.value();
      }
      return argument instanceof Call call ? call.evaluate(match) : argument.evaluate(match);
    }

    @Override
    public Expression assuming(Map<Matched, Long> values) {
      return of(
          function,
          List.of(first.assuming(values), second.assuming(values), third.assuming(values)));
    }

    @Override
    public void collect(Set<Matched> found) {
      first.collect(found);
      second.collect(found);
      third.collect(found);
    }
  }
}
