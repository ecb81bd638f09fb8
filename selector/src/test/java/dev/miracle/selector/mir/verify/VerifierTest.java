package dev.miracle.selector.mir.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.text.MirFile;
import dev.miracle.selector.testing.Mir;
import dev.miracle.selector.testing.Tools;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerifierTest {
  private static final String VALUES =
      """
      %i:_(s32) = G_IMPLICIT_DEF
      %l:_(s64) = G_IMPLICIT_DEF
      %p:_(p0) = G_IMPLICIT_DEF
      %v:_(<2 x s32>) = G_IMPLICIT_DEF
      %x:gpr64 = IMPLICIT_DEF
      %xsp:gpr64sp = IMPLICIT_DEF
      """;

  /** A slash stands for a line break. */
  private static String file(String lines) {
    return Mir.file(VALUES + lines.replace(" / ", "\n"))
        .replace("body:", "tracksRegLiveness: true\nbody:");
  }

  private static List<String> messages(String file) {
    return Verifier.verify(Mir.parse(file)).stream().map(Violation::message).toList();
  }

  /** Each function breaks one rule, and llc has to find the same fault in the same words. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "%r:_(s32) = G_ADD %i, %l",
        "%r:_(s32) = G_ADD %i",
        "%r:_(s32) = G_ADD %i, %i, %i",
        "%r:_(s32) = G_ADD %i, 1",
        "%r:_(s64) = COPY $w0",
        "%r:_(s64) = COPY %p",
        "%r:_(s1) = G_ICMP intpred(eq), %v, %v",
        "%r:_(s32) = G_BITCAST %i",
        "%r:_(s32) = G_BITCAST %v",
        "%r:_(s64) = G_BITCAST %p",
        "%r:_(s64) = G_PTRTOINT %l",
        "%r:_(s64) = G_INTTOPTR %l",
        "%r:_(s32) = G_ZEXT %l",
        "%r:_(s32) = G_TRUNC %p",
        "%r:_(s64) = G_FPTRUNC %i",
        "%r:_(s32) = G_ZEXTLOAD %p :: (load (s32))",
        "%r:_(<2 x s32>) = G_UBFX %v, %i, %i",
        "%r:_(s1) = G_SCMP %i, %i",
        "%r:_(s8) = G_UCMP %p, %p",
        "%r:_(p0) = G_UCMP %i, %i",
        "%r:_(s8) = G_UCMP %v, %v",
        "%r:_(s32) = G_ABDS %i, %l",
        "%r:_(p0) = G_UMIN %p, %p",
        "%r:_(s64) = G_LROUND %p",
        "%r:_(<2 x s32>) = G_SHUFFLE_VECTOR %v, %v, shufflemask(0, 4)",
        "%r:_(<2 x s32>) = G_SHUFFLE_VECTOR %v, %v, shufflemask(0, 1, 2)",
        "%r:_(<2 x s32>) = G_SHUFFLE_VECTOR %i, %i, shufflemask(0, 1)",
        "%r:_(<2 x s16>) = G_SHUFFLE_VECTOR %v, %v, shufflemask(0, 1)",
        "%r:_(s32) = G_EXTRACT_VECTOR_ELT %i, %l",
        "%r:_(<2 x s32>) = G_INSERT_VECTOR_ELT %v, %v, %l",
        "%r:_(<2 x s32>) = G_VECREDUCE_ADD %v",
        "%r:_(s32) = G_VECREDUCE_SEQ_FADD %i, %i",
        "%r:_(<2 x s32>) = G_SPLAT_VECTOR %i",
        "%r:_(<2 x s32>) = G_STEP_VECTOR i32 0",
        "%r:_(s32) = G_INTRINSIC 0",
        "G_MEMCPY %p, %p, %l, 2 :: (store (s8)), (load (s8))",
        "G_MEMCPY_INLINE %p, %l, %l :: (store (s8)), (load (s8))",
        "G_MEMSET %l, %i, %l, 0 :: (store (s8))",
        "%r:gpr64sp = ADDXri $xzr, 0, 0",
        "%r:gpr64 = ADDXrr %x, %xsp",
        "%r:gpr64 = ADDXrr %x, %l",
        "%r:_(s32) = G_FREEZE %nowhere:_(s32)",
        "RET_ReallyLR / %r:_(s32) = G_FREEZE %i",
        "bb.1: / %r:_(s32) = G_PHI",
        "bb.1: / %r:_(s32) = G_PHI %i, %bb.0, %i, %bb.1",
        "bb.1: / %q:_(s32) = G_FREEZE %i / %r:_(s32) = G_PHI %i, %bb.0",
        "G_BRCOND %i, %bb.2 / bb.1: / %q:_(s32) = G_FREEZE %i / bb.2: / %r:_(s32) = G_FREEZE %q",
      })
  void agreesWithLlc(String lines) {
    String file = file(lines);
    List<String> messages = messages(file);
    String theirs =
        Tools.run(
                file,
                "llc-22",
                "-mtriple=aarch64",
                "-x=mir",
                "-run-pass=none",
                "--disable-symbolication",
                "-o",
                "-")
            .output();
    assertThat(messages)
        .isNotEmpty()
        .allSatisfy(message -> assertThat(theirs).contains("Bad machine code: " + message));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %i:_(s32) = G_FREEZE %i                       | Multiple virtual register defs in SSA form
          %r:_(s1) = G_ICMP floatpred(oeq), %i, %i      | Expected an integer predicate.
          G_BRCOND %i, 1                                | Expected a basic block operand.
          %r:_(s32) = G_SMULFIX %i, %i, %i              | Expected an immediate operand.
          %r:_(s32) = G_CTPOP %v                        | operand types must be all-vector or all-scalar
          %r:_(s32) = G_VECTOR_COMPRESS %i, %i, %i      | G_VECTOR_COMPRESS operates on vectors
          %r:_(s32) = G_INDEXED_LOAD %p, %l, 1, 0       | Explicit definition marked as use
          %r:gpr64sp = ADDXri %xsp, 4096, 0             | ADDXri operand
          bb.1: / successors: / G_BR %bb.1              | MBB exits via jump or conditional branch
          G_MASKED_STORE %v, %p, %v :: (store (<2 x s32>)) | G_MASKED_STORE needs a vector
          """)
  void rejectsWhatThePassesCouldNotWalk(String lines, String message) {
    assertThat(messages(file(lines))).anyMatch(found -> found.startsWith(message));
  }

  @Test
  void acceptsALoopAndPlacesAFault() {
    String loop =
        "bb.1: / %n:_(s32) = G_PHI %i, %bb.0, %m, %bb.1 / %m:_(s32) = G_ADD %n, %i / G_BR %bb.1";
    assertThat(messages(file(loop))).isEmpty();
    assertThat(Verifier.verify(Mir.parse(file(loop.replace("%n, %i", "%n, %l")))))
        .singleElement()
        .extracting(Violation::line, Violation::column)
        .containsExactly(14, 5);
  }

  /** A rule that cast blindly would throw on one of these. */
  @Test
  void survivesEveryOpcodeWithOperandsOfAnyKind() {
    Random random = new Random(1);
    List<String> operands =
        List.of("%i", "%p", "%v", "%x", "%x.sub_32", "$w0", "-1", "i8 1", "%bb.0", "@g");
    for (GenericOpcode opcode : GenericOpcode.values()) {
      for (int count = 0; count < 6; count++) {
        String uses =
            random
                .ints(count, 0, operands.size())
                .mapToObj(operands::get)
                .collect(Collectors.joining(", "));
        String text = (random.nextInt(4) == 0 ? "" : "%r:_(s32) = ") + opcode + " " + uses;
        if (Mir.entry(file(text)) instanceof MirFile.Parsed parsed) {
          assertThat(Verifier.verify(parsed.function()))
              .as(text)
              .allMatch(violation -> violation.line() == 12);
        }
      }
    }
  }
}
