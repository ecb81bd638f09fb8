package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.generate.Chance;
import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.GeneratorPolicy;
import dev.miracle.fuzz.generate.WeightedOutcome;
import dev.miracle.fuzz.generate.ir.IrGenerator;
import dev.miracle.fuzz.generate.ir.IrGeneratorConfig;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.UnsupportedException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Holds the interpreter against LLVM's {@code lli}, on generated functions of IR that are called on
 * constants. lli has bugs of its own, so where it differs, it gets a second try at what {@code opt}
 * has folded the function to.
 */
public final class ReferenceCheck {
  /** How the functions fared. Those that are not compared are counted by the reason. */
  public static final class Tally {
    public long agreeing;
    public long agreeingOnceFolded;
    public long definedBits;
    public final List<Disagreement> disagreements = new ArrayList<>();
    public final SortedMap<String, Long> notCompared = new TreeMap<>();

    public long compared() {
      return agreeing + agreeingOnceFolded + disagreements.size();
    }
  }

  /** The function of {@code seed}, and the first place at which the two differ. */
  public record Disagreement(long seed, IrProgram program, String difference) {}

  private record Subject(long seed, IrProgram program, Outcome.Returned expected) {}

  private static final int BATCH = 250;

  /** The same layout of memory as any 64-bit little-endian machine that lli runs on. */
  private static final Target TARGET = Target.AARCH64;

  /** What only the target has, and what has no meaning but that of a stand-in, is left out. */
  private static final GeneratorPolicy POLICY =
      GeneratorPolicy.DEFAULT
          .with(WeightedOutcome.IR_INTRINSIC_FUNCTION, 0)
          .with(WeightedOutcome.IR_ASSEMBLY, 0)
          .with(Chance.IR_THREAD_LOCAL_GLOBAL, 0)
          .with(Chance.IR_OTHER_CONVENTION, 0)
          .with(Chance.IR_CALL_OF_OTHER_CONVENTION, 0)
          .with(Chance.IR_MUST_TAIL, 0)
          .with(Chance.IR_VARIADIC_CALL, 0)
          .with(Chance.IR_DEFINED_CALLEE, 100);

  private final IrGenerator generator;
  private final LliRunner runner;

  private final Function<IrProgram, Outcome> interpreter;

  /** {@code lli} and {@code opt} are programs of the major {@code release}. */
  public ReferenceCheck(String lli, String opt, int release) {
    this(lli, opt, release, program -> Interpreter.of(program.function()).run(Input.EMPTY));
  }

  ReferenceCheck(String lli, String opt, int release, Function<IrProgram, Outcome> interpreter) {
    generator =
        new IrGenerator(
            new IrGeneratorConfig(TARGET, List.of(), release, GeneratorConfig.CLASSES, POLICY));
    runner = new LliRunner(lli, opt, DataLayout.of(TARGET));

    this.interpreter = interpreter;
  }

  /** Goes through the seeds from {@code firstSeed} on, until so many functions are compared. */
  public Tally run(long firstSeed, long functions) {
    Tally tally = new Tally();
    runner.check();
    long seed = firstSeed;
    while (tally.compared() < functions) {
      List<Subject> batch = new ArrayList<>();
      while (batch.size() < Math.min(BATCH, functions - tally.compared())) {
        interpret(seed++, tally).ifPresent(batch::add);
      }
      compare(batch, tally);
      if (tally.compared() == 0 && seed - firstSeed > BATCH) {
        throw new BenchmarkException("nothing can be compared: " + tally.notCompared.keySet());
      }
    }
    return tally;
  }

  private Optional<Subject> interpret(long seed, Tally tally) {
    IrProgram program = generator.calledOnConstants(Generator.randomBytes(seed));
    String reason;
    try {
      Outcome outcome = interpreter.apply(program);
      if (outcome instanceof Outcome.Returned returned && returned.hasDefinedOutput()) {
        return Optional.of(new Subject(seed, program, returned));
      }
      reason = outcome instanceof Outcome.Undefined ? "undefined behaviour" : "no defined output";
    } catch (UnsupportedException e) {
      reason = "unsupported: " + e.getMessage();
    }
    tally.notCompared.merge(reason, 1L, Long::sum);
    return Optional.empty();
  }

