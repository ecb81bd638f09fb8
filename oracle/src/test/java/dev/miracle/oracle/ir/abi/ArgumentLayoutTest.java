package dev.miracle.oracle.ir.abi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.testing.Tools;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the layout to the code of the real llc. */
class ArgumentLayoutTest {
  private static final int FUNCTIONS = 60;
  private static final long SEED = 1;

  private static final String VARIADIC =
      """
      #include <stdarg.h>
      struct pair { double a, b; };
      __attribute__((noinline)) long long sum(int count, ...) {
        va_list list, again;
        va_start(list, count);
        va_copy(again, list);
        long long total = va_arg(again, int);
        for (int i = 0; i < (count & 7); i++) {
          total = 3 * total + va_arg(list, int);
          total ^= va_arg(list, long long);
          total += va_arg(list, struct pair).b < 0;
        }
        va_end(again);
        va_end(list);
        return total;
      }
      long long f(int a, long long b, double c) {
        struct pair p = {1, c}, q = {c, -1};
        return sum(5, a, b, p, 1, 2ll, q, a, b, q, 3, b, p, a, 5ll, p);
      }
      """;

  /** The selector is {@code built-in}, or flags for llc. */
  private static Oracle oracle(String selector) {
    return new Oracle(
        selector.equals("built-in")
            ? new BuiltInBackend(List.of())
            : LlcBackend.open(LlcOptions.of(Tools.require("llc-22"))));
  }

  private static Case subject(Target target, String selector, String text, String name) {
    List<String> flags = selector.equals("built-in") ? List.of() : List.of(selector.split(" ", -1));
    return new Case(
        new IrProgram(new IrSource(IrParser.parse("f.ll", text), null, target, flags), name));
  }

  private static Verdict judge(String target, String selector, String text) {
    try (Oracle oracle = oracle(selector)) {
      return oracle.judge(subject(Target.named(target).orElseThrow(), selector, text, "f"));
    }
  }

