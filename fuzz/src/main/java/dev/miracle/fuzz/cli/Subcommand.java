package dev.miracle.fuzz.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command's streams. {@link Main} turns what a command throws into a message and exit code. */
abstract class Subcommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  /** Returns an {@link ExitCode}. */
  @Override
  public abstract Integer call() throws IOException, InterruptedException;

  /** For results. */
  final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  /** For progress and errors. */
  final PrintWriter err() {
    return spec.commandLine().getErr();
  }

  final ParameterException badUsage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
