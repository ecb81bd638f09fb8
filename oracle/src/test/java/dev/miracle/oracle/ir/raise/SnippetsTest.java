package dev.miracle.oracle.ir.raise;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.testing.Mir;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Floats, vectors, compound accesses and Arm's registers, through SelectionDAG and QEMU. */
class SnippetsTest {
  static final List<Target> ARM_TARGETS = List.of(Target.ARM, Target.THUMB2, Target.MVE);
  static final List<Target> ARM_AND_MVE = List.of(Target.ARM, Target.MVE);

  private static final Pattern RESULT = Pattern.compile("%r:_\\(([^)]*)\\)");

  private static final String AROUND =
      """
      %p:_(p0) = COPY $POINTER
      %i:_(s32) = COPY $INTEGER
      %a:_(<4 x s32>) = COPY $q0
      %b:_(<4 x s32>) = COPY $q1
      %d:_(s64) = COPY $d4
      %xy:_(s64) = COPY $d6
      %x:_(s32), %y:_(s32) = G_UNMERGE_VALUES %xy
      %m:_(<4 x s1>) = G_ICMP intpred(ult), %a, %b
      SNIPPET
      G_STORE %r, %p :: (store (RESULT), align 1)
      """;

  /** Reads and writes the parts of a register apart, and leaves gaps for back-filling. */
  private static final String PARTS =
      """
      %a:_(s32) = COPY $s1
      %b:_(s64) = COPY $d3
      %c:_(s32) = COPY $s14
      %w:_(<4 x s32>) = COPY $q2
      %n:_(s32) = COPY $r2
      $q1 = COPY %w
      $s6 = COPY %a
      $s1 = COPY %n
      $d5 = COPY %b
      $r3 = COPY %c
      RETURN implicit $q1, implicit $s1, implicit $d5, implicit $r3
      """;

  /** The first lane is poison, which must not spread to the second on its way out. */
  private static final String ONE_POISON_LANE =
      """
      %a:_(<2 x s32>) = COPY $d0
      %far:_(s32) = G_CONSTANT i32 32
      %one:_(s32) = G_CONSTANT i32 1
      %by:_(<2 x s32>) = G_BUILD_VECTOR %far, %one
      %r:_(<2 x s32>) = G_SHL %a, %by
      $d1 = COPY %r
      RETURN implicit $d1
      """;

  @ParameterizedTest
  @CsvSource({"llc-22, aarch64", "llc-22, arm", "llc-22, mve", "llc-19, mve", "llc-14, aarch64"})
  void liftedCodeDoesWhatTheInterpreterSays(String llc, String id) throws IOException {
    Target target = Target.named(id).orElseThrow();
    boolean is64 = target.equals(Target.AARCH64);
    List<String> bodies = new ArrayList<>();
    for (String snippet : snippets()) {
      bodies.add(
          AROUND
              .replace("SNIPPET", snippet)
              .replace("RESULT", RESULT.matcher(snippet).results().toList().get(0).group(1))
              .replace("POINTER", is64 ? "x0" : "r0")
              .replace("INTEGER", is64 ? "w1" : "r1")
              .replace("(W)", is64 ? "(s64)" : "(s32)")
              .replace("iW", is64 ? "i64" : "i32"));
    }
    List<Verdict> verdicts = judge(llc, target, bodies);
    SoftAssertions.assertSoftly(
        softly -> {
          for (int i = 0; i < bodies.size(); i++) {
            Verdict verdict = verdicts.get(i);
            boolean isTooNew = !llc.equals("llc-22") && verdict.detail().contains("before LLVM");
            if (!isTooNew) {
              softly.assertThat(verdict).as(bodies.get(i)).isInstanceOf(Verdict.Pass.class);
            }
          }
        });
  }

  @ParameterizedTest
  @FieldSource("ARM_TARGETS")
  void valuesTravelInTheRegistersThatTheCodeNames(Target target) {
    assertThat(judge("llc-22", target, List.of(PARTS, ONE_POISON_LANE)))
        .allMatch(Verdict.Pass.class::isInstance);
  }

  @ParameterizedTest
  @FieldSource("ARM_AND_MVE")
  void lanesAreFrozenBeforeTheyShareADouble(Target target) {
    LiftedModule module = new LiftedModule(22);
    module.add(parse(target, ONE_POISON_LANE).function(), "f");
    assertThat(module.text()).containsSubsequence("shl", "freeze <2 x i32>", "to double");
  }

  private static List<Verdict> judge(String llc, Target target, List<String> bodies) {
    LlcOptions options = LlcOptions.of(Tools.require(llc)).withIsel(LlcOptions.Isel.DAG);
    try (Oracle oracle = new Oracle(LlcBackend.open(options))) {
      return oracle.judge(bodies.stream().map(body -> parse(target, body)).toList());
    }
  }

  private static Case parse(Target target, String body) {
    String exit = (target.triple().startsWith("thumb") ? "tBX_RET" : "BX_RET") + " 14, $noreg,";
    CaseFile file = CaseFile.parse("test.mir", Mir.file(body.replace("RETURN", exit)), target);
    assertThat(file.cases()).as("%s in %s", file.entries(), body).hasSize(1);
    return file.cases().get(0);
  }

  private static List<String> snippets() throws IOException {
    List<String> snippets = new ArrayList<>();
    try (InputStream stream = SnippetsTest.class.getResourceAsStream("snippets.txt")) {
      for (String paragraph : new String(stream.readAllBytes(), UTF_8).split("\n\n", -1)) {
        String[] firstAndRest = paragraph.strip().split("\n", 2);
        if (paragraph.contains(" OP ")) {
          for (String opcode : firstAndRest[0].split(" ", -1)) {
            snippets.add(firstAndRest[1].replace(" OP ", " " + opcode + " "));
          }
        } else if (!paragraph.startsWith(";")) {
          snippets.add(paragraph.strip());
        }
      }
    }
    return snippets;
  }
}
