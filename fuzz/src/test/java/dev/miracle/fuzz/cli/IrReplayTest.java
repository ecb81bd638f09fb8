package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.testing.PlantedFault;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code replay} makes of LLVM IR on a real llc. */
@Timeout(120)
class IrReplayTest {
  private static final String DIVIDES =
      "define i32 @divides(i32 %a, i32 %b) {\n%r = udiv i32 %a, %b\nret i32 %r\n}\n";

  /** Fails where its text has the marker, as llc does in a pass. */
  private static final String DYING =
      """
      case "$*" in *--version*) exec llc-22 "$@";; esac
      text=$(cat)
      case "$text" in *"define i32 @dies"*|*"add i32 %a, 777"*)
        echo "Running pass 'Made Up' on function '@dies'" >&2; kill -SEGV $$;;
      esac
      printf '%s\\n' "$text" | llc-22 "$@"
      """;

  @TempDir Path folder;

  @Test
  void aCrashInOneFunctionHidesNoOther() throws IOException {
    Tools.require("llc-22");
    Path llc = Shell.script(folder.resolve("llc"), DYING);
    String dies = "define i32 @dies(i32 %a) {\n%r = add i32 %a, 777\nret i32 %r\n}\n";

    Miracle run = Miracle.run("replay", write(dies + DIVIDES), "--llc", llc).exits(1);

    assertThat(run.out()).contains("dies: crash: in Made Up", "divides: pass");
  }

  @Test
  void aCompilerThatWritesWithoutEndIsStopped() throws IOException {
    Tools.require("llc-22");
    Path llc =
        Shell.script(
            folder.resolve("llc"),
            "case \"$*\" in *filetype=obj*) exec cat /dev/zero;; esac\nexec llc-22 \"$@\"");

    assertThat(Miracle.run("replay", write(DIVIDES), "--llc", llc).exits(1).out())
        .contains("hang", "MiB of output");
  }

  @Test
  void aFlagThatTheReleaseLacksCostsOnlyItsRunLine() throws IOException {
    String lines =
        "; RUN: llc -mtriple=aarch64 -no-such-flag < %s\n; RUN: llc -mtriple=aarch64 -O1 < %s\n";

    assertThat(replay(lines + DIVIDES).exits(0).out())
        .contains("no-such-flag", "1 pass", "1 unsupported");
  }

  @Test
  void everyValueOfSixteenBitsIsTried() throws IOException {
    // Only 0x3b71 makes the dividend negative, and no constant or corner leads there.
    String text =
        """
        define i32 @f(i16 %x) {
          %w = zext i16 %x to i32
          %square = mul i32 %w, %w
          %d = xor i32 %square, 231557089
          %z = call i32 @llvm.ctlz.i32(i32 %d, i1 false)
          %top = shl i32 %z, 26
          %by = or i32 %w, 2
          %r = udiv i32 %top, %by
          ret i32 %r
        }
        """;
    Path llc = PlantedFault.named("udiv is sdiv").program(folder);

    Miracle.run("replay", write(text), "--llc", llc, "--inputs", 100).exits(0);
    assertThat(Miracle.run("replay", write(text), "--llc", llc).exits(1).out())
        .contains("%x=0x3b71");
  }

