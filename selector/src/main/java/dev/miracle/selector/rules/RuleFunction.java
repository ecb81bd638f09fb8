package dev.miracle.selector.rules;

import dev.miracle.selector.analysis.KnownBits;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;

/** A function or custom predicate that rules can call, with at most three arguments. */
public interface RuleFunction {
  /** What a function of registers may ask about them. */
  interface Context {
    VirtualRegister register(long id);

    KnownBits knownBits();
  }

  /**
   * Receives the arguments in their declared order, each in the form that its {@link Kind} says.
   */
  @FunctionalInterface
  interface Body {
    long apply(Context context, long first, long second, long third);
  }

  String word();

  Kind result();

  List<Kind> parameters();

  long apply(Context context, long first, long second, long third);

  static RuleFunction of(String word, Kind result, List<Kind> parameters, Body body) {
    record Custom(String word, Kind result, List<Kind> parameters, Body body)
        implements RuleFunction {
      @Override
      public long apply(Context context, long first, long second, long third) {
        return body.apply(context, first, second, third);
      }
    }
    return new Custom(word, result, parameters, body);
  }
}
