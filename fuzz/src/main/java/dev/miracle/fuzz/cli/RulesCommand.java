package dev.miracle.fuzz.cli;

import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.mir.verify.Violation;
import dev.miracle.selector.rules.Phase;
import dev.miracle.selector.rules.Rule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code miracle rules}. */
@Command(
    name = "rules",
    description = "Check and list the selector's rules, print their table, or explain a match.")
final class RulesCommand extends Subcommand {
  @Mixin private final TargetOption targetOption = new TargetOption();

  @Option(names = "--rules", paramLabel = "FILE", description = "Add rules, or replace by name.")
  private List<Path> ruleFiles = new ArrayList<>();

  @Option(names = "--table", description = "Print the match table.")
  private boolean table;

  @Option(
      names = "--explain",
      paramLabel = "FILE",
      description = "Say which rules are tried on the instructions of FILE, and why each fails.")
  private @Nullable Path explained;

  @Option(names = "--line", paramLabel = "N", description = "Explain only the instruction there.")
  private @Nullable Integer line;

  @Override
  public Integer call() {
    if (explained != null) {
      if (table) {
        throw badUsage("--table and --explain exclude each other");
      }
      return explain(explained);
    }
    if (line != null) {
      throw badUsage("--line needs --explain");
    }
    Selector selector = Selector.of(targetOption.orDefault().machine(), ruleFiles);
    if (table) {
      out().print(selector.rules().describeTables());
    } else {
      selector.rules().rules().forEach(this::list);
    }
    out().flush();
    return ExitCode.CLEAN;
  }

  private void list(Rule rule) {
    String phases = rule.phases().stream().map(Phase::toString).collect(Collectors.joining(","));
    out()
        .printf(
            "%-44s %-29s %s%s%n",
            rule.name(), phases, rule.source(), rule.unchecked() ? " (unchecked)" : "");
  }

  private int explain(Path file) {
    int code = ExitCode.CLEAN;
    boolean found = false;
    Selector selector = null;
    for (Case each : CaseFile.read(file, targetOption.given()).cases()) {
      MachineFunction function = each.function();
      RuleExplainer explanation = new RuleExplainer(function, line, out());
      if (!explanation.hasSubject()) {
        continue;
      }
      found = true;
      for (Violation violation : Verifier.verify(function)) {
        throw new InputException(
            file.toString(), violation.line(), violation.column(), violation.message());
      }
      selector = selector == null ? Selector.of(function.machine(), ruleFiles) : selector;
      out().println("function " + function.name());
      try {
        selector.withListener(explanation).run(function, Stage.INSTRUCTION_SELECTION);
      } catch (Selector.Crash crash) {
        err().println("miracle: " + crash.getMessage());
        code = ExitCode.FAILURE;
      }
      explanation.finish();
    }
    if (!found) {
      String place = line == null ? "" : " on line " + line;
      throw new InputException(file.toString(), "no supported instruction" + place);
    }
    return code;
  }
}
