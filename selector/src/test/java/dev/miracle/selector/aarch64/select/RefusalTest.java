package dev.miracle.selector.aarch64.select;

import static dev.miracle.selector.testing.Selection.BUILT_IN;
import static dev.miracle.selector.testing.Selection.assembly;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.text.MirFile;
import dev.miracle.selector.testing.Mir;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is not built is refused by its name, never compiled to something else. */
class RefusalTest {
  private static void assertRefused(MachineFunction function, String reason) {
    assertThatThrownBy(() -> BUILT_IN.compile(function))
        .isInstanceOf(UnsupportedException.class)
        .hasMessage(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %r:_(s32) = G_INTRINSIC intrinsic(@llvm.aarch64.crc32w), %a(s32), %a(s32) | the intrinsic llvm.aarch64.crc32w
          %r:_(<2 x s16>) = G_INTRINSIC intrinsic(@llvm.aarch64.neon.abs), %a(s32)  | the intrinsic llvm.aarch64.neon.abs
          %r:_(s32) = G_VSCALE i32 1                                                | G_VSCALE
          """)
  void selectionNamesWhatItLacks(String lines, String reason) {
    String body = "%a:_(s32) = COPY $w0; " + lines + "; $w0 = COPY %r; RET_ReallyLR implicit $w0";
    assertRefused(Mir.function(body.replace("; ", "\n")), reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bb.0:;   INLINEASM &nop, 1                  | inline assembly
          bb.0:;   RET_ReallyLR; bb.1 (landing-pad):  | exception handling
          bb.0:;   %v:_(<vscale x 4 x s32>) = G_IMPLICIT_DEF | scalable vectors
          """)
  void readerNamesWhatItLacks(String lines, String reason) {
    MirFile.Entry entry = Mir.entry(Mir.file(lines.replace("; ", "\n")));
    assertThat(assertInstanceOf(MirFile.Unsupported.class, entry).reason()).isEqualTo(reason);
  }

  @Test
  void threadLocalIsNotAddressedLikeAnyGlobal() {
    String body = "%p:_(p0) = G_GLOBAL_VALUE @t\n$x0 = COPY %p\nRET_ReallyLR implicit $x0";
    String file = "--- |\n  @t = thread_local global i32 3\n...\n" + Mir.file(body);
    assertRefused(Mir.parse(file), "@t: thread_local globals");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          intrinsic(@llvm.trap)         | brk #1
          intrinsic(@llvm.debugtrap)    | brk #61440
          intrinsic(@llvm.ubsantrap), 7 | brk #21767
          intrinsic(@llvm.sideeffect)   | ''
          """)
  void trapsAndHintsAreNoTargetIntrinsics(String operands, String expected) {
    assertThat(assembly("G_INTRINSIC_W_SIDE_EFFECTS " + operands)).isEqualTo(expected);
  }
}
