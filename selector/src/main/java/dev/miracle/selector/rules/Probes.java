package dev.miracle.selector.rules;

import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.rules.Check.Guard;
import dev.miracle.selector.rules.Check.HasType;
import dev.miracle.selector.rules.Check.HasValue;
import dev.miracle.selector.rules.Check.IsConstant;
import dev.miracle.selector.rules.Expression.Literal;
import dev.miracle.selector.rules.Expression.Matched;
import dev.miracle.selector.rules.Expression.Reading;
import dev.miracle.selector.rules.OperandFit.Ranged;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Tries boundary values on predicates, to find a concrete case that shows a fault in a rule. */
final class Probes {
  private static final long[] VALUES = {
    0,
    1,
    2,
    3,
    4,
    7,
    8,
    15,
    16,
    24,
    31,
    32,
    33,
    63,
    64,
    255,
    256,
    4095,
    4096,
    4097,
    0xffff,
    0x10000,
    0xfff000,
    0x1000000,
    0xffffffffL,
    -1,
    -2,
    -8,
    -256,
    -257,
    -4096,
    Long.MIN_VALUE
  };
  private static final Set<Kind> PROBED = Set.of(Kind.NUMBER, Kind.PREDICATE, Kind.FLOAT_PREDICATE);
  private static final int MAX_TRIALS = 40_000;

  private final Collection<Check> facts;
  private final List<Expression> guards = new ArrayList<>();
  private final List<Matched> unknowns;
  private final Map<Matched, Long> values = new HashMap<>();
  private int trials;

  private Probes(Collection<Check> facts, List<Expression> more) {
    this.facts = facts;
    for (Check check : facts) {
      if (check instanceof Guard guard) {
        guards.add(guard.condition());
      }
    }
    Set<Matched> found = new LinkedHashSet<>();
    more.forEach(expression -> expression.collect(found));
    guards.forEach(expression -> expression.collect(found));
    unknowns = found.stream().filter(matched -> PROBED.contains(matched.kind())).toList();
  }

  /** Whether some probe passes every predicate that depends on numbers alone. */
  static boolean canHold(Collection<Check> facts) {
    return new Probes(facts, List.of()).search(0, values -> true);
  }

  /** Refuses an immediate that some constant pushes out of its operand's range. */
  static void checkRange(Ranged immediate, Collection<Check> facts) {
    Probes probes = new Probes(facts, List.of(immediate.value()));
    // The verifier bounds a generic instruction's own immediates, which probes know nothing of.
    if (probes.unknowns.stream().noneMatch(matched -> matched.reading() == Reading.IMMEDIATE)
        && probes.search(
            0,
            values ->
                immediate.value().assuming(values) instanceof Literal literal
                    && !immediate.spec().accepts().test(literal.value()))) {
      throw immediate
          .source()
          .error(
              "type error: '%s' can be %d, but %s of %s must be %s"
                  .formatted(
                      Scope.written(immediate.source()),
                      ((Literal) immediate.value().assuming(probes.values)).value(),
                      immediate.spec().name(),
                      immediate.opcode().name(),
                      immediate.spec().range()));
    }
  }

  private boolean search(int next, Predicate<Map<Matched, Long>> isWitness) {
    if (++trials > MAX_TRIALS || guards.stream().anyMatch(this::isFalse)) {
      return false;
    }
    if (next == unknowns.size()) {
      return isWitness.test(values);
    }
    Matched unknown = unknowns.get(next);
    for (long candidate : candidates(unknown)) {
      values.put(unknown, candidate);
      if (search(next + 1, isWitness)) {
        return true;
      }
    }
    values.remove(unknown);
    return false;
  }

  private boolean isFalse(Expression guard) {
    return guard.assuming(values) instanceof Literal literal && literal.value() == 0;
  }

  private long[] candidates(Matched unknown) {
    long[] raw =
        switch (unknown.kind()) {
          case PREDICATE -> LongStream.range(0, IntPredicate.values().length).toArray();
          case FLOAT_PREDICATE -> LongStream.range(0, FloatPredicate.values().length).toArray();
          default -> VALUES;
        };
    int bits = Long.SIZE;
    for (Check fact : facts) {
      if (fact instanceof HasValue fixed && fixed.matched().equals(unknown)) {
        return new long[] {fixed.value()};
      } else if (fact instanceof IsConstant fixed && fixed.place() == unknown.place()) {
        raw = new long[] {fixed.value()};
      } else if (fact instanceof HasType typed && typed.place() == unknown.place()) {
        bits = typed.type().bits();
      }
    }
    boolean signed = unknown.reading() == Reading.SIGNED_CONSTANT;
    if (!signed && unknown.reading() != Reading.CONSTANT) {
      return raw;
    }
    Reading opposite = signed ? Reading.CONSTANT : Reading.SIGNED_CONSTANT;
    Long sameConstant = values.get(new Matched(opposite, unknown.place()));
    int width = bits;
    return (sameConstant == null ? LongStream.of(raw) : LongStream.of(sameConstant))
        .mapToObj(value -> IntConstant.of(width, value))
        .mapToLong(constant -> signed ? constant.signed() : constant.unsigned())
        .toArray();
  }
}