  private void compare(List<Subject> batch, Tally tally) {
    List<LliRunner.Run> runs = runner.run(batch.stream().map(Subject::program).toList());
    for (int i = 0; i < batch.size(); i++) {
      Subject subject = batch.get(i);
      String obstacle = runs.get(i).obstacle();
      if (obstacle == null && difference(subject, runs.get(i)) == null) {
        tally.agreeing++;
        tally.definedBits += definedBits(subject.expected());
      } else {
        compareFolded(subject, runs.get(i), tally);
      }
    }
  }

  private void compareFolded(Subject subject, LliRunner.Run first, Tally tally) {
    LliRunner.Run second = runner.runFolded(subject.program());
    if (second.obstacle() == null && difference(subject, second) == null) {
      tally.agreeingOnceFolded++;
      tally.definedBits += definedBits(subject.expected());
      return;
    }
    LliRunner.Run shown = second.obstacle() == null ? second : first;
    String obstacle = shown.obstacle();
    if (obstacle == null) {
      tally.disagreements.add(
          new Disagreement(
              subject.seed(),
              subject.program(),
              Objects.requireNonNull(difference(subject, shown))));
    } else {
      tally.notCompared.merge(
          obstacle.replaceAll("\\b(0x\\p{XDigit}+|t\\d+)\\b", "_"), 1L, Long::sum);
    }
  }

  private static long definedBits(Outcome.Returned expected) {
    return expected.memory().stream()
            .mapToLong(word -> Long.bitCount(word.defined() & word.stored()))
            .sum()
        + expected.effects().contents().stream()
            .mapToLong(content -> Long.bitCount(content.defined()))
            .sum();
  }

  /** Null if {@code run} is one of the allowed results. */
  private static @Nullable String difference(Subject subject, LliRunner.Run run) {
    String difference = null;
    for (Outcome.Returned allowed : subject.expected().allowed()) {
      difference = difference(allowed, run);
      if (difference == null) {
        break;
      }
    }
    return difference;
  }

  private static @Nullable String difference(Outcome.Returned expected, LliRunner.Run run) {
    Map<Place, Content> contents = new LinkedHashMap<>();
    byte[] filler = ScratchMemory.filler();
    for (int offset = 0; offset < filler.length; offset += Long.BYTES) {
      contents.put(
          new Place.InMem(offset),
          Content.of(new Place.InMem(offset), Long.BYTES, bytesAt(filler, offset, Long.BYTES), -1));
    }
    expected
        .memory()
        .forEach(
            word ->
                contents.put(
                    new Place.InMem(word.offset()),
                    Content.of(
                        new Place.InMem(word.offset()), Long.BYTES, word.value(), word.defined())));
    expected.effects().contents().stream()
        .filter(content -> content.symbol() == null)
        .forEach(content -> contents.put(content.place(), content));
    for (Content content : contents.values()) {
      String name = content.place() instanceof Place.InGlobal global ? global.name() : null;
      int offset =
          content.place() instanceof Place.InGlobal global
              ? global.offset()
              : ((Place.InMem) content.place()).offset();
      long actual =
          bytesAt(
              name == null ? run.memory() : Objects.requireNonNull(run.variables().get(name)),
              offset,
              content.length());
      if ((actual & content.defined()) != content.bits()) {
        return "at %s+%d the interpreter has 0x%x in the bits 0x%x, and lli 0x%x"
            .formatted(
                name == null ? "mem" : "@" + name,
                offset,
                content.bits(),
                content.defined(),
                actual);
      }
    }
    return null;
  }

  private static long bytesAt(byte[] bytes, int offset, int length) {
    return ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset, offset + Long.BYTES))
            .order(ByteOrder.LITTLE_ENDIAN)
            .getLong()
        & Content.mask(length);
  }
}
