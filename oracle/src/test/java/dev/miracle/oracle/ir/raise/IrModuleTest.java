package dev.miracle.oracle.ir.raise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.testing.Mir;
import dev.miracle.selector.testing.Tools;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IrModuleTest {
  /**
   * How each form computes %r, and perhaps %o, of type T from %a, %b, the small %n and the bit %c.
   */
  private static final Map<Form, String> USES =
      Map.ofEntries(
          Map.entry(Form.UNARY, "%r:_(T) = OP %a"),
          Map.entry(Form.COUNT, "%k:_(s32) = OP %a\n%j:_(s8) = G_TRUNC %k\n%r:_(T) = G_ZEXT %j"),
          Map.entry(Form.BINARY, "%r:_(T) = OP %a, %b"),
          Map.entry(Form.SHIFT, "%r:_(T) = OP %a, %n"),
          Map.entry(Form.FUNNEL_SHIFT, "%r:_(T) = OP %a, %b, %x0"),
          Map.entry(Form.OVERFLOW, "%s:_(T), %o:_(s1) = OP %a, %b\n%r:_(T) = G_SELECT %o, %a, %s"),
          Map.entry(Form.CARRY, "%s:_(T), %o:_(s1) = OP %a, %b, %c\n%r:_(T) = G_SELECT %o, %a, %s"),
          Map.entry(Form.DIVREM, "%q:_(T), %m:_(T) = OP %a, %b\n%r:_(T) = G_SUB %q, %m"),
          Map.entry(Form.FIXED_POINT, "%r:_(T) = OP %a, %b, 0"),
          Map.entry(Form.THREE_WAY, "%r:_(T) = OP %a, %b"),
          Map.entry(Form.BIT_FIELD, "%w:_(s64) = G_CONSTANT i64 5\n%r:_(T) = OP %a, %n, %w"),
          Map.entry(Form.EXTEND, "%t:_(s5) = G_TRUNC %a\n%r:_(T) = OP %t"),
          Map.entry(Form.TRUNCATE, "%t:_(s5) = OP %a\n%r:_(T) = G_ZEXT %t"),
          Map.entry(Form.EXTRACT, "%t:_(s5) = OP %a, 3\n%r:_(T) = G_ZEXT %t"),
          Map.entry(Form.INSERT, "%r:_(T) = OP %a, %c, 3"));

  private static final String AROUND =
      """
      %x0:_(s64) = COPY $x0
      %x1:_(s64) = COPY $x1
      %x2:_(s64) = COPY $x2
      %x3:_(s64) = COPY $x3
      %wa:_(s128) = G_MERGE_VALUES %x0, %x1
      %wb:_(s128) = G_MERGE_VALUES %x2, %x3
      %a:_(T) = G_TRUNC %wa
      %b:_(T) = G_TRUNC %wb
      %c:_(s1) = G_TRUNC %x3
      %seven:_(s64) = G_CONSTANT i64 7
      %n:_(s64) = G_AND %x2, %seven
      USE
      %wr:_(s128) = G_ZEXT %r
      %lo:_(s64), %hi:_(s64) = G_UNMERGE_VALUES %wr
      $x0 = COPY %lo
      $x1 = COPY %hi
      RET_ReallyLR implicit $x0, implicit $x1
      """;

  private static final String VECTOR_REGISTERS =
      """
      %q:_(s128) = COPY $q2
      %h:_(s16) = COPY $h0
      %b:_(s8) = G_TRUNC %h
      %w:_(s32) = G_SEXT %h
      $q0 = COPY %q
      $b3 = COPY %b
      $w2 = COPY %w
      RET_ReallyLR implicit $q0, implicit $b3, implicit $w2, implicit $x5
      """;

  private static final String ACCESSES =
      """
      %p:_(p0) = COPY $x0
      %back:_(s64) = G_CONSTANT i64 -4
      %v:_(s32), %q:_(p0) = G_INDEXED_SEXTLOAD %p, %back, 1 :: (load (s16), align 1)
      %e:_(p0) = G_INDEXED_STORE %v, %q, %back, 0 :: (store (s24), align 1)
      %odd:_(s11) = G_TRUNC %v
      G_STORE %odd, %e :: (store (s11), align 1)
      %again:_(s32) = G_ZEXTLOAD %e :: (load (s11), align 1)
      $w1 = COPY %again
      $x0 = COPY %e
      RET_ReallyLR implicit $x0, implicit $w1
      """;

  /** A loop that writes its result register inside, and reads an argument only after it. */
  private static final String LOOP =
      """
      bb.0:
        successors: %bb.1
        %start:_(s32) = COPY $w0
        %four:_(s32) = G_CONSTANT i32 4
      bb.1:
        successors: %bb.1, %bb.2
        %i:_(s32) = G_PHI %start, %bb.0, %next, %bb.1
        %next:_(s32) = G_LSHR %i, %four
        $w0 = COPY %i
        %more:_(s1) = G_ICMP intpred(ugt), %next, %four
        G_BRCOND %more, %bb.1
      bb.2:
        %late:_(s64) = COPY $x2
        $x1 = COPY %late
        RET_ReallyLR implicit $w0, implicit $x1
      """;

  @ParameterizedTest
  @CsvSource({"llc-14, DAG, 0", "llc-22, DAG, 2", "llc-22, FAST, 0"})
  void liftedCodeDoesWhatTheInterpreterSays(String llc, LlcOptions.Isel isel, int level) {
    List<String> bodies = new ArrayList<>(List.of(VECTOR_REGISTERS, ACCESSES, LOOP));
    for (GenericOpcode opcode : GenericOpcode.values()) {
      String use = opcode.domain() == Domain.INTEGER ? USES.get(opcode.form()) : null;
      for (String type : use == null ? List.<String>of() : List.of("s16", "s48", "s64")) {
        String line = use.replace("OP", opcode.name());
        bodies.add(AROUND.replace("USE", line).replace("(T)", "(" + type + ")"));
      }
    }
    LlcOptions options = LlcOptions.of(Tools.require(llc)).withIsel(isel).withOpt(level);
    try (Oracle oracle = new Oracle(LlcBackend.open(options))) {
      List<Verdict> verdicts =
          oracle.judge(
              bodies.stream().map(body -> new Case(Target.AARCH64, Mir.function(body))).toList());
      for (int i = 0; i < bodies.size(); i++) {
        assertThat(verdicts.get(i)).as(bodies.get(i)).isInstanceOf(Verdict.Pass.class);
      }
    }
  }

  @Test
  void keepsOnlyTheFlagsThatTheReleaseHas() {
    String body =
        """
        %a:_(s32) = COPY $w0
        %b:_(s32) = nsw G_ADD %a, %a
        %c:_(s32) = disjoint G_OR %a, %b
        $w0 = COPY %c
        RET_ReallyLR implicit $w0
        """;
    assertThat(lift(body, 14, "f")).contains("add nsw").doesNotContain("disjoint");
    assertThat(lift(body, 22, "f")).contains("add nsw", "or disjoint");
  }

  @Test
  void anyNameIsOneSymbol() {
    String text = lift("RET_ReallyLR", 22, "a \"b\"\n");
    assertThat(Tools.output(text, "opt-22", "-S")).contains("@\"a \\22b\\22\\0A\"()");
  }

  @Test
  void aRefusedFunctionLeavesTheModuleAsItWas() {
    LiftedModule module = new LiftedModule(22);
    String body = "%a:_(s64) = COPY $x0\n%b:_(s64) = G_CTPOP %a\n$x9 = COPY %b\nRET_ReallyLR";
    assertThatThrownBy(() -> module.add(Mir.function(body), "f"))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContaining("$x9");
    assertThat(module.text()).isBlank();
  }

  private static String lift(String body, int release, String name) {
    LiftedModule module = new LiftedModule(release);
    module.add(Mir.function(body), name);
    return module.text();
  }
}
