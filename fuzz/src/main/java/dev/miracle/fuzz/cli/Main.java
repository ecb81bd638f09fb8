package dev.miracle.fuzz.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.IoErrors;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.UnsupportedException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code miracle} program. */
@Command(
    name = "miracle",
    description = "Fuzzes instruction selectors by running the code that they emit.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    usageHelpWidth = 100,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:clean",
      "1:a failure was found",
      "2:bad usage or unreadable input",
      "3:broken environment, or no function was executed"
    })
public final class Main {
  private static final List<Class<? extends Subcommand>> COMMANDS =
      List.of(
          FuzzCommand.class,
          NightlyCommand.class,
          MergeCommand.class,
          ReplayCommand.class,
          MinimizeCommand.class,
          AdoptCommand.class,
          SelectCommand.class,
          InterpretCommand.class,
          VerifyCommand.class,
          GenerateCommand.class,
          RulesCommand.class,
          IntrinsicsCommand.class,
          DoctorCommand.class,
          BenchCommand.class);

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"miracle " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }

  private Main() {}

  public static void main(String[] arguments) {
    // No option needs these converters, and to load them would delay every command.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    int code = run(writer(FileDescriptor.out), writer(FileDescriptor.err), arguments);
    // Only then does time(1) count what they have used.
    Subprocess.endServers();
    System.exit(code);
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
  }

  /** Runs one command and returns its {@link ExitCode}. */
  static int run(PrintWriter out, PrintWriter err, String... arguments) {
    int code;
    try {
      code =
          commandLine(arguments)
              .setOut(out)
              .setErr(err)
              .setParameterExceptionHandler((problem, unused) -> reportUsage(problem, err))
              .setExecutionExceptionHandler((problem, command, parsed) -> report(problem, err))
              .execute(arguments);
    } catch (OutOfMemoryError e) {
      err.println("miracle: out of memory; raise the limit with JDK_JAVA_OPTIONS=-Xmx...");
      code = ExitCode.ENVIRONMENT;
    }
    if (out.checkError()) {
      err.println("miracle: could not write the results to standard output");
      code = code == ExitCode.CLEAN ? ExitCode.ENVIRONMENT : code;
    }
    err.flush();
    return code;
  }

  /** Modelling a command takes time, so the others are left out where the arguments name one. */
  static CommandLine commandLine(String... arguments) {
    String first = arguments.length == 0 ? "" : arguments[0];
    CommandLine line = new CommandLine(new Main());
    COMMANDS.stream()
        .filter(command -> command.getAnnotation(Command.class).name().equals(first))
        .forEach(line::addSubcommand);
    if (line.getSubcommands().isEmpty()) {
      COMMANDS.forEach(line::addSubcommand);
      line.addSubcommand(AutoComplete.GenerateCompletion.class);
      line.addSubcommand(new CommandLine.HelpCommand());
    }
    return line.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
  }

  private static int reportUsage(ParameterException problem, PrintWriter err) {
    CommandLine command = problem.getCommandLine();
    err.println("miracle: " + problem.getMessage());
    UnmatchedArgumentException.printSuggestions(problem, err);
    if (command.getSubcommands().isEmpty()) {
      err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    } else {
      command.usage(err);
    }
    return ExitCode.USAGE;
  }

  private static int report(Exception problem, PrintWriter err) {
    if (problem instanceof InputException) {
      err.println(problem.getMessage());
      return ExitCode.USAGE;
    }
    if (problem instanceof UncheckedIOException wrapper) {
      err.println("miracle: " + IoErrors.describe(Objects.requireNonNull(wrapper.getCause())));
    } else if (problem instanceof IOException failure) {
      err.println("miracle: " + IoErrors.describe(failure));
    } else if (problem instanceof EnvironmentException) {
      err.println("miracle: " + problem.getMessage());
    } else if (problem instanceof UnsupportedException) {
      err.println("miracle: unsupported: " + problem.getMessage());
    } else {
      // Exit code 1 would pass a fault of Miracle's own off as a finding.
      err.println("miracle: internal error; please report it with this trace");
      problem.printStackTrace(err);
    }
    return ExitCode.ENVIRONMENT;
  }
}
