package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * The further results that {@code contract}, {@code arcp} and {@code afn} allow.
 *
 * <p>A rewrite joins an operation with the one that made its operand, and a compiler finds that one
 * through negations, extensions, lanes, memory and whatever else it can simplify away. So an
 * operand counts as an earlier result wherever it depends on it and has its magnitude.
 */
final class Rewrites {
  static final int FLAGS =
      Flag.CONTRACT.mask() | Flag.ARCP.mask() | Flag.AFN.mask() | Flag.REASSOC.mask();

  private static final ExactReal ONE = ExactReal.of(BigInteger.ONE);

  /** With more sources of one magnitude than this, as in a loop, a result is left undefined. */
  private static final int MOST_SOURCES = 64;

  private enum Kind {
    PRODUCT,
    /** A sum with 1 or -1, which a product may fuse with. */
    INCREMENT,
    QUOTIENT,
    NARROWED
  }

  private record Key(Kind kind, ExactReal magnitude) {}

  /** The operands from which the operation with {@code mark} made a number of this sign. */
  private record Source(long mark, boolean negative, ExactReal left, ExactReal right) {}

  /** An operand, and the marks of the operations that it depends on. */
  private record Term(ExactReal value, long marks) {}

  final Choices choices = new Choices();
  final Dependencies dependencies;
  private final Map<Key, Set<Source>> sources = new HashMap<>();

  private final Associations associations = new Associations();
  private boolean hasChosenRarely;

  Rewrites(int slotCount) {
    dependencies = new Dependencies(slotCount);
  }

  void startRun() {
    choices.startRun();
    dependencies.reset();
    sources.clear();
    associations.reset();
    hasChosenRarely = false;
  }

  /** False or true. A choice that is {@code rare} is true once in a run, so that retries end. */
  PartlyKnownBits either(boolean rare) {
    if (rare && hasChosenRarely) {
      return PartlyKnownBits.FALSE;
    }
    PartlyKnownBits choice = choices.among(List.of(PartlyKnownBits.FALSE, PartlyKnownBits.TRUE));
    hasChosenRarely |= rare && !choice.isZero();
    return choice;
  }

