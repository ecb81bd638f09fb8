package dev.miracle.oracle.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.arch.Guest;
import dev.miracle.selector.testing.Tools;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A target is a value, so one that is no preset needs no other code. */
class NewTargetTest {
  /** It has the atomic instructions of Armv8.1, which the preset's processor lacks. */
  private static final Target CORTEX_A76 = cortexA76("cortex-a76");

  private static final String ATOMIC_ADD =
      """
      name: f
      tracksRegLiveness: true
      body: |
        bb.0:
          liveins: $x0, $w1
          %0:_(p0) = COPY $x0
          %1:_(s32) = COPY $w1
          %2:_(s32) = G_ATOMICRMW_ADD %0(p0), %1 :: (load store monotonic (s32))
          $w0 = COPY %2(s32)
          RET_ReallyLR implicit $w0
      """;

  private static Target cortexA76(String emulated) {
    Guest guest = Guest.onLinux("aarch64", "qemu-aarch64", emulated, emulated);
    return new Target(
        "a76", "aarch64", "aarch64-linux-gnu", "cortex-a76", List.of(), 128, guest, false);
  }

  private static List<Verdict> judge(Backend backend, Target... targets) {
    try (Oracle oracle = new Oracle(backend)) {
      return oracle.judge(
          Stream.of(targets)
              .map(target -> CaseFile.parse("test", ATOMIC_ADD, target).cases().get(0))
              .toList());
    }
  }

  @Test
  void anotherProcessorReachesBothLlcAndQemu() {
    Backend llc = LlcBackend.open(LlcOptions.of(Tools.require("llc-22")));
    List<Verdict> verdicts = judge(llc, CORTEX_A76, cortexA76("cortex-a57"));
    assertThat(verdicts.get(0).kind()).isEqualTo(Verdict.Kind.PASS);
    assertThat(verdicts.get(1).detail()).contains("SIGILL");
  }

  @Test
  void aTargetWithoutABuiltInSelectorIsUnsupported() {
    List<Verdict> verdicts = judge(new BuiltInBackend(List.of()), CORTEX_A76, Target.AARCH64);
    assertThat(verdicts.get(0))
        .isEqualTo(new Verdict.Unsupported("a76 has no built-in selector; use --llc"));
    assertThat(verdicts.get(1).kind()).isEqualTo(Verdict.Kind.PASS);
  }

  @Test
  void anUnknownArchitectureIsRefused() {
    Guest guest = Target.ARM.guest();
    assertThatThrownBy(
            () -> new Target("rv32", "riscv32", "riscv32", null, List.of(), 128, guest, false))
        .hasMessage("the architecture riscv32 is not supported");
  }
}
