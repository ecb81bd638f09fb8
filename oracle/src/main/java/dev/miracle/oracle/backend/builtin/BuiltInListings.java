package dev.miracle.oracle.backend.builtin;

import dev.miracle.oracle.backend.Disassembler;
import dev.miracle.oracle.backend.ListedInstruction;
import dev.miracle.oracle.backend.Listings;
import dev.miracle.oracle.backend.StandaloneBuild;
import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.mir.MachineFunction;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The built-in selector's output, which Miracle's own commands show. */
record BuiltInListings(BuiltInBackend backend, Target target, CpuAccount cpu) implements Listings {
  @Override
  public List<List<ListedInstruction>> instructions(List<Program> functions) {
    return Collections.nCopies(functions.size(), List.of());
  }

  @Override
  public Optional<String> disassembly(Program function) {
    return Disassembler.disassemble(object(function), cpu);
  }

  byte[] object(Program function) {
    Selector selector = backend.selector(target);
    MachineFunction copy = function.function().copy();
    selector.run(copy, Stage.FRAME);
    return selector.codeGenerator().object(List.of(copy));
  }

  @Override
  public Optional<List<String>> command(Program function) {
    return Optional.empty();
  }

  @Override
  public String assemblyCommand(Program function, String file) {
    return miracle("select " + file + " --emit asm");
  }

  @Override
  public StandaloneBuild standalone(Case subject, boolean isExact) {
    return new BuiltInStandaloneBuild(this, subject);
  }

  @Override
  public List<String> litHeader(Program function, boolean isMiscompiled) {
    return List.of("RUN: " + miracle("replay %s"));
  }

  private String miracle(String command) {
    return ("miracle " + command + " " + ShellCommand.inAnyFolder(backend.arguments())).strip();
  }
}
