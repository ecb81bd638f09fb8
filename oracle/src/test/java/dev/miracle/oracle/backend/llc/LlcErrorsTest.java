package dev.miracle.oracle.backend.llc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.selector.testing.Tools;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a real llc says when it fails. */
class LlcErrorsTest {
  private static final Duration LIMIT = Duration.ofSeconds(20);
  private static final String AARCH64 = "-mtriple=aarch64-linux-gnu";
  private static final String ARM = "-mtriple=armv7a-linux-gnueabihf";

  private static Compilation failure(String ir, String... flags) {
    List<String> command = new ArrayList<>(List.of(Tools.require("llc-22"), "-filetype=obj"));
    command.addAll(List.of(flags));
    Subprocess.Result result = Subprocess.run(command, ir.getBytes(UTF_8), LIMIT);
    assertThat(result.succeeded()).isFalse();
    return new LlcErrors(result).failure(LIMIT);
  }

  private static String signature(Compilation failure) {
    assertThat(failure).isInstanceOf(Compilation.Crash.class);
    return ((Compilation.Crash) failure).signature();
  }

  @Test
  void aNodeThatSelectionDagCannotSelectIsACrash() {
    String ir =
        """
        define double @f7(double %a, double %b) {
          %r = call double @llvm.maximum.f64(double %a, double %b)
          ret double %r
        }
        """;
    assertThat(signature(failure(ir, ARM, "-mattr=+vfp4")))
        .isEqualTo("LLVM ERROR: Cannot select: i32 = setcc");
  }

  @Test
  void aFixupOutOfRangeIsACrash() {
    String ir =
        """
        define void @f0(i1 %skips) {
          br i1 %skips, label %far, label %near
        near:
          call void asm sideeffect ".fill 500000, 4, 0", ""()
          br label %far
        far:
          ret void
        }
        """;
    assertThat(signature(failure(ir, AARCH64))).isEqualTo("error: fixup value out of range");
  }

  @Test
  void runningOutOfRegistersIsACrash() {
    String ir =
        """
        define i64 @f31(i64 %a, i64 %b) {
          %r = mul i64 %a, %b
          %s = sdiv i64 %r, %a
          %t = sub i64 %s, %b
          ret i64 %t
        }
        """;
    String reserved =
        IntStream.rangeClosed(0, 28)
            .mapToObj(number -> "X" + number)
            .collect(Collectors.joining(",", "", ",FP,LR"));
    assertThat(signature(failure(ir, AARCH64, "-reserve-regs-for-regalloc=" + reserved)))
        .contains("registers")
        .doesNotContain("f31");
  }

  @Test
  void aFallbackIsUnsupportedEvenWhereItIsFatal() {
    String ir =
        """
        define i256 @f0(i256 %a) {
          %r = call i256 @llvm.sdiv.fix.i256(i256 %a, i256 %a, i32 3)
          ret i256 %r
        }
        """;
    assertThat(failure(ir, AARCH64, "-global-isel", "-global-isel-abort=1"))
        .isInstanceOf(Compilation.Unsupported.class);
  }

  @Test
  void aCallThatNeedsAReservedRegisterIsUnsupported() {
    String ir = "declare void @g()\ndefine void @f0() {\ncall void @g()\nret void\n}";
    assertThat(failure(ir, AARCH64, "-mattr=+reserve-x1"))
        .isInstanceOf(Compilation.Unsupported.class);
  }

  @Test
  void threadLocalStorageInTheLargeCodeModelIsUnsupported() {
    String ir =
        "@g = thread_local global i8 0\ndefine i8 @f0() {\n%r = load i8, ptr @g\nret i8 %r\n}";
    assertThat(failure(ir, AARCH64, "-code-model=large"))
        .isInstanceOf(Compilation.Unsupported.class);
  }

  @Test
  void invalidInputIsUnsupported() {
    assertThat(failure("define i8 @f0() {\n%a = add i8 %a, 1\nret i8 %a\n}", AARCH64))
        .isEqualTo(
            new Compilation.Unsupported(
                "llc rejects the function: input module cannot be verified"));
    assertThat(failure("define i8 @f0() {\nret i8 %a\n}", AARCH64))
        .isInstanceOf(Compilation.Unsupported.class);
  }
}
