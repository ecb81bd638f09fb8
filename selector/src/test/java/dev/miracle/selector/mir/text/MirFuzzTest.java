package dev.miracle.selector.mir.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.testing.Mir;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class MirFuzzTest {
  static Stream<String> seeds() {
    return Stream.of(
        Mir.file(
            "%0:_(s32) = COPY $w0\n"
                + "%1:_(s1) = G_ICMP intpred(eq), %0, %0\n"
                + "G_BRCOND %1, %bb.1\n"
                + "bb.1:\n"
                + "%2:_(s32) = G_PHI %0, %bb.0"),
        Mir.file(
            "%0:gpr64 = COPY $x0\n"
                + "%1:gpr32 = COPY %0.sub_32\n"
                + "BL &f, csr_aarch64_aapcs, implicit-def $lr\n"
                + "RET undef $lr"),
        Mir.file(
            "%0:_(s16) = G_FCONSTANT half 0xH3C00\n"
                + "%1:_(<2 x s16>) = G_BUILD_VECTOR %0, %0\n"
                + "%2:_(<2 x s16>) = G_SHUFFLE_VECTOR %1, %1, shufflemask(0, undef)"),
        Mir.file("%0:_(s32) = COPY $w0 ; \u0085    \u0085    ends here\nRET_ReallyLR"),
        """
        --- |
          %pair = type { i8, [2 x i16] }
          @g = global %pair { i8 1, [2 x i16] zeroinitializer }, align 4
          @p = constant ptr getelementptr (i8, ptr @g, i64 2)
        ...
        name: f
        fixedStack:
          - { id: 0, offset: 0, size: 8, alignment: 16 }
        constants:
          - { id: 0, value: 'double 1.5', alignment: 8 }
        jumpTable:
          kind: block-address
          entries:
            - { id: 0, blocks: [ '%bb.1' ] }
        body: |
          bb.0:
            successors: %bb.1
            %0:_(p0) = G_GLOBAL_VALUE @p
            %1:_(p0) = G_CONSTANT_POOL %const.0
            %2:_(p0) = G_JUMP_TABLE %jump-table.0
            %3:_(s64) = G_CONSTANT i64 0
            G_BRJT %2, %jump-table.0, %3
          bb.1:
            RET_ReallyLR
        """,
        """
        --- |
          !0 = !{i8 0, i8 2}
        ...
        name: 'f'
        registers:
          - { id: 0, class: _ }
        stack:
          - { id: 0, size: 8, alignment: 8 }
        body: |
          bb.0 (%ir-block.0):
            %0(p0) = G_FRAME_INDEX %stack.0
            %1:_(s8) = G_LOAD %0 :: (volatile load (s8) from %stack.0 + 1, align 1, !range !0)
        """);
  }

  /** Any text gives a clean error or a function, and a valid function survives printing. */
  @MethodSource("seeds")
  @FuzzTest(maxDuration = "10m")
  void anyTextEndsCleanly(@NotNull String text) {
    MirFile file;
    try {
      file = MirParser.parse("fuzz.mir", text, AArch64.MACHINE);
    } catch (InputException e) {
      assertThat(e.getMessage()).startsWith("fuzz.mir:");
      return;
    }
    for (MirFile.Entry entry : file.entries()) {
      if (entry instanceof MirFile.Unsupported unsupported && unsupported.outline() != null) {
        assertThat(Verifier.verify(unsupported.outline()))
            .noneMatch(violation -> violation.message().isEmpty());
      } else if (entry instanceof MirFile.Parsed parsed
          && Verifier.verify(parsed.function()).isEmpty()) {
        String printed = MirPrinter.print(parsed.function());
        assertThat(MirPrinter.print(Mir.parse(printed))).isEqualTo(printed);
      }
    }
  }
}
