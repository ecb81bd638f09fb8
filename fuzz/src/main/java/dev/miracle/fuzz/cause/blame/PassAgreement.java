package dev.miracle.fuzz.cause.blame;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.interpreter.Outcome.Output;
import dev.miracle.oracle.interpreter.Outcome.Returned;
import dev.miracle.oracle.interpreter.Outcome.WrittenWord;
import dev.miracle.oracle.linkage.Effects;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.program.input.Input;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** How the code after a pass compares with the source on one input, best first. */
enum PassAgreement {
  RIGHT,
  /** The interpreter cannot run it, or cannot tell what it does. */
  UNKNOWN,
  /** An output bit that was defined is not, or the run has undefined behaviour. */
  LESS_DEFINED,
  /** An output bit that is defined in both differs. */
  WRONG;

  private record Word(long value, long defined) {
    PassAgreement with(Word actual) {
      if (((value ^ actual.value) & defined & actual.defined) != 0) {
        return WRONG;
      }
      return (defined & ~actual.defined) == 0 ? RIGHT : LESS_DEFINED;
    }
  }

  static PassAgreement of(Returned expected, Program dump, Input input) {
    // Only IR takes the bytes of globals as inputs, and has stand-ins.
    if (dump instanceof MirProgram
        && !(expected.effects().equals(Effects.NONE) && input.globals().isEmpty())) {
      return UNKNOWN;
    }
    Outcome outcome = Failure.interpreter(dump).map(each -> each.run(input)).orElse(null);
    if (!(outcome instanceof Returned actual)) {
      return outcome instanceof Outcome.Undefined ? LESS_DEFINED : UNKNOWN;
    }
    // Each result that the dump allows has to be one that the source does.
    return Collections.max(
        actual.allowed().stream().map(result -> best(expected, result, input)).toList());
  }

  private static PassAgreement best(Returned expected, Returned actual, Input input) {
    PassAgreement best = WRONG;
    for (int i = 0; i < expected.allowed().size() && best != RIGHT; i++) {
      best = Collections.min(List.of(best, between(expected.allowed().get(i), actual, input)));
    }
    return best;
  }

  private static PassAgreement between(Returned expected, Returned actual, Input input) {
    List<Word> wanted = words(expected, input);
    List<Word> found = words(actual, input);
    if (!units(expected).equals(units(actual))) {
      return UNKNOWN;
    }
    List<PassAgreement> each =
        new ArrayList<>(
            List.of(expected.effects().showsSameAs(actual.effects()) ? RIGHT : UNKNOWN));
    for (int i = 0; i < wanted.size(); i++) {
      each.add(wanted.get(i).with(found.get(i)));
    }
    return Collections.max(each);
  }

  private static List<Integer> units(Returned returned) {
    return returned.registers().stream().map(output -> output.register().unit()).toList();
  }

  /** All of memory, then the result registers. */
  private static List<Word> words(Returned returned, Input input) {
    List<Word> words = new ArrayList<>();
    ByteBuffer memory = ByteBuffer.wrap(input.memory()).order(ByteOrder.LITTLE_ENDIAN);
    while (memory.hasRemaining()) {
      words.add(new Word(memory.getLong(), -1));
    }
    for (WrittenWord written : returned.memory()) {
      words.set(written.offset() / Long.BYTES, new Word(written.value(), written.defined()));
    }
    for (Output output : returned.registers()) {
      words.add(new Word(output.low(), output.definedLow()));
      words.add(new Word(output.high(), output.definedHigh()));
    }
    return words;
  }
}
