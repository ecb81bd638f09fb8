package dev.miracle.oracle.judge;

import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.judge.Verdict.Miscompile;
import dev.miracle.oracle.judge.Verdict.Symptom;
import dev.miracle.oracle.program.input.GlobalPatch;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.oracle.program.input.StatedResult;
import dev.miracle.oracle.run.CallResult;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds what one call did against what was expected. Each method gives null for agreement. */
final class Comparison {
  private static final String RETURN = "a return";

  private Comparison() {}

  static @Nullable Verdict of(ExpectedRun probe, CallResult execution) {
    Input input = probe.input();
    if (execution instanceof CallResult.Returned returned) {
      Verdict wrong = null;
      if (probe.interpreted() != null) {
        wrong = withInterpreter(input, probe.interpreted(), returned);
      }
      return wrong == null && probe.stated() != null
          ? withStatement(input, probe.stated(), returned)
          : wrong;
    } else if (execution instanceof CallResult.WrongCall wrong) {
      return probe.interpreted() == null
          ? new Verdict.Unsupported(
              "a call of a declared function on an input that the interpreter cannot follow")
          : EffectComparison.of(input, wrong);
    } else if (execution instanceof CallResult.Refused refused) {
      return new Verdict.Unsupported(refused.reason());
    } else if (execution instanceof CallResult.Faulted fault) {
      return new Miscompile(Symptom.FAULT, input, RETURN, fault.cause());
    } else if (execution instanceof CallResult.IllegalInstruction illegal) {
      return new Miscompile(Symptom.FAULT, input, RETURN, illegal.cause());
    } else if (execution instanceof CallResult.BrokeConvention broken) {
      return new Miscompile(Symptom.CALLING_CONVENTION, input, broken.expected(), broken.actual());
    }
    return new Miscompile(Symptom.ENDLESS_LOOP, input, RETURN, "a timeout");
  }

  private static @Nullable Verdict withInterpreter(
      Input input, Outcome.Returned expected, CallResult.Returned actual) {
    if (expected.effects().stops()) {
      return null;
    } else if (expected.alternatives().isEmpty()) {
      return withResult(input, expected, actual);
    }
    List<Miscompile> differences = new ArrayList<>();
    for (Outcome.Returned allowed : expected.alternatives()) {
      Miscompile difference = withResult(input, allowed, actual);
      if (difference == null) {
        return null;
      }
      differences.add(difference);
    }
    Miscompile shown =
        Objects.requireNonNullElse(withResult(input, expected, actual), differences.get(0));
    List<String> there =
        differences.stream()
            .filter(other -> other.actual().equals(shown.actual()))
            .map(Miscompile::expected)
            .toList();
    return there.isEmpty()
        ? shown
        : new Miscompile(shown.symptom(), input, ValueText.anyOf(there), shown.actual());
  }

  private static @Nullable Miscompile withResult(
      Input input, Outcome.Returned expected, CallResult.Returned actual) {
    Miscompile wrong = EffectComparison.of(input, expected.effects(), actual);
    if (wrong != null) {
      return wrong;
    }
    for (int i = 0; i < expected.registers().size(); i++) {
      Outcome.Output output = expected.registers().get(i);
      PhysicalRegister register = output.register();
      if (!output.admits(actual.registerWord(register, 0), actual.registerWord(register, 1))) {
        return new Miscompile(
            Symptom.WRONG_VALUE, input, ValueText.of(output), ValueText.of(read(actual, register)));
      }
    }
    List<Outcome.WrittenWord> written = expected.memory();
    for (int i = 0; i < written.size(); i++) {
      Outcome.WrittenWord word = written.get(i);
      long found = actual.memoryWord(word.offset());
      if (!word.admits(found)) {
        return new Miscompile(
            Symptom.WRONG_MEMORY, input, ValueText.of(word), ValueText.word(word.offset(), found));
      }
    }
    return strayStore(input, written, actual);
  }

  private static @Nullable Miscompile strayStore(
      Input input, List<Outcome.WrittenWord> written, CallResult.Returned actual) {
    int next = 0;
    for (int i = 0; i < actual.changeCount(); i++) {
      int offset = actual.changedOffset(i);
      while (next < written.size() && written.get(next).offset() < offset) {
        next++;
      }
      if (next == written.size() || written.get(next).offset() != offset) {
        String expected =
            offset < ScratchMemory.SIZE
                ? ValueText.bytes(offset, Long.BYTES, input.memory()) + " (unchanged)"
                : "no store past the end of mem";
        return new Miscompile(
            Symptom.WRONG_MEMORY,
            input,
            expected,
            ValueText.word(offset, actual.memoryWord(offset)));
      }
    }
    return null;
  }

  private static @Nullable Verdict withStatement(
      Input input, StatedResult stated, CallResult.Returned actual) {
    for (RegisterValue expected : stated.registers()) {
      RegisterValue found = read(actual, expected.register());
      if (!found.equals(expected)) {
        return new Miscompile(
            Symptom.WRONG_VALUE, input, ValueText.of(expected), ValueText.of(found));
      }
    }
    for (MemoryPatch expected : stated.memory()) {
      long bytes = 0;
      for (int i = 0; i < expected.length(); i++) {
        int at = expected.offset() + i;
        long word = actual.memoryWord(at & -Long.BYTES);
        bytes |= (word >>> Byte.SIZE * (at % Long.BYTES) & 0xff) << Byte.SIZE * i;
      }
      MemoryPatch found = new MemoryPatch(expected.offset(), expected.length(), bytes);
      if (!found.equals(expected)) {
        return new Miscompile(
            Symptom.WRONG_MEMORY, input, ValueText.of(expected), ValueText.of(found));
      }
    }
    for (GlobalPatch expected : stated.globals()) {
      Verdict wrong = EffectComparison.withStatement(input, expected, actual);
      if (wrong != null) {
        return wrong;
      }
    }
    return null;
  }

  private static RegisterValue read(CallResult.Returned actual, PhysicalRegister register) {
    return new RegisterValue(
        register, actual.registerWord(register, 0), actual.registerWord(register, 1));
  }
}
