package dev.miracle.oracle.backend;

import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.process.InstalledTools;
import dev.miracle.oracle.process.Subprocess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs the newest {@code llvm-objdump}. Old ones lack SVE, and misread big-endian Arm. */
public final class Disassembler {
  private static final String TOOL = "llvm-objdump";
  private static final String UNKNOWN = "<unknown>";
  private static final Duration LIMIT = Duration.ofSeconds(10);

  /** An object for Arm names the module's features, and not those that one function adds. */
  private static final String MORE_OF_ARM = "--mattr=+v8.6a,+neon,+fullfp16,+crc,+crypto";

  private Disassembler() {}

  /** The code of an ELF object; empty if there is no tool, or it fails. */
  public static Optional<String> disassemble(byte[] object, CpuAccount cpu) {
    return InstalledTools.newest(InstalledTools.named(TOOL))
        .flatMap(tool -> bestListing(tool, object, cpu));
  }

  private static Optional<String> bestListing(String tool, byte[] object, CpuAccount cpu) {
    Optional<String> plain = disassemble(List.of(tool), object, cpu);
    long unknown = plain.map(Disassembler::unknownIn).orElse(0L);
    return unknown == 0
        ? plain
        : disassemble(List.of(tool, MORE_OF_ARM), object, cpu)
            .filter(other -> unknownIn(other) < unknown)
            .or(() -> plain);
  }

  private static long unknownIn(String listing) {
    return listing.lines().filter(line -> line.contains(UNKNOWN)).count();
  }

  private static Optional<String> disassemble(List<String> tool, byte[] object, CpuAccount cpu) {
    List<String> command = new ArrayList<>(tool);
    command.addAll(List.of("-dr", "--no-leading-addr", "-"));
    return Optional.of(cpu.charge(Subprocess.run(command, object, LIMIT)))
        .filter(Subprocess.Result::succeeded)
        .map(run -> run.output().replaceFirst("(?s).*?Disassembly of section \\S*\\s*", ""));
  }
}