  /** One of the right results, where {@code asWritten} takes the operands and a width to one. */
  PartlyKnownBits result(
      LaneOperands o,
      List<ExactReal> operands,
      BiFunction<List<ExactReal>, Integer, PartlyKnownBits> asWritten) {
    FloatFormat format = FloatFormat.ofWidth(o.width());
    if (format == null) {
      return asWritten.apply(operands, o.width());
    }
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      terms.add(new Term(operands.get(i), dependencies.ofOperand(o.operation(), i)));
    }
    Results results = new Results(o.operation(), format, asWritten);
    results.collect(terms);
    if (format == FloatFormat.HALF && maySkipRounding(o)) {
      results.collectAsSingles(terms, 0);
    }
    PartlyKnownBits unknown = PartlyKnownBits.unknown(format.width);
    PartlyKnownBits result =
        results.undefined ? unknown : choices.among(List.copyOf(results.found));
    long[] marks = terms.stream().mapToLong(Term::marks).toArray();
    return !Associations.involves(o.operation().opcode)
            || associations.admits(o.operation(), operands, marks, format, format.decode(result))
        ? result
        : unknown;
  }

  /** Whether an operand may be a half that was never rounded to one. */
  boolean mayHaveWiderOperand(LaneOperands o) {
    return maySkipRounding(o)
        && IntStream.range(0, o.uses().size())
            .anyMatch(i -> dependencies.ofOperand(o.operation(), i) != 0);
  }

  /** LLVM computes halves as singles, and under these flags drops the casts between two steps. */
  private static boolean maySkipRounding(LaneOperands o) {
    return o.a().width() == FloatFormat.HALF.width
        && o.has(Flag.CONTRACT)
        && o.has(Flag.NNAN)
        && o.has(Flag.NINF);
  }

  /** Those of one lane of one operation. */
  private final class Results {
    final Set<PartlyKnownBits> found = new LinkedHashSet<>();
    boolean undefined;
    private final Operation operation;
    private final FloatFormat format;
    private final BiFunction<List<ExactReal>, Integer, PartlyKnownBits> asWritten;

    Results(
        Operation operation,
        FloatFormat format,
        BiFunction<List<ExactReal>, Integer, PartlyKnownBits> asWritten) {
      this.asWritten = asWritten;
      this.operation = operation;
      this.format = format;
    }

    /** With each operand from {@code next} on as it is, or as it was before it was rounded. */
    void collectAsSingles(List<Term> x, int next) {
      if (next < x.size()) {
        collectAsSingles(x, next + 1);
        for (Source wide : sourcesOf(Kind.NARROWED, x.get(next))) {
          List<Term> widened = new ArrayList<>(x);
          widened.set(next, new Term(wide.left, x.get(next).marks));
          collectAsSingles(widened, next + 1);
        }
      } else if (!undefined) {
        Results singles = new Results(operation, FloatFormat.SINGLE, asWritten);
        singles.collect(x);
        undefined = singles.undefined || found.size() > MOST_SOURCES;
        singles.found.forEach(this::allowSingle);
      }
    }

    private void allowSingle(PartlyKnownBits bits) {
      ExactReal single = FloatFormat.SINGLE.decode(bits);
      if (single == null) {
        undefined = true;
        return;
      }
      allow(single);
      if (!isExact(single)) {
        note(Kind.NARROWED, single, single, ONE);
      }
    }

    void collect(List<Term> x) {
      found.add(asWritten.apply(x.stream().map(Term::value).toList(), format.width));
      switch ((GenericOpcode) operation.opcode) {
        case G_FADD, G_STRICT_FADD, G_VECREDUCE_SEQ_FADD -> sum(x.get(0), x.get(1));
        case G_FSUB, G_STRICT_FSUB -> sum(x.get(0), negated(x.get(1), true));
        case G_FMUL, G_STRICT_FMUL, G_VECREDUCE_SEQ_FMUL -> multiplication(x.get(0), x.get(1));
        case G_FDIV, G_STRICT_FDIV -> division(x.get(0), x.get(1));
        case G_FMA, G_STRICT_FMA -> fused(x.get(0), x.get(1), x.get(2));
        case G_FMAD -> unfused(x.get(0), x.get(1), x.get(2));
        case G_FPEXT -> conversion(x.get(0));
        case G_FPTRUNC -> narrowing(x.get(0));
        default -> {}
      }
    }

    private void sum(Term a, Term b) {
      if (!operation.has(Flag.CONTRACT)) {
        return;
      }
      sourcesOf(Kind.PRODUCT, a).forEach(p -> allow(p.left.times(p.right).plus(b.value)));
      sourcesOf(Kind.PRODUCT, b).forEach(p -> allow(p.left.times(p.right).plus(a.value)));
      if (isUnit(a) || isUnit(b)) {
        note(Kind.INCREMENT, a.value.plus(b.value), a.value, b.value);
      }
    }

    private void product(Term a, Term b) {
      ExactReal exact = a.value.times(b.value);
      allow(exact);
      if (!operation.has(Flag.CONTRACT)) {
        return;
      }
      if (!isExact(exact)) {
        note(Kind.PRODUCT, exact, a.value, b.value);
      }
      sourcesOf(Kind.INCREMENT, a).forEach(sum -> distribute(sum, b.value));
      sourcesOf(Kind.INCREMENT, b).forEach(sum -> distribute(sum, a.value));
    }

    private void distribute(Source sum, ExactReal factor) {
      allow(sum.left.times(factor).plus(sum.right.times(factor)));
    }

    /** With a factor of one it is a sum, and with nothing to add a product. */
    private void fused(Term a, Term b, Term addend) {
      if (isUnit(a)) {
        sum(negated(b, a.value.negative()), addend);
      }
      if (isUnit(b)) {
        sum(negated(a, b.value.negative()), addend);
      }
      if (addend.value.isZero() && operation.has(Flag.CONTRACT)) {
        note(Kind.PRODUCT, a.value.times(b.value), a.value, b.value);
      }
    }

    private void unfused(Term a, Term b, Term addend) {
      if (operation.has(Flag.CONTRACT)) {
        ExactReal exact = a.value.times(b.value);
        allow(exact.plus(addend.value));
        sum(new Term(rounded(exact, format), 0), addend);
        fused(a, b, addend);
      }
    }

    private void multiplication(Term a, Term b) {
      product(a, b);
      if (operation.has(Flag.ARCP)) {
        inverses(a).forEach(inverse -> quotient(b, inverse));
        inverses(b).forEach(inverse -> quotient(a, inverse));
      }
    }

    private void division(Term a, Term b) {
      ExactReal reciprocal = ONE.dividedBy(b.value);
      if (operation.has(Flag.ARCP)) {
        quotient(a, b.value);
        for (ExactReal inverse : inverses(b)) {
          product(a, new Term(inverse, 0));
        }
      } else if (isExact(reciprocal)) {
        product(a, new Term(reciprocal, 0));
      }
    }

    private void quotient(Term a, ExactReal divisor) {
      ExactReal reciprocal = ONE.dividedBy(divisor);
      Term factor = new Term(intermediate(reciprocal), 0);
      allow(a.value.dividedBy(divisor));
      product(a, factor);
      note(Kind.QUOTIENT, a.value.dividedBy(divisor), a.value, divisor);
      note(Kind.QUOTIENT, a.value.times(factor.value), a.value, divisor);
      if (format == FloatFormat.HALF) {
        // Halves may be promoted first, and the reciprocal is then a single.
        allowThroughSingle(a.value.times(rounded(reciprocal, FloatFormat.SINGLE)));
      }
    }

    /** Where the term is b / c, the values of c / b. */
    private List<ExactReal> inverses(Term term) {
      List<ExactReal> inverses = new ArrayList<>();
      for (Source quotient : sourcesOf(Kind.QUOTIENT, term)) {
        inverses.add(intermediate(quotient.right.dividedBy(quotient.left)));
        inverses.add(
            intermediate(quotient.right.times(intermediate(ONE.dividedBy(quotient.left)))));
      }
      return inverses;
    }

    private void conversion(Term a) {
      if (operation.has(Flag.CONTRACT)) {
        sourcesOf(Kind.NARROWED, a).forEach(wide -> allow(wide.left));
      }
    }

    private void narrowing(Term a) {
      conversion(a);
      if (operation.has(Flag.CONTRACT)) {
        note(Kind.NARROWED, a.value, a.value, ONE);
        for (Source wide : sourcesOf(Kind.NARROWED, a)) {
          note(Kind.NARROWED, wide.left, wide.left, ONE);
        }
      }
      if (operation.has(Flag.AFN) && format == FloatFormat.HALF) {
        allowThroughSingle(a.value);
      }
    }

    private void allow(ExactReal exact) {
      found.add(format.encode(exact));
    }

    private void allowThroughSingle(ExactReal exact) {
      allow(rounded(exact, FloatFormat.SINGLE));
    }

    /** The result of an operation that the rewrite adds, under the same flags. */
    private ExactReal intermediate(ExactReal exact) {
      undefined |= FloatArithmetic.breaksPromise(operation, format.encode(exact));
      undefined |= operation.flushesDenormals && Denormals.isBlurred(format.encode(exact));
      return rounded(exact, format);
    }

    private boolean isExact(ExactReal exact) {
      return exact.isNaN() || rounded(exact, format).order(exact) == 0;
    }

    private void note(Kind kind, ExactReal exact, ExactReal left, ExactReal right) {
      if (!exact.isNaN()) {
        sources
            .computeIfAbsent(key(kind, rounded(exact, format)), unused -> new LinkedHashSet<>())
            .add(new Source(operation.mark, exact.negative(), left, right));
      }
    }

    /** Each with its operands negated as far as it takes to give the term's sign. */
    private List<Source> sourcesOf(Kind kind, Term term) {
      Set<Source> alike = sources.getOrDefault(key(kind, term.value), Set.of());
      if (term.marks != 0 && alike.size() > MOST_SOURCES) {
        undefined = true;
        return List.of();
      }
      List<Source> matching = new ArrayList<>();
      for (Source source : term.marks == 0 ? Set.<Source>of() : alike) {
        if ((source.mark & term.marks) != 0) {
          matching.add(source.negative == term.value.negative() ? source : negated(source, kind));
        }
      }
      return matching;
    }
  }

  private static Source negated(Source source, Kind kind) {
    ExactReal right = kind == Kind.INCREMENT ? source.right.negate() : source.right;
    return new Source(source.mark, !source.negative, source.left.negate(), right);
  }

  private static Term negated(Term term, boolean negates) {
    return negates ? new Term(term.value.negate(), term.marks) : term;
  }

  private static Key key(Kind kind, ExactReal number) {
    return new Key(kind, number.absolute());
  }

  private static boolean isUnit(Term term) {
    return term.value.absolute().equals(ONE);
  }

  private static ExactReal rounded(ExactReal exact, FloatFormat format) {
    return exact.isNaN() ? exact : Objects.requireNonNull(format.decode(format.encode(exact)));
  }
}
