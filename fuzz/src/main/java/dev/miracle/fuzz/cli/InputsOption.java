package dev.miracle.fuzz.cli;

import dev.miracle.oracle.inputs.InputBudget;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The option that says how many inputs a function gets. */
final class InputsOption {
  private static final int MOST = 250_000;

  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--inputs",
      paramLabel = "N",
      description = "Generate at most N inputs for each function. Default: by its size.")
  private @Nullable Integer count;

  InputBudget budget() {
    if (count != null && (count < 1 || count > MOST)) {
      throw new ParameterException(
          command.commandLine(), "--inputs is from 1 to " + MOST + ", not " + count);
    }
    return count == null ? InputBudget.THOROUGH : new InputBudget.AtMost(count);
  }
}
