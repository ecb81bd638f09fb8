package dev.miracle.selector.mir.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.testing.Mir;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MirParserTest {
  private static final String RETURNS = "name: %s\nbody: |\n  bb.0:\n    RET_ReallyLR\n";

  private static MirFile parse(String text) {
    return MirParser.parse("test.mir", text, AArch64.MACHINE);
  }

  private static Instruction last(MachineFunction function) {
    return Objects.requireNonNull(function.blocks().get(0).last());
  }

  private static String error(MirFile.Entry entry) {
    assertThat(entry).isInstanceOf(MirFile.Malformed.class);
    return ((MirFile.Malformed) entry).error().getMessage();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          $w0 = COPY %7                       | 5:16: use of undefined register %7
          G_BR %bb.3                          | 5:10: use of undefined machine basic block '%bb.3'
          %0:_(p0) = G_FRAME_INDEX %stack.1   | 5:30: use of undefined stack object '%stack.1'
          %0:_(s32) = G_FROB                  | 5:17: unknown machine instruction name 'G_FROB'
          %0:_(s32) = COPY $r0                | 5:22: unknown register 'r0' for aarch64
          %0:gprb(s32) = COPY $w0             | 5:8: unknown register class or register bank 'gprb'
          %0:_(s32) = COPY $w0(s32)           | 5:25: unexpected type on physical register
          %0:_(s32) = G_ADD %0(s64), %0       | 5:26: inconsistent type
          %0:_(s32) = G_ADD %0:gpr, %0        | 5:26: conflicting class or bank
          %0:_(s32) = G_CONSTANT i32          | 5:31: expected an integer, found the end of the line
          %0:_(s32) = G_CONSTANT i32 1 2      | 5:34: expected ',' or the end of the instruction
          %0:_(s32) = G_FCONSTANT float 1.e39 | 5:35: floating point constant invalid for type float
          %0:_(s65537) = G_IMPLICIT_DEF       | 5:10: a type of 65537 bits is wider than the limit
          %0:_(<4097 x s1>) = G_IMPLICIT_DEF  | 5:11: the number of lanes must be from 1 to 4096
          FOO 1 /* a                          | 5:11: the line ends before the closing '*/'
          FOO :: (load (s8), align 3)         | 5:30: an alignment must be a power of two
          FOO :: (load (s8), !range !4)       | 5:31: use of undefined metadata '!4'
          """)
  void reportsPositionAndCause(String line, String expected) {
    assertThat(error(Mir.entry(Mir.file(line)))).startsWith("test.mir:" + expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          %0:_(<vscale x 2 x s64>) = G_IMPLICIT_DEF | scalable vectors
          %0:_(s128) = COPY $x0_x1                  | the register 'x0_x1'
          %0:_(bf16) = G_FCONSTANT bfloat 1.0       | G_FCONSTANT on bfloat (bf16)
          G_STORE $w0, $x0 :: (store unknown-size)  | G_STORE of unknown size
          INLINEASM &"nop", 1                       | inline assembly
          %0:_(s32) = G_ADD %0, %0                  | line 5 reads %0 before anything defines it
          """)
  void namesWhatTheModelCannotHold(String line, String reason) {
    assertThat(Mir.entry(Mir.file(line)))
        .isInstanceOfSatisfying(
            MirFile.Unsupported.class, entry -> assertThat(entry.reason()).isEqualTo(reason));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %0:_(i32) = COPY $w0 /* a */ ; b                   | %0:_(s32) = COPY $w0
          %0:_(<4 x f32>) = COPY killed $q0, debug-location !3 | %0:_(<4 x s32>) = COPY $q0
          %0:_(s8) = G_CONSTANT i8 255                       | %0:_(s8) = G_CONSTANT i8 -1
          %0:_(s16) = G_FCONSTANT half -1.5                  | %0:_(s16) = G_FCONSTANT half 0xHBE00
          %0:_(s16) = G_FCONSTANT half 0x3E70000000000000    | %0:_(s16) = G_FCONSTANT half 0xH0001
          %0:_(s32) = G_FCONSTANT float f0x3F800000          | %0:_(s32) = G_FCONSTANT float 1.000000e+00
          %0:_(s32) = G_FCONSTANT float -inf                 | %0:_(s32) = G_FCONSTANT float 0xFFF0000000000000
          FOO :: (load 4 from %ir.p + 2, basealign 8, !tbaa !1) | FOO :: (load (s32), align 2)
          FOO :: (store (s24) into `ptr null`)               | FOO :: (store (s24), align 4)
          """)
  void readsOtherSpellings(String written, String canonical) {
    assertThat(MirPrinter.print(last(Mir.function(written)))).isEqualTo(canonical);
  }

  @Test
  void readsTheSpellingsOfLaterReleases() {
    MachineFunction function =
        Mir.function(
            """
            %f:_(f32) = COPY $s0
            %i:_(i32) = G_BITCAST %f
            %n:_(i32) = G_CTLZ_ZERO_POISON %i
            DBG_VALUE %n, $noreg, !1, !DIExpression()
            """);
    assertThat(function.blocks().get(0))
        .extracting(Instruction::opcode)
        .containsExactly(GenericOpcode.COPY, GenericOpcode.COPY, GenericOpcode.G_CTLZ_ZERO_UNDEF);
  }

  @Test
  void guessesSuccessorsOnlyWhereNoneAreStated() {
    List<Block> blocks =
        Mir.function(
                """
                bb.7.entry:
                  %c:_(s32) = COPY $w0
                  G_BRCOND %c, %bb.2
                bb.1:
                  successors:
                bb.2:
                  RET_ReallyLR
                bb.3:
                """)
            .blocks();
    assertThat(blocks.get(0).successors()).containsExactly(blocks.get(2), blocks.get(1));
    assertThat(blocks.subList(1, 4)).allMatch(block -> block.successors().isEmpty());
  }

  @Test
  void resolvesRangesAndTheTripleFromTheModule() {
    String text =
        "--- |\n  target triple = \"aarch64--\"\n  !3 = !{i8 0, i8 2}\n...\n"
            + Mir.file("%p:_(p0) = COPY $x0\n%v:_(s8) = G_LOAD %p :: (load (s8), !range !3)");
    assertThat(MirParser.module("test.mir", text).triple()).isEqualTo("aarch64--");
    assertThat(last(Mir.parse(text)).access().range())
        .containsExactly(IntConstant.of(8, 0), IntConstant.of(8, 2));
  }

  @Test
  void oneBadFunctionHidesNoOther() {
    String text =
        "\uFEFF# comment\n---\n"
            + RETURNS.formatted("a")
            + "---\nname: b\nstack: [\n...\n"
            + RETURNS.formatted("c")
            + "---\n"
            + RETURNS.formatted("a");
    List<MirFile.Entry> entries = parse(text.replace("\n", "\r\n")).entries();
    assertThat(entries)
        .extracting(entry -> entry.name() + entry.line() + entry.getClass().getSimpleName())
        .containsExactly("a3Parsed", "b8Malformed", "c11Parsed", "a16Malformed");
    Instruction exit = last(((MirFile.Parsed) entries.get(2)).function());
    assertThat(List.of(exit.line(), exit.column())).containsExactly(14, 5);
  }

  @Test
  void refusesWhatIsNoMirFile() {
    assertThatThrownBy(() -> parse("# nothing\n"))
        .hasMessage("test.mir:1:1: the file holds no machine function");
    assertThatThrownBy(() -> parse(" ".repeat(Limits.FILE_CHARACTERS + 1)))
        .hasMessageContaining("64 MiB");
    assertThat(error(Mir.entry("name: f\nab\0"))).startsWith("test.mir:2:3: the character U+0000");
    assertThat(error(Mir.entry("name: " + "[".repeat(100_000)))).contains("nested deeper");
    assertThat(error(Mir.entry("define void @f() {\n}\n"))).contains("expected a machine function");
  }

  @Test
  void handlesAHundredThousandInstructionsAndTwentyThousandBlocks() {
    StringBuilder body = new StringBuilder("bb.0:\n%0:_(s32) = COPY $w0\n");
    for (int i = 1; i < 100_000; i++) {
      body.append(i % 5 == 0 ? "bb." + i + ":\n" : "")
          .append("%" + i + ":_(s32) = G_ADD %" + (i - 1) + ", %0\n");
    }
    MachineFunction function = Mir.function(body.toString());
    assertThat(Verifier.verify(function)).isEmpty();
    assertThat(MirPrinter.print(function)).endsWith("%99999:_(s32) = G_ADD %99998, %0\n...\n");
  }
}