  /** The verdict on {@code meant}, had llc made the code of {@code compiled} from it. */
  private static Verdict judgeOtherCode(String meant, String compiled, String input) {
    try (Oracle oracle = oracle("-O2")) {
      Case subject = subject(Target.AARCH64, "-O2", meant, "f");
      Program other = subject(Target.AARCH64, "-O2", compiled, "f").program();
      return oracle
          .judgeCompiled(
              List.of(subject.withStated(subject.program().inputs().parse(input, "f.ll", 1, 1))),
              oracle.backend().compile(Target.AARCH64, List.of(other)))
          .get(0);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          aarch64-linux-gnu       |               | -O2
          aarch64-linux-gnu       |               | -O2 -global-isel -global-isel-abort=0
          aarch64-linux-gnu       |               | -O0 -global-isel=0 -fast-isel
          aarch64-linux-gnu       |               | built-in
          aarch64-linux-gnu       | -fp-armv8     | -O2
          aarch64_be-linux-gnu    |               | -O2
          armv7a-linux-gnueabihf  | +vfp4         | -O2
          armv7a-linux-gnueabihf  | +vfp4         | -O0 -fast-isel
          armv7a-linux-gnueabihf  | +vfp4         | -O2 -global-isel -global-isel-abort=0
          armv7a-linux-gnueabihf  | +neon         | -O2
          armv7a-linux-gnueabi    | +neon         | -O2
          armebv7a-linux-gnueabihf| +neon         | -O2
          armebv7a-linux-gnueabi  | +neon         | -O2
          thumbv6m-none-eabi      |               | -O2
          thumbv8.1m.main-none-eabihf | +mve.fp   | -O2
          thumbv8.1m.main-none-eabihf | +mve.fp   | built-in
          thumbebv8.1m.main-none-eabi | +mve      | -O2
          """)
  void randomSignaturesPass(String triple, @Nullable String feature, String selector) {
    Target target =
        Target.configured(triple, null, feature == null ? List.of() : List.of(feature), null);
    Random random = new Random(SEED);
    List<String> texts = new ArrayList<>();
    while (texts.size() < FUNCTIONS) {
      String text = new RandomSignature(random, target).function("f");
      // FastISel takes such an argument for extended to 64 bits, and forgets what a callee pops.
      boolean isKnownBug =
          selector.contains("fast")
              && triple.startsWith("aarch64")
              && text.contains("call ")
              && text.contains("tailcc");
      if (!isKnownBug && !hasReshapedVectorOnStack(target, text)) {
        texts.add(
            selector.contains("fast") && triple.startsWith("aarch64")
                ? text.replace("signext", "")
                : text);
      }
    }
    try (Oracle oracle = oracle(selector)) {
      List<Verdict> verdicts =
          oracle.judge(texts.stream().map(text -> subject(target, selector, text, "f")).toList());
      for (int i = 0; i < FUNCTIONS; i++) {
        // llc crashes on some of these signatures.
        assertThat(verdicts.get(i).kind())
            .as("%s%n%s", verdicts.get(i).detail(), texts.get(i))
            .isIn(Verdict.Kind.PASS, Verdict.Kind.UNSUPPORTED, Verdict.Kind.CRASH);
      }
      assertThat(verdicts)
          .filteredOn(Verdict.Pass.class::isInstance)
          .hasSizeGreaterThan(FUNCTIONS / 2);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "aarch64,-O2",
    "aarch64,built-in",
    "aarch64-be,-O2",
    "arm,-O2",
    "arm,built-in",
    "arm-be,-O2",
    "thumb1,-O2"
  })
  void variadicFunctionsOfCPass(String id, String selector) {
    Target target = Target.named(id).orElseThrow();
    String text =
        Tools.output(
            VARIADIC,
            "clang-22",
            "--target=" + target.triple(),
            "-ffreestanding",
            "-O1",
            "-S",
            "-emit-llvm",
            "-o-",
            "-xc",
            "-");
    try (Oracle oracle = oracle(selector)) {
      assertThat(
              oracle.judge(
                  List.of(
                      subject(target, selector, text, "sum"),
                      subject(target, selector, text, "f"))))
          .allMatch(Verdict.Pass.class::isInstance);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"aarch64", "thumb2"})
  void swiftErrorsTravelInTheirRegister(String target) {
    String callee =
        """
        define swiftcc i32 @NAME(ptr %new, ptr swifterror %error) noinline {
          %old = load ptr, ptr %error
          store ptr %new, ptr %error
          %bits = ptrtoint ptr %old to i32
          ret i32 %bits
        }
        """;
    String caller =
        """
        define {i32, ptr} @f(ptr %first, ptr %second) {
          %error = alloca swifterror ptr
          store ptr %first, ptr %error
          %old = call swiftcc i32 @swap(ptr %second, ptr swifterror %error)
          %new = load ptr, ptr %error
          %one = insertvalue {i32, ptr} poison, i32 %old, 0
          %both = insertvalue {i32, ptr} %one, ptr %new, 1
          ret {i32, ptr} %both
        }
        """;
    assertThat(judge(target, "-O2", callee.replace("NAME", "f"))).isInstanceOf(Verdict.Pass.class);
    assertThat(judge(target, "-O2", callee.replace("NAME", "swap") + caller))
        .isInstanceOf(Verdict.Pass.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-O2", "built-in"})
  void aMusttailCallThroughAPointerPassesVariadicArgumentsOn(String selector) {
    String text =
        """
        @target = global ptr @third
        declare void @llvm.va_start.p0(ptr)
        define i64 @third(i32 %n, ...) {
          %list = alloca ptr
          call void @llvm.va_start.p0(ptr %list)
          %a = va_arg ptr %list, i64
          %b = va_arg ptr %list, i32
          %c = va_arg ptr %list, i64
          %sum = add i64 %a, %c
          ret i64 %sum
        }
        define i64 @f(i32 %n, ...) {
          %callee = load ptr, ptr @target
          %result = musttail call i64 (i32, ...) %callee(i32 %n, ...)
          ret i64 %result
        }
        """;
    Case subject = subject(Target.ARM, selector, text, "f");
    try (Oracle oracle = oracle(selector)) {
      assertThat(
              oracle.judge(
                  subject.withStated(
                      subject
                          .program()
                          .inputs()
                          .parse("...=(i64:5,i32:0,i64:-7) -> ret=-2", "f.ll", 1, 1))))
          .isInstanceOf(Verdict.Pass.class);
    }
  }

  @Test
  void aCalleeThatReadsTheFrameOfATailCallerIsUndefined() {
    String text =
        """
        define i32 @read(ptr %p) noinline {
          %value = load i32, ptr %p
          ret i32 %value
        }
        define i32 @f(i32 %n) {
          %local = alloca i32
          store i32 %n, ptr %local
          %value = tail call i32 @read(ptr %local)
          ret i32 %value
        }
        """;
    assertThat(judge("aarch64", "-O2", text)).isInstanceOf(Verdict.Inconclusive.class);
    assertThat(judge("aarch64", "-O2", text.replace("tail ", ""))).isInstanceOf(Verdict.Pass.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          i8 @f(i8 %a, i8 %b) {; ret i8 %a | i8 @f(i8 %b, i8 %a) {; ret i8 %a | %a=1 %b=2 | wrong value on %a=0x1 %b=0x2: expected ret=0x1, got ret=0x2
          signext i8 @f(i8 %a) {; ret i8 %a | zeroext i8 @f(i8 %a) {; ret i8 %a | %a=-1 | expected ret=0xff, got ret=0xff without its sign extension (0xff)
          i32 @f(i8 %a) {; %w = zext i8 %a to i32; ret i32 %w | i32 @f(i32 %a) {; ret i32 %a | %a=0 | expected ret=0x0, got ret=0x
          [9 x i32] @f(i32 %a) {; %r = insertvalue [9 x i32] poison, i32 %a, 8; ret [9 x i32] %r | [9 x i32] @f(i32 %a) {; ret [9 x i32] zeroinitializer | %a=1 | expected ret=[?,?,?,?,?,?,?,?,0x1], got ret=[0x0,
          i8 @f(i8 %a) {; ret i8 poison | i8 @f(i8 %a) {; ret i8 3 | %a=1 -> ret=4 | expected ret=0x4, got ret=0x3
          i8 @f(i8 %a) {; ret i8 %a | i8 @f(i8 %a) {; ret i8 %a | %a=1 -> ret=4 | %a=0x1 -> ret=0x4: the interpreter gives ret=0x1
          tailcc i8 @f([9 x i8] %a) {; ret i8 0 | i8 @f([9 x i8] %a) {; ret i8 0 | mem=00 | expected sp=
          preserve_mostcc i8 @f() {; ret i8 0 | i8 @f() {; %r = call i8 asm "mov x9, 0\\0Amov w0, 0", "={w0}"(); ret i8 %r | mem=00 | expected x9=
          i8 @f([9 x i8] %a) {; ret i8 0 | i8 @f(ptr byval([3 x i64]) %p) {; store volatile [3 x i64] zeroinitializer, ptr %p; ret i8 0 | mem=00 | got a store to sp+16
          """)
  void wrongCodeIsDescribedInTermsOfIr(String meant, String compiled, String input, String detail) {
    Verdict verdict = judgeOtherCode(definition(meant), definition(compiled), input);
    assertThat(verdict.kind().isFailure()).as(verdict.detail()).isTrue();
    assertThat(verdict.detail()).contains(detail);
  }

  /** On AArch64, SelectionDAG reads such a vector otherwise than its own callers write it. */
  private static boolean hasReshapedVectorOnStack(Target target, String text) {
    try {
      return target.triple().startsWith("aarch64")
          && IrParser.parse("f.ll", text).definitions().stream()
              .flatMap(
                  function -> ArgumentLayout.of(function, target, List.of()).arguments().stream())
              .filter(value -> value.kind() == PassedValue.Kind.PLAIN)
              .flatMap(value -> value.leaves().stream())
              .anyMatch(
                  leaf ->
                      leaf.carrier() != leaf.value()
                          && leaf.pieces().get(0).slice().isVector()
                          && leaf.pieces().get(0).register() == null);
    } catch (UnsupportedException e) {
      return false;
    }
  }

  private static String definition(String lines) {
    return "define " + lines.replace(';', '\n') + "\n}\n";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          aarch64 | -O2 | ghccc void @f() {; ret void | the calling convention ghccc
          aarch64 | built-in | tailcc i8 @f([9 x i8] %a) {; ret i8 0 | another calling convention than that of C
          aarch64 | -O2 | i8 @g(i8 zeroext %a) {; ret i8 %a; }; define i8 @f(i8 %a) {; %r = call i8 @g(i8 %a); ret i8 %r | not those of its callee
          arm | -O2 | i8 @f(<1 x half> %a) {; ret i8 0 | a vector of one half
          """)
  void whatHasNoOneLayoutIsUnsupportedByName(
      String target, String selector, String text, String reason) {
    assertThat(judge(target, selector, definition(text)))
        .isInstanceOf(Verdict.Unsupported.class)
        .extracting(Verdict::detail)
        .asString()
        .contains(reason);
  }
}
