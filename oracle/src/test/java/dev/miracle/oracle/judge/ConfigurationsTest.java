package dev.miracle.oracle.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.run.EmulatedFeatures;
import dev.miracle.oracle.run.RecentQemu;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Right code passes under every kind of configuration, with the library calls that it makes. */
class ConfigurationsTest {
  private static final String MODULE =
      """
      @counter = global i32 5
      @far = external global i64
      @table = constant [4 x i16] [i16 3, i16 500, i16 -7, i16 9]

      define internal i32 @helper(i32 %a) noinline {
        %r = mul i32 %a, 1234567
        ret i32 %r
      }
      define i32 @globals(i32 %a) {
        %i = and i32 %a, 3
        %p = getelementptr [4 x i16], ptr @table, i32 0, i32 %i
        %t = load i16, ptr %p
        %w = sext i16 %t to i32
        %c = load i32, ptr @counter
        %s = add i32 %c, %w
        store i32 %s, ptr @counter
        store i64 81985529216486895, ptr @far
        %r = tail call i32 @helper(i32 %s)
        ret i32 %r
      }
      define i32 @jumps(i8 %k, i32 %a) {
        %j = and i8 %k, 7
        switch i8 %j, label %e [i8 0, label %b0  i8 1, label %b1  i8 2, label %b2  i8 3, label %b3  i8 4, label %b4]
      b0:
        ret i32 305419896
      b1:
        %x = xor i32 %a, 77
        ret i32 %x
      b2:
        %y = call i32 @llvm.ctlz.i32(i32 %a, i1 false)
        ret i32 %y
      b3:
        %z = call i32 @llvm.bswap.i32(i32 %a)
        ret i32 %z
      b4:
        ret i32 %a
      e:
        ret i32 0
      }
      define i64 @integers(i64 %a, i64 %b, i32 %c) minsize {
        %q = sdiv i64 %a, %b
        %t = trunc i64 %a to i32
        %m = urem i32 %t, %c
        %w = zext i32 %m to i64
        %n = and i64 %w, 63
        %s = ashr i64 %q, %n
        %r = mul i64 %s, %b
        ret i64 %r
      }
      define double @floats(float %a, double %b, i64 %c) {
        %f = frem float %a, 3.0
        %x = fpext float %f to double
        %i = sitofp i64 %c to double
        %y = call double @llvm.fma.f64(double %x, double %b, double %i)
        %r = fdiv double %y, %b
        ret double %r
      }
      define void @narrowFloats(double %a, float %b, ptr %p, ptr %q) {
        %h = fptrunc double %a to half
        store half %h, ptr %p
        %s = fptrunc float %b to bfloat
        store bfloat %s, ptr %q
        ret void
      }
      define void @quads(ptr %p, double %b) {
        %a = load fp128, ptr %p, align 8
        %x = fpext double %b to fp128
        %r = fmul fp128 %a, %x
        store fp128 %r, ptr %p, align 8
        ret void
      }
      define i16 @atomics(ptr %p, ptr %q, ptr %r, i64 %a, i8 %b, i16 %c) {
        %x = atomicrmw add ptr %p, i64 %a seq_cst
        %y = atomicrmw min ptr %q, i8 %b acquire
        %z = cmpxchg ptr %r, i16 0, i16 %c seq_cst seq_cst
        %old = extractvalue {i16, i1} %z, 0
        ret i16 %old
      }
      define i8 @guarded(ptr %p, i32 %n) sspreq {
        %a = alloca [64 x i8]
        %k = and i32 %n, 63
        call void @llvm.memset.p0.i32(ptr %a, i8 7, i32 64, i1 false)
        call void @llvm.memcpy.p0.p0.i32(ptr %a, ptr %p, i32 %k, i1 false)
        %at = getelementptr i8, ptr %a, i32 9
        %r = load i8, ptr %at
        ret i8 %r
      }
      define <4 x i32> @lanes(<4 x i32> %a, ptr %p) {
        %b = load <4 x i32>, ptr %p, align 4
        %s = sub <4 x i32> %a, %b
        %r = insertelement <4 x i32> %s, i32 1, i32 1
        ret <4 x i32> %r
      }
      """;

