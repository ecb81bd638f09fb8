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
import org.jspecify.annotations.Nullable;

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
    return Arrays.stream(Stage.values()).filter(Stage::isGeneric).map(Stage::passName).toList();
  }

  @Override
  public String selection(Program program) {
    return Stage.INSTRUCTION_SELECTION.passName();
  }

  @Override
  public String passCalled(String reported, Program program) {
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

  @Override
  public Optional<String> dumpBefore(Culprit culprit, Program program) {
    Stage stage = Stage.named(culprit.pass());
    if (stage == null) {
      return Optional.empty();
    }
    return stage.ordinal() == 0
        ? Optional.of(MirPrinter.print(program.function()))
        : dumpAfter(Stage.values()[stage.ordinal() - 1].passName(), program);
  }

  /** The selector takes MIR at any stage. */
  @Override
  public Backend resumedAfter(String pass) {
    return backend;
  }

  @Override
  public Optional<Culprit> findRule(String pass, FailingFunction failure) {
    // Nothing but the backend's own clock would stop the passes that tell which rules fire.
    if (failure.hangs()) {
      return Optional.empty();
    }
    List<Rule> cures = new ArrayList<>();
    List<Rule> indispensable = new ArrayList<>();
    for (Rule rule : fired(pass, failure.program().function())) {
      FailingFunction.Effect effect = failure.tryOn(withoutRule(rule.name()));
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
        .map(
            rule ->
                new Culprit(
                    pass,
                    rule.name(),
                    "rule " + rule.name(),
                    null,
                    "The failure goes away when that rule is disabled."));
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
  public Optional<Backend> without(String pass, @Nullable String rule) {
    return Optional.ofNullable(rule).map(this::withoutRule);
  }

  private Backend withoutRule(String rule) {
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