  @ParameterizedTest
  @CsvSource({"half, f16, llc-19", "bfloat, bf16, llc-19"})
  void specialValuesInCombinationShowRoundingTwice(String type, String suffix, String llc)
      throws IOException {
    String text =
        "define T @f(T %a, T %b, T %c) {\n%r = call T @llvm.fma.S(T %a, T %b, T %c)\nret T %r\n}\n";

    Miracle.run(
            "replay",
            write(text.replace("T", type).replace("S", suffix)),
            "--llc",
            Tools.require(llc))
        .exits(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "noalias | | | undefined",
        " | , !tbaa !3 | , !tbaa !4 | undefined",
        " | , !tbaa !3 | , !tbaa !5 | ret=0x2",
        " | , !alias.scope !8 | , !noalias !8 | undefined",
        " | , !alias.scope !8 | , !alias.scope !8 | ret=0x2",
        " | | | ret=0x2"
      })
  void aBrokenPromiseAboutAliasingIsUndefined(
      String attribute, String first, String second, String outcome) throws IOException {
    String text =
        """
        ; input: %%p=mem+8 %%q=mem+8
        define i32 @f(ptr %s %%p, ptr %%q, i1 %%c) {
          %%at = getelementptr i8, ptr %%p, i64 0
          store i32 1, ptr %%at%2$s
          store i32 2, ptr %%q%3$s
          %%r = load i32, ptr %%p%2$s
          ret i32 %%r
        }
        !0 = !{!"char", !{!"root"}, i64 0}
        !1 = !{!"int", !0, i64 0}
        !2 = !{!"float", !0, i64 0}
        !3 = !{!1, !1, i64 0}
        !4 = !{!2, !2, i64 0}
        !5 = !{!0, !0, i64 0}
        !6 = distinct !{!6}
        !7 = distinct !{!7, !6}
        !8 = !{!7}
        """
            .formatted(
                Stream.of(attribute, first, second).map(it -> it == null ? "" : it).toArray());

    assertThat(Miracle.run("interpret", write(text)).out()).contains(outcome);
    assertThat(replay(text).exits(0).out()).contains("f: pass");
  }

  @Test
  void aPointerKeepsItsPromiseThroughAnInteger() throws IOException {
    String text =
        """
        ; input: %p=mem %q=mem+AT %n=4
        define i32 @f(ptr noalias %p, ptr %q, i64 %n) {
          %bits = ptrtoint ptr %p to i64
          %next = add i64 %bits, %n
          %r = inttoptr i64 %next to ptr
          store i32 1, ptr %r
          store i32 2, ptr %q
          %same = getelementptr i8, ptr %p, i64 4
          %v = load i32, ptr %same
          ret i32 %v
        }
        """;
    String throughInteger = text.replace("load i32, ptr %same", "load i32, ptr %r");

    assertThat(Miracle.run("interpret", write(throughInteger.replace("AT", "4"))).out())
        .contains("promised not to alias");
    assertThat(Miracle.run("interpret", write(text.replace("AT", "8"))).out()).contains("ret=0x1");
  }

  @Test
  void aProcessorThatAddsOnItsVectorUnitMayFlush() throws IOException {
    String text =
        """
        target triple = "armv7a-linux-gnueabihf"
        ; input: %a=0x00000001
        define float @f(float %a) "target-cpu"="swift" "target-features"="+neon" {
          %r = fadd float %a, %a
          ret float %r
        }
        """;

    assertThat(replay(text).exits(0).out()).contains("f: pass");
  }

  @Test
  void onlyTheCarryOfAWideSumIsDefined() throws IOException {
    String text =
        """
        target triple = "thumbv8.1m.main-none-eabihf"
        ; input: %a=<0,0,0,0> -> ret=RIGHT
        define i32 @f(<4 x i32> %a) "target-features"="+mve" {
          %both = call {<4 x i32>, i32} @llvm.arm.mve.vsbc.v4i32(<4 x i32> %a, <4 x i32> %a, i32 -1)
          %flags = extractvalue {<4 x i32>, i32} %both, 1
          ret i32 %flags
        }
        """;

    assertThat(replay(text.replace(" -> ret=RIGHT", "")).exits(0).out()).contains("f: pass");
    assertThat(replay(text.replace("RIGHT", "0")).out()).contains("bad-expectation");
  }

  @Test
  void aRecursiveCallHasRoomOfItsOwnForItsResult() throws IOException {
    String text =
        """
        ; input: %p=mem %n=1
        define [9 x i64] @f(ptr %p, i1 %n) {
          br i1 %n, label %again, label %done
        again:
          %r = call [9 x i64] @f(ptr %p, i1 false)
          ret [9 x i64] %r
        done:
          ret [9 x i64] zeroinitializer
        }
        """;

    assertThat(Miracle.run("interpret", write(text)).out()).contains("ret=[0x0,");
  }

