package dev.miracle.fuzz.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Code runs on the machine that its triple and its flags ask for, or is unsupported. */
class ProcessorsTest {
  private static final String AARCH64 = "aarch64-linux-gnu";
  private static final String SWAP =
      """
      define i32 @f(ptr %p, i32 %a) {
        %r = call i32 @llvm.bswap.i32(i32 %a)
        ret i32 %r
      }
      """;
  private static final String ROUND =
      """
      define double @f(double %a) {
        %r = call double @llvm.floor.f64(double %a)
        ret double %r
      }
      """;
  private static final String MULTIPLY =
      """
      define <2 x i64> @f(<2 x i64> %a, <2 x i64> %b) {
        %r = mul <2 x i64> %a, %b
        ret <2 x i64> %r
      }
      """;
  private static final String BRANCH =
      """
      define void @f(ptr %p, i64 %a, i64 %b) {
        %less = icmp ult i64 %a, %b
        br i1 %less, label %store, label %end
      store:
        store volatile i64 %a, ptr %p
        br label %end
      end:
        ret void
      }
      """;

  @TempDir Path folder;

  private Verdict verdict(String triple, String ir, String flags) throws IOException {
    return verdict(Tools.require("llc-22"), triple, ir, flags);
  }

  private Verdict verdict(String llc, String triple, String ir, String flags) throws IOException {
    LlcOptions options = LlcOptions.of(llc).withIsel(LlcOptions.Isel.DAG);
    for (String flag : flags.split(" ", -1)) {
      options = flag.isEmpty() ? options : options.withArgument(flag);
    }
    Path file =
        Files.writeString(folder.resolve("f.ll"), "target triple = \"" + triple + "\"\n" + ir);
    return Corpus.replay(file, LlcBackend.open(options)).get(0).verdict();
  }

  /** The real llc, which gets {@code flags} too for an object, whose bytes {@code sed} edits. */
  private String tampered(String flags, String sed) throws IOException {
    String script =
        """
        #!/bin/sh
        case $* in *-filetype=obj*) ;; *) exec %1$s "$@" ;; esac
        %1$s "$@" %2$s | LC_ALL=C sed '%3$s'
        """
            .formatted(Tools.require("llc-22"), flags, sed);
    Path file = Files.writeString(folder.resolve("llc"), script);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    return file.toString();
  }

  @Test
  void sveRunsWhereTheFlagsGiveIt() throws IOException {
    assertThat(verdict(AARCH64, MULTIPLY, "-mcpu=neoverse-v2")).isInstanceOf(Verdict.Pass.class);
  }

  @ParameterizedTest
  @CsvSource({"256", "2048"})
  void vectorsAreAsLongAsTheFlagsPromise(int bits) throws IOException {
    String ir =
        """
        define void @f(ptr %%p) {
          %%v = load <%1$d x i64>, ptr %%p, align 1
          %%r = mul <%1$d x i64> %%v, %%v
          store <%1$d x i64> %%r, ptr %%p, align 1
          ret void
        }
        """
            .formatted(bits / Long.SIZE);
    assertThat(verdict(AARCH64, ir, "-mattr=+sve -aarch64-sve-vector-bits-min=" + bits))
        .isInstanceOf(Verdict.Pass.class);
  }

  @ParameterizedTest
  @CsvSource({
    "armv7-none-eabihf, -mcpu=cortex-a53",
    "thumbv7-none-eabihf, -mtriple=thumbv8a-linux-gnueabihf",
    "thumbv7-none-eabihf, -mattr +fp-armv8"
  })
  void armv8RunsIn32Bits(String triple, String flags) throws IOException {
    assertThat(verdict(triple, ROUND, flags)).isInstanceOf(Verdict.Pass.class);
  }

  /** Whether it is emulated depends on the QEMU. */
  @Test
  void aRecentInstructionRunsOrIsNamed() throws IOException {
    assertThat(verdict(AARCH64, BRANCH, "-mattr=+cmpbr"))
        .satisfiesAnyOf(
            verdict -> assertThat(verdict).isInstanceOf(Verdict.Pass.class),
            verdict -> assertThat(verdict.detail()).contains("not emulate the instruction cb"));
  }

