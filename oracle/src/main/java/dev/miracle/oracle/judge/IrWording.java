package dev.miracle.oracle.judge;

import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.program.input.FinalState;
import dev.miracle.oracle.program.input.IrInputs;
import dev.miracle.oracle.program.input.IrResults;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.oracle.program.input.StatedResult;
import dev.miracle.oracle.run.CallResult;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Puts verdicts on IR in terms of its arguments and its result, in place of registers. */
final class IrWording {
  private static final Pattern OF_REGISTER = Pattern.compile("[a-z][\\d.]+(\\[[\\d+]+])?=.*");

  private IrWording() {}

  static Verdict.Miscompile of(
      IrInputs inputs, Verdict.Miscompile wrong, ExpectedRun probe, CallResult execution) {
    String input = inputs.print(wrong.input());
    boolean mayBeResult =
        wrong.symptom() == Verdict.Symptom.WRONG_MEMORY
            || OF_REGISTER.matcher(wrong.expected()).matches();
    if (mayBeResult && execution instanceof CallResult.Returned returned) {
      IrResults results = inputs.results();
      FinalState actual = state(returned, results);
      List<FinalState> allowed =
          probe.interpreted() == null
              ? List.of()
              : probe.interpreted().allowed().stream().map(ValueText::state).toList();
      List<FinalState> missed =
          allowed.stream().filter(each -> results.differ(each, actual)).toList();
      if (missed.isEmpty()
          && probe.stated() != null
          && results.differ(FinalState.of(probe.stated()), actual)) {
        missed = List.of(FinalState.of(probe.stated()));
      } else if (missed.size() < allowed.size()
          && wrong.symptom() == Verdict.Symptom.WRONG_MEMORY) {
        missed = List.of();
      }
      if (!missed.isEmpty()) {
        String expected = ValueText.anyOf(missed.stream().map(results::describe).toList());
        return new Verdict.Miscompile(
            Verdict.Symptom.WRONG_VALUE, wrong.input(), expected, results.describe(actual), input);
      }
    }
    return new Verdict.Miscompile(
        wrong.symptom(), wrong.input(), wrong.expected(), wrong.actual(), input);
  }

  private static FinalState state(CallResult.Returned returned, IrResults results) {
    FinalState state = new FinalState();
    for (PhysicalRegister register : returned.outputs()) {
      state.put(
          new RegisterValue(
              register, returned.registerWord(register, 0), returned.registerWord(register, 1)));
    }
    for (int offset = ScratchMemory.SIZE - Long.BYTES;
        results.holds(offset);
        offset -= Long.BYTES) {
      state.put(new MemoryPatch(offset, Long.BYTES, returned.memoryWord(offset)), -1);
    }
    return state;
  }

  /** What the interpreter gives in place of a stated result, if that is where they differ. */
  static Optional<String> otherResult(
      IrResults results, StatedResult stated, Outcome.Returned returned) {
    FinalState state = ValueText.state(returned);
    return results.differ(FinalState.of(stated), state)
        ? Optional.of(results.describe(state))
        : Optional.empty();
  }
}
