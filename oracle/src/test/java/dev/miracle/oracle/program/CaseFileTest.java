package dev.miracle.oracle.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.oracle.program.input.InputLine;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CaseFileTest {
  private static final String INPUT = "# input: w0=0x3 -> w0=0x3\n";

  @TempDir Path folder;

  private static String function(String name) {
    return """
    ---
    name: %s
    body: |
      bb.0:
        %%0:_(s32) = COPY $w0
        $w0 = COPY %%0(s32)
        RET_ReallyLR implicit $w0
    ...
    """
        .formatted(name);
  }

  private static CaseFile parse(String text) {
    return CaseFile.parse("a.mir", text, null);
  }

  private static List<String> inputs(Case read) {
    return read.inputs().stream().map(InputLine::print).toList();
  }

  @Test
  void inputLinesBelongToTheNextName() {
    String inside = function("h").replace("name:", "# input: x1=3\nname:");
    List<Case> cases =
        parse("# input: x1=1\n# input: x1=2\n" + function("f") + function("g") + inside).cases();
    assertThat(cases.stream().map(CaseFileTest::inputs))
        .containsExactly(List.of("x1=0x1", "x1=0x2"), List.of(), List.of("x1=0x3"));
  }

  @Test
  void anInputLineAfterTheLastNameIsAnError() {
    assertThatThrownBy(parse(function("f") + INPUT)::cases)
        .hasMessageContaining("a.mir:9:10: an input line belongs to the next 'name:'");
  }

  @Test
  void aBadInputLineSpoilsOnlyItsOwnFunction() {
    List<CaseEntry> entries =
        parse("# input: w0=1 y9=2\n" + function("f") + INPUT + function("g")).entries();
    assertThat(((CaseEntry.Malformed) entries.get(0)).error())
        .hasMessageStartingWith("a.mir:1:15: ");
    assertThat(inputs(((CaseEntry.Ready) entries.get(1)).completed())).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# Input: w0=1",
        "# inputs: w0=1",
        "# inptu: w0=1",
        "# input w0=1",
        "# input; w0=1",
        "# input 2: mem+8=00",
        "## input: w0=1",
        "; input: w0=1",
        "--- # input: w0=1",
        "#   -> w0=1",
        "# w0=1 -> w0=2",
        "# Target: aarch64",
        "# traget: arm",
        "# target aarch64"
      })
  void aMistypedDirectiveIsAnError(String line) {
    assertThatThrownBy(() -> parse(line + "\n" + function("f")))
        .hasMessageMatching("a.mir:1:\\d+: this comment looks like a stated .*");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# Input is a vector.",
        "# int x0 = 1;",
        "# x = p->y",
        "# init n = 4",
        "# expected: w0=1",
        "# Target: any",
        "# off: input: w0=1"
      })
  void proseIsNoDirective(String line) {
    assertThat(parse(line + "\n" + function("f")).cases().get(0).inputs()).isEmpty();
  }

  static Stream<String> spellings() {
    String plain = "# target: aarch64\n" + INPUT + function("f");
    return Stream.of(
        "\uFEFF" + plain,
        plain.replace("\n", "\r\n"),
        plain.replace("\n", "  \n"),
        plain.replace("# input: ", "#input :\t"),
        plain.strip());
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void whiteSpaceChangesNothing(String text) {
    assertThat(CaseWriter.write(parse(text).cases().get(0)))
        .isEqualTo(CaseWriter.write(parse(INPUT + function("f")).cases().get(0)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'# RUN: llc -mtriple=riscv32'                                   | the triple riscv32",
        "'# RUN: llc -mtriple arm64eb--'                                 | the triple arm64eb--",
        "'--- |\n  target triple = \"x86_64\"\n...'                      | the triple x86_64",
        "'# target: aarch64\n# RUN: llc -mtriple=riscv32'                |",
        "'# RUN: llc -mtriple=riscv32\n# RUN: llc -mtriple arm64-apple-ios' |",
        "'# RUN: llc -mtriple=riscv32\n"
            + "--- |\n"
            + "  target triple = \"aarch64\"\n"
            + "...' | the triple riscv32",
        "'# RUN: llc -mtriple=thumbv7eb'                                 | the triple thumbv7eb",
        "'# RUN: llc -mtriple=aarch64 -march=aarch64_32'                 | the triple aarch64_32",
        "'# RUN: llc -mtriple=arm64_32-apple-watchos'                    | the triple arm64_32",
        "'# RUN: llc -mtriple=aarch64-linux-gnu_ilp32'                   | the triple aarch64-",
        "'--- |\n  target datalayout = \"E-m:e\"\n...'                   | the data layout E",
        "'--- |\n  target datalayout = \"e-p:32:32\"\n...'               | the data layout e",
        "'# Not a RUN line: -mtriple=riscv32'                            |"
      })
  void theTargetComesFromTheFirstSourceThatNamesOne(String header, String obstacle) {
    String text = header + "\n" + function("f");
    CaseEntry entry = parse(text).entries().get(0);
    if (obstacle == null) {
      assertThat(entry).isInstanceOf(CaseEntry.Ready.class);
    } else {
      assertThat(((CaseEntry.Unsupported) entry).reason()).startsWith(obstacle);
    }
    assertThat(CaseFile.parse("a.mir", text, Target.AARCH64).cases()).hasSize(1);
  }

  @Test
  void anUnknownOrSecondTargetIsAnError() {
    assertThatThrownBy(() -> parse("# target: arch64\n" + function("f")))
        .hasMessageStartingWith("a.mir:1:11: unknown target");
    assertThatThrownBy(() -> parse("# target: aarch64\n# target: arm\n" + function("f")))
        .hasMessageStartingWith("a.mir:2:11: a file has one target");
  }

  @Test
  void writtenCommentsStayComments() {
    Case read = parse(INPUT + function("f")).cases().get(0);
    String text = CaseWriter.write(read, List.of("two\nname: lines", "bell \u0007"));
    assertThat(text).startsWith("# two\n# name: lines\n# bell\n# target: aarch64\n" + INPUT);
    assertThat(CaseWriter.write(parse(text).cases().get(0))).isEqualTo(CaseWriter.write(read));
  }

  static Stream<byte[]> damagedFiles() {
    String whole = function("f");
    return Stream.of(
        new byte[0],
        new byte[] {0x7f, 'E', 'L', 'F', 2, 1, 0, 0, -1},
        whole.getBytes(StandardCharsets.UTF_16),
        whole.substring(0, whole.indexOf("32) = COPY")).getBytes(StandardCharsets.UTF_8),
        whole.replace("$w0", "$eax").getBytes(StandardCharsets.UTF_8));
  }

  @ParameterizedTest
  @MethodSource("damagedFiles")
  void damageIsReportedWithItsPosition(byte[] content) throws IOException {
    Path file = Files.write(folder.resolve("a.mir"), content);
    assertThatThrownBy(() -> CaseFile.read(file, null).cases())
        .isInstanceOf(InputException.class)
        .hasMessageMatching(".*a\\.mir:\\d+:\\d+: .+");
  }

  @Test
  void anOversizedFileIsRefused() throws IOException {
    Path file = folder.resolve("a.mir");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(1L << 32);
    }
    assertThatThrownBy(() -> CaseFile.read(file, null)).hasMessageContaining("larger than");
  }
}
