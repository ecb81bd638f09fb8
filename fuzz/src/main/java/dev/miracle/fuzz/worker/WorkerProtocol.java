package dev.miracle.fuzz.worker;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.SeedFunctions;
import dev.miracle.fuzz.generate.SupportedOperations;
import dev.miracle.fuzz.generate.ir.IrGeneratorConfig;
import dev.miracle.fuzz.generate.ir.IrText;
import dev.miracle.fuzz.search.CoverageSettings;
import dev.miracle.fuzz.search.DrawnFunction;
import dev.miracle.fuzz.search.GeneratedFunction;
import dev.miracle.fuzz.search.Lineage;
import dev.miracle.fuzz.search.ProgramGenerator;
import dev.miracle.fuzz.search.SearchCounts;
import dev.miracle.fuzz.search.Sources;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Configuration;
import dev.miracle.oracle.coverage.Coverage;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.Variation;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.rules.RuleSet;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a campaign and a worker say to each other, one line of JSON at a time. The worker reads an
 * {@link Assignment} and then {@link Order}s, and writes {@link Report}s.
 */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
public final class WorkerProtocol {
  /**
   * What all workers of a campaign have in common.
   *
   * @param isInstrumented whether Jazzer can see into the backend
   * @param varies whether each batch has another processor and other flags
   */
  public record Task(
      Target target,
      List<String> ruleFiles,
      Configuration backend,
      boolean isInstrumented,
      Set<Domain> only,
      SupportedOperations supported,
      Sources sources,
      boolean varies,
      boolean brief,
      int inputs) {
    /** Most functions travel as bytes, so both sides have to make the same generator. */
    public ProgramGenerator generator(RuleSet rules, Backend opened) {
      IrGeneratorConfig ir =
          IrGeneratorConfig.of(
              opened.sourceFormat().readOptions().forGeneratedIr(target), opened, only);
      Map<Integer, IrGeneratorConfig> varied = new ConcurrentHashMap<>();
      return new ProgramGenerator(
          sources,
          new GeneratorConfig(target.machine(), only, supported),
          rules,
          SeedFunctions.read(sources.mirSeeds().stream().map(Path::of).toList(), target),
          batch -> varies ? varied.computeIfAbsent(batch, seed -> vary(ir, seed)) : ir);
    }

    private static IrGeneratorConfig vary(IrGeneratorConfig ir, long batch) {
      Variation drawn = Variation.forIr(ir.target(), ir.release(), batch);
      return ir.with(drawn.target(), drawn.flagsAfter(ir.flags()));
    }

    /** What the MIR of a batch is compiled for. */
    Target mirTarget(Backend opened, long batch) {
      return varies ? Variation.forMir(target, opened.sourceFormat().irRelease(), batch) : target;
    }
  }

  /**
   * What one run of a campaign adds to its task.
   *
   * @param coverageSettings null without coverage of the backend's blocks
   * @param sampleOdds one in so many functions is reported; 0 for none
   */
  public record Job(Task task, @Nullable CoverageSettings coverageSettings, int sampleOdds) {
    boolean steers() {
      return coverageSettings != null && coverageSettings.steers();
    }
  }

  /** {@code avoid} holds the features of each bug to steer away from, as the words of a bit set. */
  record Assignment(Job job, long seed, long functions, String folder, List<long[]> avoid) {
    Task task() {
      return job.task();
    }
  }

  /** A bug to steer away from, from the next batch on. It may come in place of an order. */
  record Avoidance(long[] features) {}

  enum Order {
    PAUSE,
    RESUME,
    STOP
  }

  /**
   * What happened since the last report.
   *
   * @param batch the functions that were compiled together with the failures
   * @param reached the ids of {@link Coverage} that are new to the worker
   * @param error why the worker cannot go on
   */
  public record Report(
      SearchCounts counts,
      List<ReportedFailure> failures,
      List<ReportedFunction> batch,
      List<ReportedFunction> sample,
      int[] reached,
      boolean last,
      @Nullable String error) {}

  /**
   * What {@code bytes} generate or make of the {@code lineage}, or what {@code opt} has made of
   * that.
   */
  public record ReportedFunction(
      byte[] bytes, @Nullable IrText optimized, @Nullable Lineage lineage) {
    static ReportedFunction of(DrawnFunction drawn) {
      return new ReportedFunction(
          drawn.bytes(),
          drawn.isOptimized() ? IrText.of((IrProgram) drawn.generated().program()) : null,
          drawn.lineage());
    }

    public GeneratedFunction restore(ProgramGenerator generator) {
      if (lineage != null) {
        return generator
            .edit(bytes, lineage)
            .orElseThrow(
                () -> new EnvironmentException(lineage.parent() + " has been changed or deleted"));
      }
      return optimized == null
          ? generator.generate(bytes)
          : new GeneratedFunction(optimized.program(), null);
    }
  }

  /**
   * The failure of a function. One of the four parts is present.
   *
   * @param position how many functions of the report's batch came before it
   */
  public record ReportedFailure(
      ReportedFunction function,
      Target target,
      int position,
      @Nullable WrongResult wrong,
      Verdict.@Nullable Crash crash,
      Verdict.@Nullable Hang hang,
      Verdict.@Nullable OwnFault fault) {
    public static ReportedFailure of(
        ReportedFunction function, Target target, int position, Verdict failure) {
      return new ReportedFailure(
          function,
          target,
          position,
          failure instanceof Verdict.Miscompile bad
              ? new WrongResult(
                  bad.symptom(), bad.expected(), bad.actual(), bad.inputText(), bad.vectorBits())
              : null,
          failure instanceof Verdict.Crash crash ? crash : null,
          failure instanceof Verdict.Hang hang ? hang : null,
          failure instanceof Verdict.OwnFault fault ? fault : null);
    }

    public Verdict verdict(Case subject) {
      if (wrong == null) {
        return Stream.<@Nullable Verdict>of(crash, hang, fault)
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow();
      }
      return new Verdict.Miscompile(
          wrong.symptom(),
          subject
              .withLengthOf(wrong.input())
              .program()
              .inputs()
              .parse(wrong.input(), "a worker's report", 1, 1)
              .input(),
          wrong.expected(),
          wrong.actual(),
          wrong.input(),
          wrong.vectorBits());
    }
  }

  /** A miscompile, with its input as text. */
  record WrongResult(
      Verdict.Symptom symptom, String expected, String actual, String input, int vectorBits) {}

  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setVisibility(PropertyAccessor.FIELD, Visibility.NON_PRIVATE)
          .setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE);

  private WorkerProtocol() {}

  static String encode(Object message) {
    try {
      return JSON.writeValueAsString(message);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <T> T decode(String line, Class<T> type) throws JsonProcessingException {
    return JSON.readValue(line, type);
  }
}
