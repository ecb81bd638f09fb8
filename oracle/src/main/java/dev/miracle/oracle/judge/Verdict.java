package dev.miracle.oracle.judge;

import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.InputLine;
import dev.miracle.oracle.program.input.StatedInput;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What the oracle says of one function. */
public sealed interface Verdict {
  /** The verdicts by name, for counting. */
  enum Kind {
    PASS,
    MISCOMPILE,
    CRASH,
    HANG,
    BAD_EXPECTATION,
    UNSUPPORTED,
    INCONCLUSIVE,
    INVALID;

    /** The name in reports, such as {@code bad-expectation}. */
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean isFailure() {
      return this == MISCOMPILE || this == CRASH || this == HANG || this == BAD_EXPECTATION;
    }

    public boolean isNonResult() {
      return this != PASS && !isFailure();
    }
  }

  /** The ways in which compiled code can be wrong. */
  enum Symptom {
    WRONG_VALUE,
    WRONG_MEMORY,
    WRONG_CALL,
    FAULT,
    ENDLESS_LOOP,
    CALLING_CONVENTION;

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  Kind kind();

  /** One line that explains the verdict. */
  String detail();

  /**
   * The code was right on every input that could judge it.
   *
   * @param tried the inputs that were interpreted
   * @param executed those that were also run
   * @param fullyDefined those whose outputs were defined in every bit
   * @param scales each {@code vscale} at which it ran, if it uses SVE
   */
  record Pass(int tried, int executed, int fullyDefined, List<Integer> scales) implements Verdict {
    public Pass(int tried, int executed, int fullyDefined) {
      this(tried, executed, fullyDefined, List.of());
    }

    @Override
    public Kind kind() {
      return Kind.PASS;
    }

    @Override
    public String detail() {
      String lengths = scales.stream().map(String::valueOf).collect(Collectors.joining(", "));
      return executed
          + (executed == 1 ? " input" : " inputs")
          + (scales.isEmpty() ? "" : " at vscale " + lengths);
    }
  }

  /**
   * The code is wrong on {@code input}. Values are written as in an input line.
   *
   * @param vectorBits the length of SVE's vectors to which the input belongs; 0 for that of the
   *     case
   */
  record Miscompile(
      Symptom symptom,
      Input input,
      String expected,
      String actual,
      String inputText,
      int vectorBits)
      implements Verdict {
    /** In {@code actual}, this follows an instruction that the processor of the flags lacks. */
    public static final String NOT_ALLOWED = ", which the flags do not allow";

    public Miscompile(
        Symptom symptom, Input input, String expected, String actual, String inputText) {
      this(symptom, input, expected, actual, inputText, 0);
    }

    /** With the input written as for MIR. */
    public Miscompile(Symptom symptom, Input input, String expected, String actual) {
      this(symptom, input, expected, actual, InputLine.print(input));
    }

    /** The case that was {@code judged}, with the length of vectors at which it is wrong. */
    public Case atItsLength(Case judged) {
      return vectorBits == 0 ? judged : judged.withVectorBits(vectorBits);
    }

    @Override
    public Kind kind() {
      return Kind.MISCOMPILE;
    }

    @Override
    public String detail() {

      return "%s on %s: expected %s, got %s"
          .formatted(
              symptom.label(), inputText.isEmpty() ? "any input" : inputText, expected, actual);
    }
  }

  /** The compiler died; see {@link dev.miracle.oracle.backend.Compilation.Crash}. */
  record Crash(String pass, String signature, String log) implements Verdict {
    @Override
    public Kind kind() {
      return Kind.CRASH;
    }

    @Override
    public String detail() {
      return "in " + pass + ": " + signature;
    }
  }

  /** The compiler went past a limit of time or memory. */
  record Hang(String pass, String limit) implements Verdict {
    @Override
    public Kind kind() {
      return Kind.HANG;
    }

    @Override
    public String detail() {
      return "in " + pass + ": " + limit;
    }
  }

  /** The result that {@code input} states cannot be right. */
  record BadExpectation(StatedInput input, String inputText, String reason) implements Verdict {
    @Override
    public Kind kind() {
      return Kind.BAD_EXPECTATION;
    }

    @Override
    public String detail() {
      String where = input.line() > 0 ? "line " + input.line() + ": " : "";
      return where + inputText + ": " + reason;
    }
  }

  /** The backend, the interpreter or the guest does not handle something in the function. */
  record Unsupported(String detail) implements Verdict {
    @Override
    public Kind kind() {
      return Kind.UNSUPPORTED;
    }
  }

  /** None of the {@code tried} inputs gave a defined output. */
  record Inconclusive(int tried, String detail) implements Verdict {
    @Override
    public Kind kind() {
      return Kind.INCONCLUSIVE;
    }
  }

  /** Miracle's own interpreter failed on the function, which says nothing of the backend. */
  record OwnFault(String detail, String trace) implements Verdict {
    public static OwnFault of(Throwable thrown) {
      StringWriter trace = new StringWriter();
      thrown.printStackTrace(new PrintWriter(trace));
      return new OwnFault("internal error: " + thrown, trace.toString());
    }

    @Override
    public Kind kind() {
      return Kind.INCONCLUSIVE;
    }
  }

  /** A failure that each baseline has too, which says nothing against the backend's own changes. */
  record Shared(Verdict failure) implements Verdict {
    public static final String REASON = "the baseline has the same ";

    @Override
    public Kind kind() {
      return Kind.INCONCLUSIVE;
    }

    @Override
    public String detail() {
      return REASON + failure.kind().label();
    }
  }

  /** The verifier rejects the function. */
  record Invalid(String detail) implements Verdict {
    @Override
    public Kind kind() {
      return Kind.INVALID;
    }
  }
}