  @Test
  void eachOfTwoCopiedArgumentsIsHeldToItsPromise() throws IOException {
    String text =
        """
        declare void @g(ptr byval(i32), ptr byval(i32))
        ; input: %p=mem %q=mem+AT %r=mem+64
        define void @f(ptr %p, ptr noalias %q, ptr %r) {
          store i32 1, ptr %p
          call void @g(ptr byval(i32) %r, ptr byval(i32) %q)
          ret void
        }
        """;

    assertThat(Miracle.run("interpret", write(text.replace("AT", "0"))).out())
        .contains("promised not to alias");
    assertThat(Miracle.run("interpret", write(text.replace("AT", "8"))).out())
        .doesNotContain("promised");
  }

  @Test
  void aRangeKeepsItsBitsBeyondOneWord() throws IOException {
    String text =
        """
        ; input: %a=-1
        define i128 @f(i128 noundef range(i128 1, 18446744073709551616) %a) { ret i128 %a }
        """;

    assertThat(Miracle.run("interpret", write(text)).out()).contains("undefined behaviour");
  }

  @Test
  void theRoomForAResultIsNoInput() throws IOException {
    String text =
        """
        target triple = "thumbv6m-none-eabi"
        ; input: %p=mem+AT
        define <6 x i128> @f(ptr %p) {
          %v = load <6 x i128>, ptr %p, align 16
          ret <6 x i128> %v
        }
        """;

    assertThat(Miracle.run("interpret", write(text.replace("AT", "912"))).out())
        .contains("promised not to alias");
    assertThat(Miracle.run("interpret", write(text.replace("AT", "16"))).out()).contains("ret=");
    assertThat(replay(text.replace("AT", "912")).exits(0).out()).contains("f: pass");
  }

  @Test
  void aCopyIsHeldToThePromiseOfItsSource() throws IOException {
    String text =
        """
        ; input: %p=mem %q=mem
        define void @f(ptr %p, ptr noalias %q) {
          %copy = alloca i64
          store i32 1, ptr %p
          call void @llvm.memcpy.p0.p0.i32(ptr %copy, ptr %q, i32 8, i1 false)
          ret void
        }
        """;

    assertThat(Miracle.run("interpret", write(text)).out()).contains("promised not to alias");
  }

  @Test
  void anIntrinsicMeansWhatTheMachineMakesOfIt() throws IOException {
    String text =
        """
        declare <4 x i16> @llvm.aarch64.neon.sqrshrn.v4i16(<4 x i32>, i32)
        ; input: %v=<5,6,0x7fffffff,0> -> ret=<1,2,0x7fff,RIGHT>
        define <4 x i16> @f(<4 x i32> %v) {
          %r = call <4 x i16> @llvm.aarch64.neon.sqrshrn.v4i16(<4 x i32> %v, i32 2)
          ret <4 x i16> %r
        }
        """;

    assertThat(replay(text.replace("RIGHT", "0")).exits(0).out()).contains("f: pass");
    assertThat(replay(text.replace("RIGHT", "1")).exits(1).out()).contains("bad-expectation");
  }

  @ParameterizedTest
  @CsvSource({"saddv, 0xff", "uaddv, 0xff", "smaxv, 0xff", "uminv, 0xff", "saddlv, 0xffff"})
  void theBitsAboveAReducedLaneAreOpen(String name, int filled) throws IOException {
    String text =
        """
        ; RUN: llc -mtriple=aarch64 %%s
        ; RUN: llc -mtriple=aarch64 -global-isel %%s
        define i32 @f(<8 x i8> %%a) {
          %%r = call i32 @llvm.aarch64.neon.%s.i32.v8i8(<8 x i8> %%a)
          %%part = and i32 %%r, %d
          ret i32 %%part
        }
        """;

    assertThat(replay(text.formatted(name, -1)).exits(0).out()).contains("2 pass");
    String stated = "; input: %a=<1,1,1,1,1,1,1,1> -> ret=0x80\n";
    assertThat(replay(stated + text.formatted(name, filled)).out()).contains("bad-expectation");
  }

