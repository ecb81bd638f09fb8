package dev.miracle.oracle.run;

import dev.miracle.oracle.linkage.ExternalCall;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Reads {@code struct wrong_call} of stand_ins.h. */
final class WrongCallReport {
  private static final int STAND_IN = 0;
  private static final int CALLS_BEFORE = 1;
  private static final int EXPECTED = 2;
  private static final int FIRST_WRONG = 3;
  private static final int WRONG_BITS = 4;
  private static final int SEEN = 5;

  static final int WORDS = SEEN + 32;

  private WrongCallReport() {}

  static CallResult wrongCall(
      long[] words, LoadedJob loaded, int input, Predicate<String> isRoutine) throws IOException {
    LoadedSymbols symbols = loaded.symbols();
    GuestJob.Script script = loaded.job().script();
    if (symbols == null || script == null) {
      throw new IOException("the guest reports a call of a job without a script");
    }
    List<String> standIns = List.copyOf(script.module().standIns().keySet());
    if (words[STAND_IN] >= standIns.size()) {
      return new CallResult.Faulted("a call of an address that is no function's");
    }
    String callee = words[STAND_IN] < 0 ? null : standIns.get((int) words[STAND_IN]);
    if (callee != null && isRoutine.test(callee)) {
      return new CallResult.Refused(
          "a stand-in for @" + callee + ", which compilers also call of their own accord");
    }
    List<ExternalCall> calls = ScriptWriter.inGuestOrder(script.effects().get(input));
    return new CallResult.WrongCall(
        symbols,
        callee,
        (int) words[CALLS_BEFORE],
        words[EXPECTED] < 0 || words[EXPECTED] >= calls.size()
            ? null
            : calls.get((int) words[EXPECTED]),
        (int) words[FIRST_WRONG],
        words[WRONG_BITS],
        Arrays.stream(words, SEEN, WORDS).boxed().toList());
  }

  static CallResult misalignedCall(long[] words) {
    return new CallResult.BrokeConvention(
        "an aligned stack at each call", "sp=0x" + Long.toHexString(words[WRONG_BITS]));
  }
}
