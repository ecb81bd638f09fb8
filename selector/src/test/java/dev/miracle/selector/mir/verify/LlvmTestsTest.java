package dev.miracle.selector.mir.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirFile;
import dev.miracle.selector.mir.text.MirParser;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.testing.Mir;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reads and verifies the MIR of LLVM's own test suite. */
class LlvmTestsTest {
  private static List<MirFile.Entry> entries(Path file) throws IOException {
    return MirParser.parse(file.toString(), Files.readString(file), AArch64.MACHINE).entries();
  }

  private static List<Violation> violations(MirFile.Entry entry) {
    assertThat(entry).isNotInstanceOf(MirFile.Malformed.class);
    MachineFunction function =
        entry instanceof MirFile.Parsed parsed
            ? parsed.function()
            : ((MirFile.Unsupported) entry).outline();
    return function == null ? List.of() : Verifier.verify(function);
  }

  @Test
  void everyAArch64FunctionParsesVerifiesAndPrints() throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.list(Tools.llvmTests().resolve("CodeGen/AArch64/GlobalISel"))) {
      files = all.filter(file -> file.toString().endsWith(".mir")).toList();
    }
    assertThat(files).isNotEmpty();
    for (Path file : files) {
      for (MirFile.Entry entry : entries(file)) {
        assertThat(violations(entry)).as("%s in %s", entry.name(), file).isEmpty();
        if (entry instanceof MirFile.Parsed parsed) {
          String printed = MirPrinter.print(parsed.function());
          assertThat(MirPrinter.print(Mir.parse(printed))).isEqualTo(printed);
        }
      }
    }
  }

  /**
   * A row of the table is a file, a function, llc's message and the instruction as llc prints it.
   */
  @Test
  void everyErrorOfLlcIsReportedInItsWords() throws IOException {
    Path table = Tools.llvmTests().resolve("verifier-errors.tsv");
    assumeTrue(Files.exists(table), "there is no table of llc's errors");
    List<String> rows = Files.readAllLines(table);
    List<String> missed = new ArrayList<>();
    for (String row : rows.subList(1, rows.size())) {
      String[] cells = row.split("\t");
      boolean reported =
          entries(table.resolveSibling(cells[0])).stream()
              .filter(entry -> entry.name().equals(cells[1]))
              .flatMap(entry -> violations(entry).stream())
              .anyMatch(
                  violation ->
                      violation.message().equals(cells[2])
                          && violation.instruction() != null
                          && head(MirPrinter.print(violation.instruction()))
                              .equals(head(cells[3])));
      if (!reported) {
        missed.add(row);
      }
    }
    assertThat(missed).isEmpty();
  }

  /** The defs and the opcode. llc renumbers registers, so numbers are left out. */
  private static String head(String instruction) {
    return instruction.replaceFirst("(G_\\w+).*", "$1").replaceAll("%\\d+", "%");
  }
}