  private static final String THREAD_LOCALS =
      """
      @a = thread_local global i32 7
      @b = external thread_local(initialexec) global i32
      @c = dso_local thread_local(localexec) global i32 0
      define i32 @f(i32 %x) {
        %a = load i32, ptr @a
        store i32 %x, ptr @b
        store i32 %a, ptr @c
        ret i32 %a
      }
      """;

  private static final Backend LLC = LlcBackend.open(LlcOptions.of(Tools.require("llc-22")));
  private static final Oracle ORACLE = new Oracle(LLC);

  @TempDir Path folder;

  @AfterAll
  static void close() {
    ORACLE.close();
  }

  private static List<Case> cases(Backend backend, String flags, String module) {
    String text = "; RUN: llc -mtriple=" + flags + " < %s\n" + module;
    CaseFile file = CaseFile.parseWith("t.ll", text, backend.sourceFormat().readOptions());
    assertThat(file.cases()).hasSameSizeAs(file.entries());
    return file.cases();
  }

  private static void passes(String flags, String module) {
    List<Case> cases = cases(LLC, flags, module);
    List<Verdict> verdicts = ORACLE.judge(cases);
    assertThat(
            IntStream.range(0, cases.size())
                .filter(i -> verdicts.get(i).kind() != Verdict.Kind.PASS)
                .mapToObj(i -> cases.get(i).program().name() + ": " + verdicts.get(i).detail()))
        .as(flags)
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "aarch64 -code-model=tiny",
        "aarch64 -code-model=tiny -relocation-model=pic -O0",
        "aarch64 -code-model=large",
        "aarch64-linux-android -mattr=+outline-atomics -relocation-model=pic",
        "aarch64 -mattr=-fp-armv8",
        "aarch64 -mcpu=neoverse-v1 -enable-machine-outliner",
        "aarch64 -mcpu=bogus",
        "thumbv8.1-m-eabi",
        "aarch64_be",
        "aarch64_be -mattr=-fp-armv8,+outline-atomics -code-model=tiny",
        "armv4t-eabi",
        "thumbv4t-eabi",
        "armv5te-linux-gnueabi -relocation-model=pic",
        "armv6-linux-gnueabihf -mattr=+vfp2",
        "armv7 -mattr=+neon",
        "armv7 -float-abi=hard -relocation-model=ropi-rwpi",
        "armv7r-eabihf -mcpu=cortex-r5",
        "thumbv8a-linux-gnueabihf -relocation-model=pic",
        "thumbv6m-eabi",
        "thumbv6m-eabi -mattr=+execute-only,+atomics-32",
        "thumbv8m.base-eabi -mattr=+execute-only",
        "thumbv7m-eabi -relocation-model=rwpi -mattr=+long-calls",
        "thumbv7em-eabihf -mcpu=cortex-m4",
        "thumbv8.1m.main-eabi -mattr=+mve",
        "armeb-eabi",
        "armebv7-linux-gnueabihf -mattr=+neon -relocation-model=pic",
        "thumbebv7m-eabi"
      })
  void everydayCodePasses(String flags) {
    passes(flags, MODULE);
  }

  @Test
  void bigEndianMveRuns() {
    RecentQemu.require();
    passes("thumbebv8.1m.main-eabihf -mattr=+mve.fp", MODULE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "aarch64-linux-gnu",
        "aarch64-linux-gnu -relocation-model=pic",
        "aarch64-linux-gnu -tls-size=32 -code-model=tiny -relocation-model=pic",
        "aarch64_be-linux-gnu -tls-size=32",
        "armv7-linux-gnueabi -relocation-model=pic",
        "armv7-linux-gnueabi -mattr=+read-tp-tpidruro",
        "thumbv6m-linux-gnueabi"
      })
  void threadLocalVariablesAreLinked(String flags) {
    passes(flags, THREAD_LOCALS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"armv7-linux-gnueabi", "armebv7-linux-gnueabi", "armv4t-eabi"})
  void armAndThumbFunctionsCallEachOther(String triple) {
    passes(
        triple,
        """
        define i32 @inArm(i32 %a) noinline {
          %r = udiv i32 1000, %a
          ret i32 %r
        }
        define i32 @inThumb(i32 %a) noinline "target-features"="+thumb-mode" {
          %b = call i32 @inArm(i32 %a)
          %c = add i32 %b, 1
          %r = tail call i32 @inArm(i32 %c)
          ret i32 %r
        }
        define i32 @back(i32 %a) {
          %r = tail call i32 @inThumb(i32 %a)
          ret i32 %r
        }
        """);
  }

  @ParameterizedTest
  @CsvSource({"aarch64, +v8.5a", "aarch64, +v8a", "thumbv8.1m.main-eabi, +pacbti"})
  void returnAddressesMayBeSigned(String triple, String features) {
    passes(
        triple,
        """
        declare i32 @g(i32)
        define i32 @f(i32 %a) "sign-return-address"="all" "branch-target-enforcement" "target-features"="FEATURES" {
          %b = call i32 @g(i32 %a)
          %r = add i32 %b, %a
          ret i32 %r
        }
        """
            .replace("FEATURES", features));
  }

  /** The wrapper adds a feature only where llc compiles, as a wrong pattern would. */
  @ParameterizedTest
  @CsvSource({"aarch64, +lse, +fullfp16, ldadd", "armv5te-eabi, +v6, +dsp, rev"})
  void anInstructionThatTheFunctionMayNotUseIsAMiscompile(
      String triple, String added, String own, String mnemonic) throws IOException {
    Backend faulty = wrapped("*-filetype=*", added);
    String module =
        """
        define i32 @f(ptr %p, i32 %a) "target-features"="OWN" {
          %r = atomicrmw add ptr %p, i32 %a monotonic
          %s = call i32 @llvm.bswap.i32(i32 %r)
          ret i32 %s
        }
        """
            .replace("OWN", own);
    Verdict verdict = ORACLE.with(faulty).judge(cases(faulty, triple, module).get(0));
    assertThat(verdict.kind()).isEqualTo(Verdict.Kind.MISCOMPILE);
    assertThat(verdict.detail()).contains(mnemonic, "the flags do not allow");
  }

  @Test
  void armStateWithMveHasNoProcessor() {
    assertThat(ORACLE.judge(cases(LLC, "arm -mattr=+mve", "define i32 @f() { ret i32 1 }").get(0)))
        .isEqualTo(
            new Verdict.Unsupported("no processor has these features in this instruction set"));
  }

  /** The wrapper stands for a build of LLVM that is not Debian's. */
  @Test
  void vectorsTravelAsThisBuildOfLlcPassesThem() throws IOException {
    Backend withNeon = wrapped("*armv7*", "+neon");
    String module = "define <4 x i32> @f(<4 x i32> %a, <4 x i32> %b) { ret <4 x i32> %b }";
    assertThat(ORACLE.with(withNeon).judge(cases(withNeon, "armv7-eabihf", module).get(0)).kind())
        .isEqualTo(Verdict.Kind.PASS);
  }

  /** An llc that adds features to the command lines that match a pattern of the shell. */
  private Backend wrapped(String pattern, String features) throws IOException {
    Path wrapper = folder.resolve("llc");
    Files.writeString(
        wrapper,
        """
        #!/bin/sh
        case "$*" in %s) set -- "$@" -mattr=%s ;; esac
        exec %s "$@"
        """
            .formatted(pattern, features, Tools.require("llc-22")));
    assertThat(wrapper.toFile().setExecutable(true)).isTrue();
    return LlcBackend.open(LlcOptions.of(wrapper.toString()));
  }

  @Test
  void anInstructionThatQemuLacksIsNamed() {
    String module =
        """
        define i128 @f(ptr %p) "target-features"="+rcpc3,+lse2" {
          %r = load atomic i128, ptr %p acquire, align 16
          ret i128 %r
        }
        """;
    boolean runs =
        EmulatedFeatures.of(Target.AARCH64).getOrDefault(true, List.of()).contains("rcpc3");
    assertThat(ORACLE.judge(cases(LLC, "aarch64", module).get(0)).detail())
        .contains(runs ? "inputs" : "this QEMU does not emulate the instruction ldiapp");
  }
}
