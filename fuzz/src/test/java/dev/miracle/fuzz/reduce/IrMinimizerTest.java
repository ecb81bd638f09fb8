package dev.miracle.fuzz.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.reduce.edit.Definedness;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.fuzz.testing.IrCases;
import dev.miracle.fuzz.testing.PlantedFault;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.inputs.InputBudget;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class IrMinimizerTest {
  private static final Oracle ORACLE = new Oracle(Bugs.planted());

  private static final String MAXIMUM =
      """
      define i32 @f(i32 %a, i32 %b) {
      entry:
        %v0 = call i32 @llvm.umax.i32(i32 %a, i32 %b)
        ret i32 %v0
      }
      """;

  /** Each hides the planted fault, a wrong maximum, among other things. */
  private static final Map<String, String> HIDDEN =
      Map.of(
          "a loop, an odd type and memory",
          """
          declare i47 @llvm.umax.i47(i47, i47)
          define void @top(ptr noalias %p, i64 noundef %x) nounwind {
            %a = trunc i64 %x to i47
            br label %loop
          loop:
            %i = phi i47 [ 0, %0 ], [ %next, %loop ]
            %acc = phi i47 [ %a, %0 ], [ %most, %loop ]
            %most = call i47 @llvm.umax.i47(i47 %acc, i47 %i)
            %next = add nuw i47 %i, 1
            %more = icmp ult i47 %next, 3
            br i1 %more, label %loop, label %done, !prof !0
          done:
            %wide = zext i47 %most to i64
            store volatile i64 %wide, ptr %p, align 8
            ret void
          }
          !0 = !{!"branch_weights", i32 1, i32 2}
          """,
          "constrained floats",
          """
          declare i32 @llvm.umax.i32(i32, i32)
          declare i32 @llvm.experimental.constrained.fptoui.i32.f32(float, metadata)
          define i32 @top(float %x, i32 %y) strictfp {
            %n = call i32 @llvm.experimental.constrained.fptoui.i32.f32(float %x, metadata !"fpexcept.strict") strictfp
            %m = call i32 @llvm.umax.i32(i32 %n, i32 %y) strictfp
            ret i32 %m
          }
          """,
          "a callee, a struct and a global",
          """
          %pair = type { i8, i32 }
          @last = global i32 7
          declare i32 @llvm.umax.i32(i32, i32)
          define internal fastcc %pair @most(i16 signext %unused, i32 %x) noinline {
            %old = load i32, ptr @last
            %m = call i32 @llvm.umax.i32(i32 %x, i32 %old)
            %r = insertvalue %pair { i8 1, i32 poison }, i32 %m, 1
            ret %pair %r
          }
          define i32 @top(i32 %x, i32 %y) {
            %s = mul i32 %x, %y
            %r = call fastcc %pair @most(i16 signext 3, i32 %s)
            %m = extractvalue %pair %r, 1
            store i32 %m, ptr @last
            ret i32 %y
          }
          """,
          "a switch and stack slots behind typed pointers",
          """
          declare i32 @llvm.umax.i32(i32, i32)
          define i32 @top(i32 %k, i32 %x, i32 %y) {
            %slots = alloca [2 x i32]
            %slot = getelementptr inbounds [2 x i32], [2 x i32]* %slots, i64 0, i64 1
            store i32 %x, i32* %slot
            switch i32 %k, label %out [ i32 1, label %one
                                        i32 2, label %two ]
          one:
            store i32 5, i32* %slot
            br label %out
          two:
            %old = load i32, i32* %slot
            %m = call i32 @llvm.umax.i32(i32 %old, i32 %y)
            store i32 %m, i32* %slot
            br label %out
          out:
            %r = load i32, i32* %slot
            ret i32 %r
          }
          """);

  @TempDir Path folder;
  private final List<Failure> steps = new ArrayList<>();

  @AfterAll
  static void closeOracle() {
    ORACLE.close();
  }

  private Failure minimize(Oracle oracle, Case subject) {
    Failure start = Bugs.failure(oracle.withInputs(InputBudget.THOROUGH), subject);
    return new Minimizer(oracle, start, all -> all, () -> false, steps::add).minimize();
  }

  @Test
  void aCrashKeepsTheFeatureThatItsIntrinsicNeeds() {
    Case subject =
        IrCases.parse(
            """
            define half @top(<4 x i32> %a) "target-features"="+fullfp16" {
              %sum = call i64 @llvm.aarch64.neon.uaddlv.i64.v4i32(<4 x i32> %a)
              %r = call half @llvm.aarch64.neon.vcvtfxs2fp.f16.i64(i64 %sum, i32 3)
              ret half %r
            }
            """);
    Backend llc = Bugs.llc("llc-23");

    assertThat(CaseWriter.write(minimize(ORACLE.with(llc), subject).subject()))
        .contains("+fullfp16");
  }

  @Test
  void aCaseWhoseResultCannotBeStatedReadsBack() {
    Case subject =
        IrCases.parse(
            "define i129 @top(i129 %a, i129 %b) {\n%r = udiv i129 %a, %b\nret i129 %r\n}",
            Target.ARM_BE, List.of());
    String text = CaseWriter.write(Failure.of(subject, new Verdict.Hang("", "")).withResult());

    assertThat(CaseFile.parse("case.ll", text, null).cases()).as(text).hasSize(1);
  }

  static Stream<String> hidingPlaces() {
    return HIDDEN.keySet().stream().sorted();
  }

  @ParameterizedTest
  @MethodSource("hidingPlaces")
  void oneBugGivesOneTextThroughStepsThatAreDefinedAndFail(String place) {
    Failure minimal = minimize(ORACLE, IrCases.parse(Objects.requireNonNull(HIDDEN.get(place))));

    assertThat(IrCases.text(minimal)).contains(MAXIMUM);
    assertThat(steps)
        .allSatisfy(
            step -> {
              assertThat(step.language().definedness(step.subject()))
                  .isEqualTo(Definedness.EVERY_OUTPUT);
              Case written =
                  CaseFile.parse("step.ll", CaseWriter.write(step.withResult()), null)
                      .cases()
                      .stream()
                      .filter(each -> !each.inputs().isEmpty())
                      .findFirst()
                      .orElseThrow();
              assertThat(ORACLE.statedInputsOnly().judge(written))
                  .isInstanceOf(Verdict.Miscompile.class);
            });
  }

  @Test
  void keepsOnlyTheLanesFlagsAndFeaturesThatMatter() throws IOException {
    Oracle oracle = ORACLE.with(PlantedFault.named("vector add is sub").backend(folder));
    Target target = Target.AARCH64.withFlags("cortex-a76", List.of("+crc", "+lse"), null);
    Case subject =
        IrCases.parse(
            """
            define <8 x i32> @top(<8 x i32> %x, <8 x i32> %y) minsize "target-features"="+rcpc" {
              %s = shufflevector <8 x i32> %x, <8 x i32> %y, <8 x i32> <i32 9, i32 0, i32 3, i32 8, i32 4, i32 4, i32 1, i32 15>
              %r = add <8 x i32> %s, %y
              ret <8 x i32> %r
            }
            """,
            target,
            List.of("-O1", "-enable-misched=false", "-global-isel=0", "-frame-pointer", "all"));

    Failure minimal = minimize(oracle, subject);

    assertThat(IrCases.text(minimal)).contains("@f(<2 x i32> %a) {", "add <2 x i32> %a, %a");
    assertThat(minimal.subject().target().id()).isEqualTo("aarch64");
    assertThat(((IrProgram) minimal.program()).source().flags())
        .containsExactly("-O1", "-global-isel=0");
  }

  @Test
  void shrinksACrashThatHasNoMeaningAndKeepsTypedPointersForLlvm14() {
    Oracle oracle = ORACLE.with(Bugs.llc("llc-14"));
    Case subject =
        IrCases.parse(
            """
            declare i32 @llvm.x86.bmi.bextr.32(i32, i32)
            define void @top(i32* %p, i32 %x, i1 %c) {
              %a = load i32, i32* %p
              %b = mul i32 %a, %x
              br i1 %c, label %then, label %out
            then:
              %r = call i32 @llvm.x86.bmi.bextr.32(i32 %b, i32 %a)
              %q = getelementptr i32, i32* %p, i64 1
              store i32 %r, i32* %q
              br label %out
            out:
              ret void
            }
            """);

    Failure minimal = minimize(oracle, subject);

    assertThat(minimal.verdict()).isInstanceOf(Verdict.Crash.class);
    assertThat(minimal.size()).isEqualTo(1);
    assertThat(steps)
        .allSatisfy(step -> assertThat(IrCases.text(step)).doesNotContain(" ptr ", "(ptr "));
  }

  @Test
  void tenTimesTheFunctionTakesFewMoreRounds() {
    long small = batchesFor(100);

    assertThat(batchesFor(1000)).isLessThan(2 * small);
  }

  private long batchesFor(int size) {
    StringBuilder text =
        new StringBuilder(
            "declare i32 @llvm.umax.i32(i32, i32)\ndefine i32 @top(i32 %v0, i32 %v1) {\n");
    for (int i = 2; i <= size; i++) {
      String operation =
          i == size / 2
              ? "call i32 @llvm.umax.i32(i32 %%v%d, i32 %%v%d)"
              : (i % 3 == 0 ? "xor" : "add") + " i32 %%v%d, %%v%d";
      text.append("%v" + i + " = " + operation.formatted(i - 1, i - 2) + "\n");
    }
    long before = ORACLE.batches();
    assertThat(IrCases.text(minimize(ORACLE, IrCases.parse(text + "ret i32 %v" + size + "\n}"))))
        .contains(MAXIMUM);
    return ORACLE.batches() - before;
  }
}
