package dev.miracle.oracle.backend;

import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.process.InstalledTools;
import dev.miracle.oracle.process.Subprocess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Runs the newest {@code llvm-objdump}. Old ones lack SVE, and misread big-endian Arm. */
public final class Disassembler {
  private static final String TOOL = "llvm-objdump";

  /** Without its feature, an instruction on halves reads as one of coprocessor 9. */
  private static final Pattern MISREAD = Pattern.compile("<unknown>|\\tp9, ");

  private static final Duration LIMIT = Duration.ofSeconds(10);

  /** An object for Arm names the module's features, and not those that one function adds. */
  private static final List<String> MORE_OF_ARM =
      List.of("--mattr=+v8.6a,+neon,+fullfp16,+crc,+crypto");

  /** What the tool has printed with these options. */
  public record Listing(List<String> options, String text) {
    public String code() {
      return text.replaceFirst("(?s).*?Disassembly of section \\S*\\s*", "");
    }

    private long misread() {
      return MISREAD.matcher(text).results().count();
    }
  }

  private Disassembler() {}

  /** The code of an ELF object; empty if there is no tool, or it fails. */
  public static Optional<String> disassemble(byte[] object, CpuAccount cpu) {
    return InstalledTools.newest(InstalledTools.named(TOOL))
        .map(tool -> best(options -> list(tool, options, object, cpu)).code())
        .filter(code -> !code.isEmpty());
  }

  /** The further options with which {@code lister} misreads the fewest instructions. */
  public static Listing best(Function<List<String>, String> lister) {
    Listing plain = new Listing(List.of(), lister.apply(List.of()));
    if (plain.misread() == 0) {
      return plain;
    }
    Listing other = new Listing(MORE_OF_ARM, lister.apply(MORE_OF_ARM));
    return !other.text.isEmpty() && other.misread() < plain.misread() ? other : plain;
  }

  /** Empty if the tool fails. */
  private static String list(String tool, List<String> options, byte[] object, CpuAccount cpu) {
    List<String> command = new ArrayList<>(List.of(tool));
    command.addAll(options);
    command.addAll(List.of("-dr", "--no-leading-addr", "-"));
    Subprocess.Result run = cpu.charge(Subprocess.run(command, object, LIMIT));
    return run.succeeded() ? run.output() : "";
  }
}
