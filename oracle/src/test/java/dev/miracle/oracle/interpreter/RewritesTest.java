package dev.miracle.oracle.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.interpreter.Outcome.Returned;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected numbers come from Java's own arithmetic. */
class RewritesTest {
  /** The product of these is inexact, and cancels {@link #C} once it is rounded. */
  private static final float A = 1.1f;

  private static final float B = 1.7f;
  private static final float C = -(A * B);
  private static final float FUSED = Math.fma(A, B, C);

  private static final int ONE = 0x3f800000;
  private static final int FOUR = 0x40800000;

  /** Each instruction whose def has no type gives an {@code s32}; {@code %r} is the result. */
  private static List<Float> results(String body, float a, float b, float c) {
    String text =
        "%a = COPY $s0; %b = COPY $s1; %c = COPY $s2;"
            + body
            + "; $s0 = COPY %r; RET_ReallyLR implicit $s0";
    Returned returned =
        run(
            text.replaceAll("(%\\w+) =", "$1:_(s32) ="),
            "s0=%s s1=%s s2=%s".formatted(bits(a), bits(b), bits(c)));
    assertThat(returned.isFullyDefined()).isTrue();
    return returned.allowed().stream()
        .map(each -> Float.intBitsToFloat((int) each.registers().get(0).low()))
        .toList();
  }

  @Test
  void aReciprocalKeepsThePromisesOfItsQuotient() {
    String body =
        "%%a:_(s32) = COPY $s0; %%b:_(s32) = COPY $s1; %%r:_(s32) = %s G_FDIV %%a, %%b;"
            + " $s0 = COPY %%r; RET_ReallyLR implicit $s0";
    String tinyByTiny = "s0=0x1 s1=0x1";
    assertThat(run(body.formatted("ninf"), tinyByTiny).isFullyDefined()).isTrue();
    assertThat(run(body.formatted("ninf arcp"), tinyByTiny).hasDefinedOutput()).isFalse();
    assertThat(run(body.formatted("ninf arcp"), "s0=0x0 s1=0x0").hasDefinedOutput()).isFalse();
  }

  private static Returned run(String body, String input) {
    return (Returned) Interpreter.of(Snippets.function(body)).run(Snippets.input(input));
  }