  @Test
  void aPoisonLaneStaysOpenWhereOnlyItsLimitShows() throws IOException {
    String text =
        """
        ; RUN: llc -mtriple=aarch64 -mattr=+sve %s
        ; input: vscale=1 %p=<1,1,1,1> %a=<0,0,0,0x80000000>
        define <vscale x 4 x i32> @f(<vscale x 4 x i1> %p, <vscale x 4 x i32> range(i32 0, 8) %a) {
          %r = call <vscale x 4 x i32> @llvm.aarch64.sve.asrd.nxv4i32(
              <vscale x 4 x i1> %p, <vscale x 4 x i32> %a, i32 31)
          ret <vscale x 4 x i32> %r
        }
        """;

    assertThat(replay(text).exits(0).out()).contains("f: pass");
  }

  @Test
  void anIntrinsicOfAnotherProcessorIsNoFaultOfTheCompiler() throws IOException {
    String text =
        """
        define half @f(half %a) {
          %r = call half @llvm.aarch64.neon.frecpe.f16(half %a)
          ret half %r
        }
        """;

    assertThat(replay(text).out()).contains("unsupported", "needs a feature");
    assertThat(replay(text.replace("%a) {", "%a) \"target-features\"=\"+fullfp16\" {")).out())
        .contains("f: pass");
  }

  @Test
  void aConstantOperandOfAnIntrinsicIsNotTakenOnTrust() throws IOException {
    String text =
        """
        target triple = "thumbv8.1m.main-none-eabihf"
        declare {<4 x i32>, i32} @llvm.arm.mve.vsbc.v4i32(<4 x i32>, <4 x i32>, i32)
        define <4 x i32> @f(<4 x i32> %a, <4 x i32> %b) "target-features"="+mve" {
          %both = call {<4 x i32>, i32} @llvm.arm.mve.vsbc.v4i32(<4 x i32> %a, <4 x i32> %b, i32 0)
          %r = extractvalue {<4 x i32>, i32} %both, 0
          ret <4 x i32> %r
        }
        """;

    Miracle.run("replay", write(text), "--llc", Tools.require("llc-19")).exits(1);
    assertThat(replay(text).exits(0).out()).contains("f: pass");
  }

  @Test
  void interleavedAccessesAndEmptyAssemblyAreJudged() throws IOException {
    String text =
        """
        declare {<2 x i32>, <2 x i32>} @llvm.aarch64.neon.ld2.v2i32.p0(ptr)
        ; input: %p=mem mem=01000000020000000300000004000000 -> ret=<2,4>
        define <2 x i32> @f(ptr %p) {
          %both = call {<2 x i32>, <2 x i32>} @llvm.aarch64.neon.ld2.v2i32.p0(ptr %p)
          %odd = extractvalue {<2 x i32>, <2 x i32>} %both, 1
          %r = call <2 x i32> asm "", "=w,0,~{v0},~{v8}"(<2 x i32> %odd)
          ret <2 x i32> %r
        }
        """;

    assertThat(replay(text).exits(0).out()).contains("f: pass");
    assertThat(replay(text.replace("asm \"\"", "asm \"svc #0\"")).out()).contains("unsupported");
  }

