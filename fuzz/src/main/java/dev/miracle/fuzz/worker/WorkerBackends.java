package dev.miracle.fuzz.worker;

import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Configuration;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import dev.miracle.selector.rules.RuleCoverage;
import dev.miracle.selector.rules.RuleSet;
import java.nio.file.Path;
import java.util.List;

/**
 * The compilers of a worker. Whichever is under test, the built-in selector is among them, since
 * its rules guide the search.
 *
 * @param coverage is told of the rules that {@code builtIn} fires
 */
public record WorkerBackends(RuleSet rules, RuleCoverage coverage, Backend builtIn) {
  public static WorkerBackends of(Target target, List<Path> ruleFiles) {
    Selector selector = Selector.of(target.guide().machine(), ruleFiles);
    RuleCoverage coverage = new RuleCoverage(selector.rules());
    return new WorkerBackends(
        selector.rules(), coverage, new BuiltInBackend(selector.withListener(coverage)));
  }

  /** Opens the campaign's backend in this process. */
  Backend underTest(Configuration configuration) {
    return configuration.selector().equals(Configuration.BUILT_IN)
        ? builtIn
        : Timeouts.forSearch(LlcBackend.open(LlcOptions.from(configuration)));
  }
}
