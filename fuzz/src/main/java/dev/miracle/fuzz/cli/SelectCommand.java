package dev.miracle.fuzz.cli;

import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseEntry;
import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirPrinter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "select", description = "Compile a file with the built-in selector.")
final class SelectCommand extends FunctionCommand {
  enum Format {
    MIR,
    ASM,
    OBJ
  }

  static final class PassNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Arrays.stream(Stage.values()).map(Stage::passName).iterator();
    }
  }

  @Option(
      names = "--stop-after",
      paramLabel = "PASS",
      completionCandidates = PassNames.class,
      description = "One of: ${COMPLETION-CANDIDATES}. Default: instruction-select.")
  private @Nullable String stopAfter;

  @Option(names = "--emit", paramLabel = "mir|asm|obj", description = "Default: mir.")
  private Format format = Format.MIR;

  @Mixin private final OutputOption output = new OutputOption();
  @Mixin private final RulesOption rules = new RulesOption();

  private final List<MachineFunction> compiled = new ArrayList<>();

  /** Made for the first function, whose target is that of the whole file. */
  private @Nullable Selector selector;

  private boolean crashed;

  @Override
  public Integer call() throws IOException {
    Stage last = lastStage();
    output.protect(file());
    Leftovers rest = forEachFunction((entry, subject) -> compile(entry, subject, last));
    if (selector != null && !compiled.isEmpty()) {
      switch (format) {
        case MIR -> output.write(MirPrinter.print(compiled));
        case ASM -> output.write(selector.codeGenerator().assembly(compiled));
        case OBJ -> output.write(selector.codeGenerator().object(compiled));
      }
    }
    return ExitCode.of(crashed || rest.unsupported(), rest.badInput(), true);
  }

  /** One output holds one target, and each name once. */
  @Override
  List<CaseEntry> chosen(List<CaseEntry> entries) {
    Optional<String> first =
        Stream.concat(entries.stream().filter(CaseEntry.Ready.class::isInstance), entries.stream())
            .map(CaseEntry::config)
            .findFirst();
    return entries.stream().filter(entry -> first.equals(Optional.of(entry.config()))).toList();
  }

  private Stage lastStage() {
    if (stopAfter == null) {
      return Stage.INSTRUCTION_SELECTION;
    }
    if (format != Format.MIR) {
      throw badUsage("--stop-after goes only with --emit mir");
    }
    Stage named = Stage.named(stopAfter);
    if (named == null) {
      throw badUsage("--stop-after takes one of: " + String.join(", ", new PassNames()));
    }
    return named;
  }

  private void compile(CaseEntry entry, Case subject, Stage last) {
    if (selector == null) {
      selector = rules.selector(subject.target());
    }
    MachineFunction function = subject.function();
    try {
      if (format == Format.MIR) {
        selector.run(function, last);
      } else {
        // Encoding each function alone keeps one that cannot be encoded from spoiling the rest.
        selector.compile(function);
      }
      compiled.add(function);
    } catch (Selector.Crash crash) {
      err().println(FunctionMessages.about(file(), entry, "crash: in " + crash.getMessage()));
      crashed = true;
    }
  }
}
