package dev.miracle.oracle.backend.llc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.backend.Disassembler;
import dev.miracle.oracle.backend.ListedInstruction;
import dev.miracle.oracle.backend.Listings;
import dev.miracle.oracle.backend.StandaloneBuild;
import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What an llc prints for a function, and the commands that run it without Miracle. */
record LlcListings(LlcBackend llc, Target target) implements Listings {
  private static final Duration LIMIT = Duration.ofSeconds(10);

  @Override
  public List<List<ListedInstruction>> instructions(List<Program> functions) {
    return new AssemblyListings(llc, target).of(functions);
  }

  @Override
  public Optional<String> disassembly(Program function) {
    return llc.object(target, function)
        .flatMap(object -> Disassembler.disassemble(object, llc.program().cpu));
  }

  @Override
  public Optional<List<String>> command(Program function) {
    return Optional.of(llc.command(target, function));
  }

  @Override
  public String assemblyCommand(Program function, String file) {
    return ShellCommand.inAnyFolder(llc.command(target, function)) + " -o - < " + file;
  }

  @Override
  public StandaloneBuild standalone(Case subject, boolean isExact) {
    return LlcStandaloneBuild.of(llc, subject, isExact);
  }

  @Override
  public List<String> litHeader(Program function, boolean isMiscompiled) {
    List<String> command = llc.command(target, function);
    String flags = ShellCommand.inAnyFolder(command.subList(1, command.size()));
    List<String> header = new ArrayList<>(List.of("RUN: llc " + flags + " -o %t < %s"));
    if (isMiscompiled) {
      header.add("RUN: not FileCheck --check-prefix=BUG %s < %t");
      header.add("These lines match the wrong code. After the fix, check for the right code.");
      checkableAssembly(function).forEach(line -> header.add("BUG: " + line));
    }
    return header;
  }

  /** The instructions, less those that FileCheck would misread or that name this run's symbol. */
  private Stream<String> checkableAssembly(Program function) {
    List<String> command = new ArrayList<>(llc.command(target, function));
    command.addAll(List.of("-asm-verbose=false", "-o", "-"));
    byte[] source = llc.source(target, function).getBytes(UTF_8);
    return Stream.of(llc.program().cpu.charge(Subprocess.run(command, source, LIMIT)))
        .filter(Subprocess.Result::succeeded)
        .flatMap(run -> run.output().lines())
        .filter(line -> line.matches("\t[a-z].*") && !line.matches(".*(\\[\\[|\\{\\{).*"))
        .map(line -> line.strip().replace('\t', ' '));
  }
}
