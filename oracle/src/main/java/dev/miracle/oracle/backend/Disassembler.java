package dev.miracle.oracle.backend;

import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.process.InstalledTools;
import dev.miracle.oracle.process.Subprocess;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Runs the newest {@code llvm-objdump} that is installed. */
public final class Disassembler {
  private static final Duration LIMIT = Duration.ofSeconds(10);

  private Disassembler() {}

  /** The code of an ELF object; empty if there is no tool, or it fails. */
  public static Optional<String> disassemble(byte[] object, CpuAccount cpu) {
    return InstalledTools.named("llvm-objdump").stream()
        .reduce((older, newer) -> newer)
        .map(tool -> List.of(tool, "-dr", "--no-leading-addr", "-"))
        .map(command -> cpu.charge(Subprocess.run(command, object, LIMIT)))
        .filter(Subprocess.Result::succeeded)
        .map(run -> run.output().replaceFirst("(?s).*?Disassembly of section \\S*\\s*", ""));
  }
}