  @Test
  void anInstructionOfAnotherProcessorIsAMiscompile() throws IOException {
    assertThat(verdict(tampered("-mattr=+sve", ""), AARCH64, MULTIPLY, "-mattr=+lse"))
        .isInstanceOf(Verdict.Miscompile.class);
  }

  @ParameterizedTest
  @CsvSource({"\\x20\\x18\\xc0\\x5a", "\\xff\\xff\\xff\\xff"})
  void aDamagedWordIsAMiscompileEvenIfTheFlagsAllowIt(String word) throws IOException {
    // REV becomes CSSC's CTZ, or no instruction at all.
    String llc = tampered("", "s/\\x20\\x08\\xc0\\x5a/" + word + "/");
    assertThat(verdict(llc, AARCH64, SWAP, "-mattr=+cssc")).isInstanceOf(Verdict.Miscompile.class);
  }

  @ParameterizedTest
  @CsvSource({
    "aarch64, -mtriple=aarch64-linux-gnu_ilp32, 32-bit pointers",
    "aarch64, -mtriple=arm64-apple-ios, Mach-O",
    "armv7-none-eabi, -target-abi=apcs-gnu, apcs-gnu",
    "arm64-apple-macosx, '', arm64-apple-macosx",
    "aarch64-pc-windows-msvc, '', windows"
  })
  void anotherMachineIsUnsupportedByName(String triple, String flags, String name)
      throws IOException {
    assertThat(verdict(triple, SWAP, flags))
        .isInstanceOf(Verdict.Unsupported.class)
        .asString()
        .contains(name);
  }

  @ParameterizedTest
  @CsvSource({
    "armv7-none-eabi, ''",
    "armv7-none-eabihf, -float-abi=soft",
    "aarch64, -mattr=-fp-armv8",
    "aarch64, -mtriple=aarch64_be-linux-gnu",
    "armv7-none-eabi, -march=armeb",
    "armv7-none-eabi, -mattr=+thumb-mode",
    "thumbv7-none-eabi, -mcpu=cortex-m55",
    "thumbv7-none-eabi, -mcpu=cortex-m0",
    "thumbv7eb-none-eabi, ''"
  })
  void irFollowsTheFloatAbiByteOrderAndInstructionSet(String triple, String flags)
      throws IOException {
    assertThat(verdict(triple, SWAP, flags)).isInstanceOf(Verdict.Pass.class);
    assertThat(verdict(triple, ROUND, flags)).isInstanceOf(Verdict.Pass.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          aarch64 | -mtriple=aarch64_be-linux-gnu | big-endian
          aarch64 | -mtriple=arm64-apple-ios | m:o
          arm | -mattr=+thumb-mode | Thumb
          thumb2 | -mcpu=cortex-m55 | Armv8.1-M
          arm | -float-abi=soft | passes no floats
          arm,float-abi=soft | -O2 | passes no floats
          """)
  void mirThatTheFlagsWouldChangeIsUnsupported(String target, String flag, String reason)
      throws IOException {
    String mir =
        """
        # target: %s
        name: f
        body: |
          bb.0:
            %%0:_(s32) = COPY $s1
            $s0 = COPY %%0(s32)
        """
            .formatted(target);
    Path file = Files.writeString(folder.resolve("f.mir"), mir);
    LlcOptions options = LlcOptions.of(Tools.require("llc-22")).withArgument(flag);
    assertThat(Corpus.replay(file, LlcBackend.open(options)).get(0).verdict())
        .isInstanceOf(Verdict.Unsupported.class)
        .asString()
        .contains(reason);
  }

  @Test
  void aScriptCannotChangeTheByteOrderUnseen() throws IOException {
    String llc = tampered("-mtriple=aarch64_be", "");
    assertThatThrownBy(() -> verdict(llc, AARCH64, SWAP, ""))
        .isInstanceOf(EnvironmentException.class)
        .hasMessageContaining("byte order");
  }
}
