package dev.miracle.oracle.backend.builtin;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.FailingFunction;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.rules.Rule;
import dev.miracle.selector.rules.RuleCoverage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The built-in selector, which says which rules it used. */
final class BuiltInPipeline implements Pipeline {
  private final BuiltInBackend backend;
  private final Selector selector;

  BuiltInPipeline(BuiltInBackend backend, Target target) {
    this.backend = backend;
    selector = backend.selector(target);
  }

  @Override
  public List<String> genericPasses(Program program) {
    MachineFunction function = program.function();
    return Arrays.stream(Stage.values()).filter(Stage::isGeneric).map(Stage::passName).toList();
  }

  @Override
  public String selection() {
    return Stage.INSTRUCTION_SELECTION.passName();
  }

  @Override
  public String passCalled(String reported) {
    return reported;
  }

  @Override
  public Optional<String> dumpAfter(String pass, Program program) {
    MachineFunction function = program.function();
    Stage stage = Stage.named(pass);
    MachineFunction copy = function.copy();
    return stage != null && survives(() -> selector.run(copy, stage))
        ? Optional.of(MirPrinter.print(copy))
        : Optional.empty();
  }

  /** The selector takes MIR at any stage. */
  @Override
  public Backend resumedAfter(String pass) {
    return backend;
  }

  @Override
  public Optional<String> findRule(String pass, FailingFunction failure) {
    // Nothing but the backend's own clock would stop the passes that tell which rules fire.
    if (failure.hangs()) {
      return Optional.empty();
    }
    List<Rule> cures = new ArrayList<>();
    List<Rule> indispensable = new ArrayList<>();
    for (Rule rule : fired(pass, failure.program().function())) {
      FailingFunction.Effect effect = failure.tryOn(without(pass, rule.name()));
      if (effect != FailingFunction.Effect.FAILS_ALIKE) {
        (effect.isCure() ? cures : indispensable).add(rule);
      }
    }
    // That nothing compiles without a rule says little, unless it is the only such rule.
    return Stream.concat(cures.stream(), indispensable.stream())
        .filter(this::isAdded)
        .findFirst()
        .or(() -> cures.stream().findFirst())
        .or(() -> indispensable.stream().filter(only -> indispensable.size() == 1).findFirst())
        .map(Rule::name);
  }

  private boolean isAdded(Rule rule) {
    return selector.rules().addedFiles().stream()
        .anyMatch(file -> rule.source().startsWith(file + ":"));
  }

  private List<Rule> fired(String pass, MachineFunction function) {
    Stage blamed = Stage.named(pass);
    if (blamed == null) {
      return List.of();
    }
    RuleCoverage coverage = new RuleCoverage(selector.rules());
    coverage.startFunction();
    MachineFunction copy = function.copy();
    for (Stage stage : Stage.values()) {
      Selector running = stage == blamed ? selector.withListener(coverage) : selector;
      if (!survives(() -> running.runOnly(copy, stage)) || stage == blamed) {
        break;
      }
    }
    return IntStream.range(0, coverage.firedCount())
        .mapToObj(i -> selector.rules().rules().get(coverage.firedId(i)))
        .distinct()
        .toList();
  }

  @Override
  public Backend without(String pass, String rule) {
    return new BuiltInBackend(
        selector.without(each -> each.name().equals(rule) || each.name().startsWith(rule + ".")));
  }

  private static boolean survives(Runnable passes) {
    try {
      passes.run();
      return true;
    } catch (UnsupportedException | Selector.Crash e) {
      return false;
    }
  }
}
