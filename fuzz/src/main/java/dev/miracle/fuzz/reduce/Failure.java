package dev.miracle.fuzz.reduce;

import dev.miracle.fuzz.reduce.edit.Definedness;
import dev.miracle.fuzz.reduce.edit.Interpreters;
import dev.miracle.fuzz.reduce.edit.Language;
import dev.miracle.fuzz.reduce.ir.IrLanguage;
import dev.miracle.fuzz.reduce.mir.FunctionViews;
import dev.miracle.fuzz.reduce.mir.MirLanguage;
import dev.miracle.oracle.inputs.InputBudget;
import dev.miracle.oracle.inputs.InputGenerator;
import dev.miracle.oracle.interpreter.InterpretedInput;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.interpreter.Trace;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.oracle.program.input.StatedResult;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Trait;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A crash, hang or miscompile, whose {@code subject} states exactly one input. */
public record Failure(Case subject, Verdict verdict) {
  private static final int SHORT_RUN = 10_000;

  /** Whether {@code verdict} is the backend's fault. */
  public static boolean isBackendFault(Verdict verdict) {
    return verdict.kind().isFailure() && verdict.kind() != Verdict.Kind.BAD_EXPECTATION;
  }

  /** How {@code subject} fails, if that is the backend's fault. */
  public static Optional<Failure> judged(Oracle judge, Case subject) {
    Verdict verdict = judge.judge(subject);
    return isBackendFault(verdict) ? Optional.of(of(subject, verdict)) : Optional.empty();
  }

  /** Keeps the input that exposed a miscompile, or else the best defined one. */
  public static Failure of(Case given, Verdict verdict) {
    Case judged = verdict instanceof Verdict.Miscompile wrong ? wrong.atItsLength(given) : given;
    Input input =
        verdict instanceof Verdict.Miscompile wrong ? wrong.input() : bestDefinedInput(judged);
    StatedResult result =
        judged.inputs().stream()
            .filter(stated -> stated.input().equals(input) && stated.result() != null)
            .findFirst()
            .map(StatedInput::result)
            .orElse(null);
    return new Failure(judged.withStated(new StatedInput(input, result, 0)), verdict);
  }

  private static Input bestDefinedInput(Case judged) {
    Optional<Interpreter> interpreter = interpreter(judged.program());
    if (interpreter.isEmpty()) {
      return judged.inputs().isEmpty() ? Input.EMPTY : judged.inputs().get(0).input();
    }
    return Stream.concat(
            judged.inputs().stream()
                .map(
                    stated ->
                        new InterpretedInput(
                            stated.input(), interpreter.get().run(stated.input()))),
            InputGenerator.trials(
                interpreter.get(), judged.program().inputs()::normalize, InputBudget.QUICK)
                .stream())
        .min(Comparator.comparing(trial -> Definedness.of(trial.outcome())))
        .map(InterpretedInput::input)
        .orElse(Input.EMPTY);
  }

  /** Empty for a program that has no meaning here. */
  public static Optional<Interpreter> interpreter(Program program) {
    return Interpreters.of(program);
  }

  public Program program() {
    return subject.program();
  }

  public Language<?> language() {
    return language(program());
  }

  private static Language<?> language(Program program) {
    return program instanceof IrProgram ? IrLanguage.INSTANCE : MirLanguage.INSTANCE;
  }

  /** As {@link Program#function}. */
  public MachineFunction function() {
    return subject.function();
  }

  public Input input() {
    return subject.inputs().get(0).input();
  }

  public Optional<Trace> trace() {
    return interpreter(program()).map(interpreter -> interpreter.trace(input()));
  }

  /** The instructions that are neither copies nor returns. */
  public int size() {
    return size(program());
  }

  public static int size(Program program) {
    return language(program).size(program);
  }

  /** Whether {@code other} shows this failure again, as far as two verdicts can tell. */
  public boolean isShownBy(Verdict other) {
    if (verdict instanceof Verdict.Miscompile was && other instanceof Verdict.Miscompile now) {
      // A wrong value is the plainest form of the others: an address, a loop bound, a stored word.
      return now.symptom() == was.symptom() || now.symptom() == Verdict.Symptom.WRONG_VALUE;
    }
    if (verdict instanceof Verdict.Crash was && other instanceof Verdict.Crash now) {
      return now.pass().equals(was.pass()) && now.signature().equals(was.signature());
    }
    return other.kind() == verdict.kind();
  }

  /** The failure of {@code other}, if {@code judge} finds that it fails like this one. */
  public Optional<Failure> shownAgainBy(Oracle judge, Case other) {
    Verdict again = judge.statedInputsOnly().judge(other);
    return isShownBy(again) ? Optional.of(of(other, again)) : Optional.empty();
  }

  /** What a faulty compiler makes of a function can depend on the others of its batch. */
  public boolean showsAloneOn(Oracle judge) {
    return judge.statedInputsOnly().judge(subject).kind() == verdict.kind();
  }

  /**
   * Whether {@code other} is rid of this failure, though perhaps not of one that the baseline has.
   * Having no code at all cures no miscompile.
   */
  public boolean isCuredIn(Verdict other) {
    return verdict instanceof Verdict.Miscompile
        ? other instanceof Verdict.Pass || other instanceof Verdict.Shared
        : other.kind() != verdict.kind();
  }

  /** The same failure, whose input spells out the filler that its outputs depend on. */
  public Failure withMemoryStated() {
    Interpreter interpreter = interpreter(program()).orElse(null);
    if (interpreter == null
        || interpreter.stepsOn(input()) > SHORT_RUN
        || FunctionViews.instructions(function()).stream().noneMatch(at -> at.is(Trait.LOADS))) {
      return this;
    }
    List<Object> outputs = outputs(interpreter.run(input()));
    ByteBuffer memory = ByteBuffer.wrap(input().memory()).order(ByteOrder.LITTLE_ENDIAN);
    List<MemoryPatch> patches = new ArrayList<>(input().patches());
    for (int offset = 0; offset < ScratchMemory.SIZE; offset += Long.BYTES) {
      List<MemoryPatch> flipped = new ArrayList<>(patches);
      flipped.add(new MemoryPatch(offset, Long.BYTES, ~memory.getLong(offset)));
      int start = offset;
      if (patches.stream()
              .noneMatch(patch -> patch.offset() == start && patch.length() == Long.BYTES)
          && !outputs(interpreter.run(new Input(input().registers(), flipped, input().globals())))
              .equals(outputs)) {
        patches.add(new MemoryPatch(offset, Long.BYTES, memory.getLong(offset)));
      }
    }
    StatedInput stated =
        new StatedInput(
            new Input(input().registers(), patches, input().globals()),
            subject.inputs().get(0).result(),
            0);
    return new Failure(subject.withStated(stated), verdict);
  }

  private static List<Object> outputs(Outcome outcome) {
    if (!(outcome instanceof Outcome.Returned returned)) {
      return List.of(outcome);
    }
    return List.of(
        returned.registers(),
        returned.effects(),
        returned.memory().stream().map(word -> word.value() & word.stored()).toList());
  }

  /** The subject with every fully defined output stated, so that it documents the right result. */
  public Case withResult() {
    if (subject.inputs().get(0).result() != null
        || !(trace().map(Trace::outcome).orElse(null) instanceof Outcome.Returned returned)) {
      return subject;
    }
    StatedResult result = RightResult.of(program(), returned).orElse(null);
    return subject.withStated(new StatedInput(input(), result, 0));
  }
}
