package dev.miracle.fuzz.cause.known;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.testing.Bugs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds {@code docs/llvm-bugs.md} to the corpus. {@code -Dmiracle.update=true} rewrites it. */
class CauseTableTest {
  private static final Path PAGE = Path.of("../docs/llvm-bugs.md");
  private static final String MARK = "<!-- CauseTableTest writes the rest of this page. -->\n\n";

  @TempDir Path corpus;

  @Test
  void thePageIsUpToDate() {
    String page = Disk.read(PAGE);
    assertThat(page).containsOnlyOnce(MARK);
    String fresh =
        page.substring(0, page.indexOf(MARK) + MARK.length())
            + CauseTable.markdown(CorpusCause.readAll(Path.of("../corpus")));
    if (Boolean.getBoolean("miracle.update")) {
      Disk.write(PAGE, fresh);
    }
    assertThat(PAGE).as("run this test with -Dmiracle.update=true").content().isEqualTo(fresh);
  }

  @Test
  void aRowJoinsTheCasesOfItsCause() {
    writeCorpus();

    assertThat(CauseTable.markdown(CorpusCause.readAll(corpus)))
        .contains("| In all | 1 | 1 | 1 | 0 |", "| In LLVM 23, reached by IR | 1 | 1 | 0 | 0 |")
        .endsWith(
            """
            | [sum](../corpus/arm/b.ll) ([write-up](../corpus/arm/b.md)) | aarch64, arm \
            | global, fast | ir | 14, 22, 23 | [7](https://example.org/7) | `a \\| b` is 0. |
            | [loop](../corpus/aarch64/c.mir) | aarch64 | dag | not measured | 23 | none found \
            | *(hang)* No end. |
            """);
  }

  @ParameterizedTest
  @CsvSource({
    "causes.tsv, aarch64/c.mir, #, entries without a case",
    "causes.tsv, 'b.ll\tsum', 'b.ll\tother', causes without an entry",
    "known.yaml, c.mir, a.mir, known.yaml gives aarch64/c.mir",
    "causes.yaml, 'cause: loop', 'cause: sum', duplicate",
    "causes.yaml, 'reach: ir', 'reach: c', expected optimized-ir",
    "causes.yaml, reach, raech, unknown key"
  })
  void listsThatDisagreeAreRefused(String list, String right, String wrong, String message) {
    writeCorpus();
    Path file = corpus.resolve(list);
    Disk.write(file, Disk.read(file).replace(right, wrong));

    assertThatThrownBy(() -> CorpusCause.readAll(corpus)).hasMessageContaining(message);
  }

  private void writeCorpus() {
    String mir = Disk.read(Bugs.llvmFile("umulo-sub-imm"));
    Disk.write(corpus.resolve("aarch64/a.mir"), mir);
    Disk.write(corpus.resolve("aarch64/c.mir"), mir);
    Disk.write(corpus.resolve("arm/b.ll"), "define i32 @f(i32 %a) {\n  ret i32 %a\n}\n");
    Disk.write(corpus.resolve("arm/b.md"), "");
    Disk.write(
        corpus.resolve("causes.tsv"), "aarch64/a.mir\tsum\narm/b.ll\tsum\naarch64/c.mir\tloop\n");
    Disk.write(
        corpus.resolve("known.yaml"),
        """
        - {case: aarch64/a.mir, versions: 22-, opt: 0, isel: global, link: x}
        - {case: arm/b.ll, versions: 14, isel: fast, link: x}
        - {case: aarch64/c.mir, versions: 23, isel: dag, link: x}
        """);
    Disk.write(
        corpus.resolve("causes.yaml"),
        """
        - {cause: loop, kind: hang, report: none found, what: No end.}
        - cause: sum
          kind: wrong code
          reach: ir
          report: https://example.org/7
          what: "`a | b` is 0."
        """);
  }
}