  @Test
  void anInstructionThatDoesNotAssembleIsNamed() throws IOException {
    String text =
        """
        define i64 @f(half %a) "target-features"="+fullfp16" {
          %r = call i64 @llvm.aarch64.neon.vcvtfp2fxs.i64.f16(half %a, i32 20)
          ret i64 %r
        }
        """;

    assertThat(replay(text).exits(1).out()).contains("#20', which the assembler rejects");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r", "\r\n"})
  void theCommentsOfCAreFoundWithAnyLineEnding(String end) throws IOException {
    Tools.require("clang-22");
    String text = "\uFEFF// input: %x=2 -> ret=7" + end + "int f(int x) { return 3 * x; }" + end;

    assertThat(Miracle.run("replay", Files.writeString(folder.resolve("a.c"), text)).exits(1).out())
        .contains("a.c:2: f: bad-expectation");
  }

  @Test
  void everyValueIsTriedWhereTheInputsDoNotFitOneJob() throws IOException {
    String text = "define i16 @f([40 x i64] %unused, i16 %x) { ret i16 %x }\n";

    assertThat(replay(text).exits(0).out()).containsPattern("f: pass: 65\\d{3} inputs");
  }

  @Test
  void aFunctionThatIsRarelyDefinedGetsFurtherInputs() throws IOException {
    String text =
        """
        define double @f(double %x) {
          %r = call double @llvm.log10.f64(double %x)
          ret double %r
        }
        """;

    assertThat(replay("target triple = \"thumbv7m-none-eabi\"\n" + text).out()).contains("f: pass");
  }

  @Test
  void oneLaneOfASaturatingIntrinsicIsDefinedBesidePoison() throws IOException {
    String text =
        """
        ; input: %a=0x7000 %b=0x2000 -> ret=0x7fff
        define i16 @f(i16 %a, i16 %b) {
          %x = insertelement <4 x i16> poison, i16 %a, i64 0
          %y = insertelement <4 x i16> poison, i16 %b, i64 0
          %sum = call <4 x i16> @llvm.aarch64.neon.sqadd.v4i16(<4 x i16> %x, <4 x i16> %y)
          %r = extractelement <4 x i16> %sum, i64 0
          ret i16 %r
        }
        """;

    assertThat(replay(text).exits(0).out()).contains("f: pass");
    assertThat(replay(text.replace("0x7fff", "0x9000")).out()).contains("bad-expectation");
    assertThat(
            replay(text.substring(text.indexOf("define")).replace("%sum, i64 0", "%sum, i64 1"))
                .out())
        .contains("inconclusive");
  }

  @Test
  void aLoadOfStructuresWithAlignmentZeroIsNaturallyAligned() throws IOException {
    String text =
        """
        target triple = "armv7a-linux-gnueabihf"
        define <8 x i8> @f(ptr %p) "target-features"="+neon" {
          %both = call { <8 x i8>, <8 x i8> } @llvm.arm.neon.vld2.v8i8.p0(ptr %p, i32 0)
          %r = extractvalue { <8 x i8>, <8 x i8> } %both, 1
          ret <8 x i8> %r
        }
        """;

    assertThat(replay(text).exits(0).out()).contains("f: pass");
    assertThat(replay("; input: %p=mem+1\n" + text).out()).contains("inconclusive");
  }

  @Test
  void anAllowedInstructionRunsThoughItsListingHasAnotherEncoding() throws IOException {
    Path file =
        write(
            """
            define i32 @f(ptr %p, i32 %n) "target-features"="+lse" {
              %r = atomicrmw add ptr %p, i32 %n monotonic
              ret i32 %r
            }
            """);
    Path acquiring =
        new PlantedFault("ldadd is ldadda", "ffe0fc00 b8200000 800000", "").program(folder);
    assertThat(Miracle.run("replay", file, "--llc", acquiring).exits(0).out()).contains("f: pass");
    Path clearing =
        new PlantedFault("ldadd is ldclr", "ffe0fc00 b8200000 1000", "").program(folder);
    assertThat(Miracle.run("replay", file, "--llc", clearing).exits(1).out())
        .contains("wrong memory");
  }

  @Test
  void aSoundCombineThatAKnownBugSharesExcusesNoOtherBug() throws IOException {
    Path listed = Path.of("../corpus/aarch64/llvm-found/dag-bitcast-of-splat.mir").toAbsolutePath();
    Path known =
        Files.writeString(
            folder.resolve("known.yaml"), "- {case: '" + listed + "', versions: all, link: x}");
    Path file =
        write(
            """
            ; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve -O3 %s -o -
            declare void @g()
            define tailcc <4 x float> @f(<4 x float> %a, ptr %b, <4 x float> %c, float %d,
                <4 x float> %e, <4 x float> %f, <16 x float> %g) "sign-return-address"="non-leaf" {
              call void @g()
              store <4 x float> %a, ptr %b
              ret <4 x float> <float 0.0, float 0.0, float 1.0, float 0.0>
            }
            """);

    Miracle.run("replay", file, "--llc", Tools.require("llc-23"), "--known", known).exits(1);
  }

  private Miracle replay(String text) throws IOException {
    return Miracle.run("replay", write(text), "--llc", Tools.require("llc-22"));
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("case.ll"), text);
  }
}
