package dev.miracle.fuzz.generate.intrinsics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.testing.Tools;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IntrinsicLearnerTest {
  private static List<String> names(Target target, int release) {
    return Stream.of(false, true)
        .flatMap(it -> IntrinsicCatalog.suiting(target, release, it).stream())
        .map(forms -> forms.get(0).name())
        .toList();
  }

  @Test
  void learnsTypesImmediatesAndFeaturesFromLlc() {
    List<Backend> releases =
        Stream.of("llc-23", "llc-14")
            .<Backend>map(
                it ->
                    LlcBackend.open(LlcOptions.of(Tools.require(it)).withIsel(LlcOptions.Isel.DAG)))
            .toList();
    List<IntrinsicForm> forms =
        IntrinsicLearner.learn(
            List.of("aarch64.crc32x", "aarch64.sve.fcadd", "arm.usat16", "aarch64.rndr"), releases);
    String text = IntrinsicCatalog.print(forms);

    assertThat(text)
        .contains(
            "aarch64.crc32x\n  | i32 | i32 i64 | | crc | 14\n",
            "  nxv4f32 | nxv4f32 | nxv4i1 nxv4f32 nxv4f32 #i32 | 90 270 | | 14\n",
            "arm.usat16\n  | i32 | i32 #i32 | 0 1 2 3 4 7 8 15 | | 14\n")
        .doesNotContain("rndr", "nxv4i32");
    assertThat(IntrinsicCatalog.parse(text)).containsExactlyInAnyOrderElementsOf(forms);
  }

  @Test
  void fractionBitsLieWithinTheLane() {
    List<IntrinsicForm> conversions =
        IntrinsicCatalog.suiting(Target.ARM.withProcessor(null, List.of("+neon")), 23, false)
            .stream()
            .flatMap(List::stream)
            .filter(form -> form.name().equals("arm.neon.vcvtfxs2fp"))
            .toList();

    assertThat(conversions)
        .isNotEmpty()
        .allSatisfy(
            form -> {
              assertThat(form.immediates())
                  .contains(List.of(1), List.of(32))
                  .allMatch(values -> DefinedIntrinsics.hasImmediates(form, values));
              assertThat(List.of(0, 33, 64))
                  .noneMatch(count -> DefinedIntrinsics.hasImmediates(form, List.of(count)));
            });
  }

  @Test
  void aTargetGetsTheIntrinsicsOfItsOwnUnits() {
    assertThat(names(Target.AARCH64, 23))
        .contains("aarch64.neon.sqadd", "aarch64.neon.ld2")
        .doesNotContain("aarch64.sve.add", "aarch64.neon.sdot", "arm.qadd");
    assertThat(names(Target.AARCH64.withProcessor(null, List.of("+sve", "+dotprod")), 23))
        .contains("aarch64.sve.add", "aarch64.neon.sdot")
        .doesNotContain("aarch64.sve.sqrdmulh");
    assertThat(names(Target.MVE, 23))
        .contains("arm.mve.addv", "arm.qadd")
        .doesNotContain("arm.neon.vhadds");
    assertThat(names(Target.ARM.withProcessor(null, List.of("+neon")), 23))
        .contains("arm.neon.vhadds")
        .doesNotContain("arm.mve.addv");
    assertThat(names(Target.MVE, 23)).contains("arm.mve.vcvt.fix");
    assertThat(names(Target.MVE.withFlags(null, List.of("-fpregs", "+mve"), null), 23))
        .contains("arm.mve.addv")
        .doesNotContain("arm.mve.vcvt.fix");
    assertThat(names(Target.ARM.withFlags("cortex-a9", List.of("+neon"), null), 23))
        .contains("arm.neon.vcvtfp2hf");
    assertThat(names(Target.ARM.withFlags("cortex-a8", List.of("+neon"), null), 23))
        .doesNotContain("arm.neon.vcvtfp2hf");
    assertThat(names(Target.ARM, 23)).contains("arm.dmb");
    assertThat(names(Target.ARM.withProcessor("arm1156t2f-s", List.of()), 23))
        .contains("arm.qadd")
        .doesNotContain("arm.dmb", "arm.clrex");
    assertThat(names(Target.THUMB1, 23)).isEmpty();
  }
}