  private static String bits(float number) {
    return "0x" + Integer.toHexString(Float.floatToRawIntBits(number));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | %r = contract G_FADD %p, %c
          true  | %r = contract G_FADD %c, %p
          true  | %n = G_FNEG %p; %r = contract G_FSUB %c, %n
          true  | %r = contract G_FMAD %a, %b, %c
          true  | %k = G_FCONSTANT float 1.0; %r = contract G_FMA %p, %k, %c
          true  | %s:_(p0) = G_FRAME_INDEX %stack.0; G_STORE %p, %s :: (store (s32)); %l = G_LOAD %s :: (load (s32)); %r = contract G_FADD %l, %c
          true  | %z = G_FCONSTANT float 0.0; %v:_(<2 x s32>) = G_BUILD_VECTOR %z, %z; %s = contract G_VECREDUCE_SEQ_FADD %p, %v; %r = contract G_FADD %s, %c
          true  | %w:_(s64) = G_FPEXT %p; %d:_(s64) = G_FPEXT %c; %s:_(s64) = contract G_FADD %w, %d; %r = G_FPTRUNC %s
          false | %r = G_FADD %p, %c
          false | %r = arcp afn G_FADD %p, %c
          false | %q = G_FMUL %a, %b; %r = contract G_FADD %q, %c
          """)
  void aSumIsFusedOnlyIfBothOperationsAllowIt(boolean fuses, String body) {
    assertThat(results("%p = contract G_FMUL %a, %b;" + body, A, B, C))
        .hasSameElementsAs(fuses ? List.of(0f, FUSED) : List.of(0f));
  }

  @Property(tries = 200, seed = "1")
  void eitherOfTwoProductsIsFusedButNotBoth(
      @ForAll @IntRange(min = ONE, max = FOUR) int x,
      @ForAll @IntRange(min = ONE, max = FOUR) int y,
      @ForAll @IntRange(min = ONE, max = FOUR) int z) {
    float a = Float.intBitsToFloat(x);
    float b = Float.intBitsToFloat(y);
    float c = Float.intBitsToFloat(z);
    String body =
        "%p = contract G_FMUL %a, %b; %q = contract G_FMUL %c, %c; %r = contract G_FSUB %p, %q";
    assertThat(results(body, a, b, c))
        .hasSameElementsAs(
            List.of(a * b - c * c, Math.fma(a, b, -(c * c)), Math.fma(-c, c, a * b)));
  }

  @Property(tries = 200, seed = "1")
  void aQuotientMayUseTheReciprocal(
      @ForAll @IntRange(min = ONE, max = FOUR) int x,
      @ForAll @IntRange(min = ONE, max = FOUR) int y) {
    float a = Float.intBitsToFloat(x);
    float b = Float.intBitsToFloat(y);
    assertThat(results("%r = arcp G_FDIV %a, %b", a, b, 0))
        .hasSameElementsAs(List.of(a / b, a * (1 / b)));
    assertThat(results("%r = contract afn G_FDIV %a, %b", a, b, 0)).containsExactly(a / b);
    assertThat(results("%q = arcp G_FDIV %b, %c; %r = arcp G_FDIV %a, %q", a, b, A))
        .contains(a / (b / A), a * (A / b));
    assertThat(results("%q = arcp G_FDIV %c, %b; %r = arcp G_FMUL %a, %q", a, b, A))
        .contains(a / (b / A), a * (A / b));
  }

  @Test
  void eachResultIsFollowedThroughBranches() {
    String body =
        """
        %p = contract G_FMUL %a, %b; %s = contract G_FADD %p, %c; %z = G_FCONSTANT float 0.0
        %t:_(s1) = G_FCMP floatpred(oeq), %s, %z; G_BRCOND %t, %bb.2
        bb.1:; G_BR %bb.2; bb.2:; %r = G_PHI %a, %bb.0, %b, %bb.1\
        """;
    assertThat(results(body, A, B, C)).containsExactly(A, B);
  }

  @ParameterizedTest
  @CsvSource({"4, 16, true", "8, 256, true", "16, 256, false"})
  void lanesChooseApartUntilThereAreTooMany(int lanes, int count, boolean exact) {
    String vector = "<" + lanes + " x s32>";
    StringBuilder body =
        new StringBuilder(
            "%a:_(s32) = COPY $s0; %b:_(s32) = COPY $s1; %c:_(s32) = COPY $s2; %m:_(p0) = COPY"
                + " $x0;");
    for (String name : List.of("a", "b", "c")) {
      body.append("%%v%1$s:_(V) = G_SPLAT_VECTOR %%%1$s;".formatted(name));
    }
    body.append("%p:_(V) = contract G_FMUL %va, %vb; %r:_(V) = contract G_FADD %p, %vc;");
    body.append("G_STORE %r, %m :: (store (V)); RET_ReallyLR");
    Returned returned =
        run(
            body.toString().replace("(V)", "(" + vector + ")"),
            "x0=mem s0=%s s1=%s s2=%s".formatted(bits(A), bits(B), bits(C)));

    assertThat(returned.alternatives()).hasSizeBetween(Math.min(count, 128), count);
    assertThat(returned.isFullyDefined()).isEqualTo(exact);
    long bothFused = 0x100000001L * Integer.toUnsignedLong(Float.floatToRawIntBits(FUSED));
    assertThat(returned.allowed())
        .anyMatch(each -> each.memory().stream().allMatch(word -> word.admits(bothFused)));
    assertThat(returned.memory()).allMatch(word -> word.admits(0) && word.admits(bothFused));
  }
}
