package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.CompiledBatch;
import dev.miracle.oracle.backend.Configuration;
import dev.miracle.oracle.backend.CrossCheckBackends;
import dev.miracle.oracle.backend.InlineCompiler;
import dev.miracle.oracle.backend.Listings;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Stands where a compiler would, so that the oracle can be given code written in assembly. */
public record FixedBackend(Compilation result) implements Backend {
  private static final Backend BUILT_IN = new BuiltInBackend(List.of());

  @Override
  public CompiledBatch compileBatch(Target target, List<Program> functions, Runnable meanwhile) {
    return new CompiledBatch(Collections.nCopies(functions.size(), result), Duration.ZERO);
  }

  @Override
  public String version() {
    return "fixed code";
  }

  @Override
  public List<String> arguments() {
    return List.of();
  }

  @Override
  public int batchSize() {
    return 2;
  }

  @Override
  public Optional<InlineCompiler> inline() {
    return Optional.empty();
  }

  @Override
  public boolean isolatesFunctions() {
    return true;
  }

  @Override
  public Configuration configuration() {
    return BUILT_IN.configuration();
  }

  @Override
  public SourceFormat sourceFormat() {
    return BUILT_IN.sourceFormat();
  }

  @Override
  public Pipeline pipeline(Target target) {
    return BUILT_IN.pipeline(target);
  }

  @Override
  public Listings listings(Target target) {
    return BUILT_IN.listings(target);
  }

  @Override
  public CrossCheckBackends crossCheckBackends() {
    return BUILT_IN.crossCheckBackends();
  }

  @Override
  public Backend withTimeLimit(Duration limit) {
    return this;
  }

  @Override
  public Optional<Backend> forSupportSurvey() {
    return Optional.empty();
  }

  @Override
  public Duration childCpuTime() {
    return Duration.ZERO;
  }
}
