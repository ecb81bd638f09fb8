package dev.miracle.oracle.backend;

import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.process.InstalledTools;
import dev.miracle.oracle.process.Subprocess;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Runs the newest {@code llvm-objdump}. Old ones lack SVE, and misread big-endian Arm. */
public final class Disassembler {
  private static final String TOOL = "llvm-objdump";
  private static final Duration LIMIT = Duration.ofSeconds(10);

  private Disassembler() {}

  /** The code of an ELF object; empty if there is no tool, or it fails. */
  public static Optional<String> disassemble(byte[] object, CpuAccount cpu) {
    List<String> tools = InstalledTools.named(TOOL);
    return tools.stream()
        .filter(name -> !name.equals(TOOL) || tools.size() == 1)
        .reduce((older, newer) -> newer)
        .flatMap(newest -> disassemble(newest, object, cpu));
  }

  private static Optional<String> disassemble(String tool, byte[] object, CpuAccount cpu) {
    return Optional.of(
            cpu.charge(
                Subprocess.run(List.of(tool, "-dr", "--no-leading-addr", "-"), object, LIMIT)))
        .filter(Subprocess.Result::succeeded)
        .map(run -> run.output().replaceFirst("(?s).*?Disassembly of section \\S*\\s*", ""));
  }
}
