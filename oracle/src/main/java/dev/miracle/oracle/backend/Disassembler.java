package dev.miracle.oracle.backend;

import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.process.InstalledTools;
import dev.miracle.oracle.process.Subprocess;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Runs an installed {@code llvm-objdump}. The one without a number may be too old for SVE. */
public final class Disassembler {
  private static final Duration LIMIT = Duration.ofSeconds(10);

  private Disassembler() {}

  /** The code of an ELF object; empty if there is no tool, or it fails. */
  public static Optional<String> disassemble(byte[] object, CpuAccount cpu) {
    List<String> tools = InstalledTools.named("llvm-objdump");
    Optional<String> partial = Optional.empty();
    for (int i = tools.size() - 1; i >= 0; i--) {
      Optional<String> listing = disassemble(tools.get(i), object, cpu);
      if (listing.filter(text -> !text.contains("<unknown>")).isPresent()) {
        return listing;
      }
      partial = partial.or(() -> listing);
    }
    return partial;
  }

  private static Optional<String> disassemble(String tool, byte[] object, CpuAccount cpu) {
    return Optional.of(
            cpu.charge(
                Subprocess.run(List.of(tool, "-dr", "--no-leading-addr", "-"), object, LIMIT)))
        .filter(Subprocess.Result::succeeded)
        .map(run -> run.output().replaceFirst("(?s).*?Disassembly of section \\S*\\s*", ""));
  }
}
