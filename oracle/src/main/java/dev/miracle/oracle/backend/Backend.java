package dev.miracle.oracle.backend;

import dev.miracle.oracle.coverage.CodeMap;
import dev.miracle.oracle.coverage.Coverage;
import dev.miracle.oracle.ir.Processors;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.UnsupportedException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A compiler under test. */
public interface Backend {
  /** One result for each function, in order. The functions are left as they are. */
  default List<Compilation> compile(Target target, List<Program> programs) {
    return compileBatch(target, programs, () -> {}).results();
  }

  /**
   * As {@link #compile}, with the cost. The backend may have the calling thread do {@code
   * meanwhile} as it waits, which must change no function.
   */
  CompiledBatch compileBatch(Target target, List<Program> programs, Runnable meanwhile);

  /** What becomes of {@code program} in one run with its neighbours and nothing else. */
  default Compilation compileAmong(Target target, Program program, Neighbours others) {
    return compile(target, others.around(program)).get(others.before().size());
  }

  /** Present if it can compile on the caller's thread. */
  Optional<InlineCompiler> inline();

  /** How many functions it takes for the fixed cost of a batch to matter little. */
  int batchSize();

  /** Whether the other functions of a batch have no effect on what becomes of one. */
  boolean isolatesFunctions();

  /** Throws an {@link EnvironmentException} if it would ignore the processor or a feature. */
  default void requireProcessor(Target target) {}

  /** The processor and the float ABI that its code for {@code program} is meant for. */
  default Target processor(Target target, Program program) {
    return program instanceof IrProgram ir
        ? Processors.of(ir.definition().attributes().ofFunction(), target)
        : target;
  }

  /** Which compiler this is, in one line. */
  String version();

  /** The options of {@code miracle} that choose this backend. */
  List<String> arguments();

  Configuration configuration();

  /** The backend whose configuration has the level and the selector that {@code program} gets. */
  default Backend forProgram(Program program) {
    return this;
  }

  /**
   * One that compiles LLVM IR under no flags but its own, if this knows the target's intrinsics.
   */
  default Optional<Backend> forIntrinsics() {
    return Optional.empty();
  }

  /** Earlier builds, oldest first, whose failures do not count against this one. */
  default List<Backend> baselines() {
    return List.of();
  }

  /** The same compiler, whose failures count whatever its baselines do. */
  default Backend withoutBaselines() {
    return this;
  }

  /** Present if its release's optimizer is installed. */
  default Optional<Optimizer> optimizer() {
    return Optional.empty();
  }

  /**
   * Its basic blocks.
   *
   * @throws UnsupportedException with the reason, if they cannot be measured
   */
  default CodeMap codeMap() {
    throw new UnsupportedException("the built-in selector is measured by its rules");
  }

  /** The same compiler, whose batches count for {@code coverage}; nothing derived from it does. */
  default Backend covering(Coverage coverage) {
    return this;
  }

  SourceFormat sourceFormat();

  Pipeline pipeline(Target target);

  Listings listings(Target target);

  CrossCheckBackends crossCheckBackends();

  /**
   * The same, but a small function counts as a hang after {@code limit} of CPU time. A compiler
   * that is slow to start may allow more.
   */
  Backend withTimeLimit(Duration limit);

  /** The backend to ask which operations it selects; empty if it takes all that are generated. */
  Optional<Backend> forSupportSurvey();

  /** The CPU time of the programs that this backend and all derived from it have run. */
  Duration childCpuTime();
}
