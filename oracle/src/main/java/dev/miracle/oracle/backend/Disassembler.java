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
  private static final Pattern MISREAD = Pattern.compile("<unknown>|\\tp9, [#c]");

  private static final Duration LIMIT = Duration.ofSeconds(10);

  /** An object for Arm names the module's features, and not those that one function adds. */
  private static final List<String> MORE_OF_ARM =
      List.of("--mattr=+v8.6a,+neon,+fullfp16,+crc,+crypto");

  /** What the tool has printed with these options; nothing if it has failed. */
  public record Listing(List<String> options, String text) {
    private static Listing of(
        List<String> options, Function<List<String>, Subprocess.Result> lister) {
      Subprocess.Result run = lister.apply(options);
      return new Listing(options, run.succeeded() ? run.output() : "");
    }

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
  public static Listing best(Function<List<String>, Subprocess.Result> lister) {
    Listing plain = Listing.of(List.of(), lister);
    if (plain.misread() == 0) {
      return plain;
    }
    Listing other = Listing.of(MORE_OF_ARM, lister);
    return !other.text.isEmpty() && other.misread() < plain.misread() ? other : plain;
  }

  private static Subprocess.Result list(
      String tool, List<String> options, byte[] object, CpuAccount cpu) {
    List<String> command = new ArrayList<>(List.of(tool));
    command.addAll(options);
    command.addAll(List.of("-dr", "--no-leading-addr", "-"));
    return cpu.charge(Subprocess.run(command, object, LIMIT));
  }
}
