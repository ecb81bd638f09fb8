package dev.miracle.oracle.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.testing.Tools;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class TargetTest {
  private static final String FUNCTIONS =
      """
      define float @floats(float %a, float %b) { ret float %b }
      define arm_aapcs_vfpcc <4 x i32> @vectors(<4 x i32> %a, <4 x i32> %b) { ret <4 x i32> %b }
      define arm_aapcs_vfpcc double @doubles(double %a) { %r = fadd double %a, %a  ret double %r }
      define i32 @divides(i32 %a, i32 %b) { %r = udiv i32 %a, %b  ret i32 %r }
      """;

  private static Target configured(String triple, @Nullable String cpu, String features) {
    return Target.configured(triple, cpu, List.of(features), null);
  }

  private static Subprocess.Result llc(int release, List<String> flags, String module) {
    List<String> command = new ArrayList<>(List.of(Tools.require("llc-" + release)));
    command.addAll(flags);
    return Subprocess.runForked(
        command,
        module.getBytes(StandardCharsets.UTF_8),
        Duration.ofMinutes(1),
        Duration.ofMinutes(1));
  }

  static Stream<Target> armTargets() {
    Stream<Target> triples =
        Stream.of(
                "arm",
                "thumb",
                "armv5e",
                "thumbv6t2",
                "armv7",
                "armv7ve",
                "thumbv7r",
                "armv7m",
                "thumbv7em",
                "armv8",
                "armv8r",
                "armebv8.2a",
                "thumbv8m.base",
                "thumbv8m.maineb",
                "thumbv8.1m.main")
            .flatMap(
                name ->
                    Stream.of("", "+vfp4d16sp", "+neon,-d32", "-fpregs")
                        .map(features -> configured(name + "-eabihf", null, features)));
    return Stream.concat(
        triples,
        FeatureTable.ARM.processors().stream().map(cpu -> configured("armv7-eabihf", cpu, "")));
  }

  @Test
  void theTableAgreesWithTheCodeOfLlc() {
    ReadOptions built =
        LlcBackend.open(LlcOptions.of(Tools.require("llc-22"))).sourceFormat().readOptions();
    armTargets()
        .map(built.asBuilt())
        .forEach(
            target -> {
              List<String> flags = new ArrayList<>(target.llcFlags());
              flags.add("-stop-after=finalize-isel");
              String mir = llc(22, flags, FUNCTIONS).output();
              boolean isThumb = mir.contains("tBX_RET");
              boolean hasRegisters = target.usesFloatRegisters();
              assertThat(
                      List.of(
                          isThumb,
                          mir.contains("liveins: $s1"),
                          mir.contains("liveins: $q1"),
                          mir.contains("VADDD"),
                          mir.contains("UDIV")))
                  .as("%s", target)
                  .containsExactly(
                      target.has("thumb-mode"),
                      target.isHardFloat(),
                      hasRegisters && (target.has("neon") || target.has("mve")),
                      hasRegisters && target.has("vfp2sp") && target.has("fp64"),
                      target.has(isThumb ? "hwdiv" : "hwdiv-arm")
                          && (!isThumb || target.has("v8m")));
            });
  }

  @ParameterizedTest
  @CsvSource({
    "x86_64-linux-gnu, neither",
    "arm64-apple-ios, Mach-O",
    "thumbv7-windows-msvc, Windows",
    "aarch64-linux-gnu_ilp32, 32-bit pointers",
    "arm-netbsd, not AAPCS",
    "armv99, unknown"
  })
  void anotherSystemIsRefusedWithTheReason(String triple, String reason) {
    assertThatThrownBy(() -> configured(triple, null, ""))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContainingAll(triple, reason);
  }

  @Test
  void anUnknownProcessorMattersOnlyWhereNothingElseDecides() {
    assertThat(configured("armv8-eabi", "future", "").isHardFloat()).isFalse();
    assertThat(configured("armv8-eabihf", "future", "+neon").isHardFloat()).isTrue();
    assertThat(configured("aarch64", "future", "+sve").isHardFloat()).isTrue();
    assertThatThrownBy(configured("armv8-eabihf", "future", "")::isHardFloat)
        .hasMessageContaining("future is unknown");
  }

  @Test
  void theCommandLinesFeaturesFollowAFunctionsOwn() {
    Target function =
        configured("aarch64", "cortex-a53", "-sve2").withProcessor("cortex-x2", List.of("+sve2"));
    assertThat(List.of(function.has("sve"), function.has("sve2"), function.has("lse")))
        .containsExactly(true, false, true);
  }

  @ParameterizedTest
  @FieldSource("dev.miracle.oracle.target.Target#PRESETS")
  void aDrawKeepsTheMachineAndItsIdReadsBack(Target preset) {
    Set<Target> all = new HashSet<>();
    for (int seed = 0; seed < 300; seed++) {
      Target drawn = Variation.forIr(preset, 23, seed).target();
      all.add(drawn);
      assertThat(Target.named(drawn.id())).contains(drawn);
      assertThat(drawn.preset()).isEqualTo(preset);
      assertThat(Variation.forMir(preset, 23, seed).isHardFloat()).isEqualTo(preset.isHardFloat());
    }
    assertThat(all).hasSizeGreaterThan(10);
  }

  @Test
  void levelZeroKeepsItsRegisterAllocator() {
    Variation drawn = new Variation(Target.AARCH64, List.of("-regalloc=basic", "-enable-ipra"));
    assertThat(drawn.flagsAfter(List.of("-O0"))).containsExactly("-O0", "-enable-ipra");
    assertThat(drawn.flagsAfter(List.of("-O2"))).contains("-regalloc=basic");
  }

  @Test
  void executeOnlyCodeIsRelocatableOnlyWithMovw() {
    assertThat(
            IntStream.range(0, 4000)
                .mapToObj(seed -> Variation.forIr(Target.THUMB1, 23, seed))
                .filter(it -> it.target().features().contains("+execute-only"))
                .filter(it -> it.flags().toString().contains("relocation-model"))
                .map(it -> it.target().cpu()))
        .containsOnly("cortex-m23");
  }

  @Test
  void noDrawHasSveWithoutNeon() {
    List<Target> drawn =
        IntStream.range(0, 2000)
            .mapToObj(seed -> Variation.forIr(Target.AARCH64, 23, seed).target())
            .toList();
    assertThat(drawn).anyMatch(Target::hasSve).anyMatch(it -> !it.seemsToHave("neon"));
    assertThat(drawn).filteredOn(Target::hasSve).allMatch(it -> it.seemsToHave("neon"));
  }

  @ParameterizedTest
  @ValueSource(ints = {14, 19, 22, 23})
  void everyNameThatIsDrawnIsKnownToItsRelease(int release) {
    for (Target preset :
        List.of(Target.AARCH64, Target.ARM, Target.THUMB2, Target.THUMB1, Target.MVE)) {
      List<Target> drawn =
          IntStream.range(0, 2000)
              .mapToObj(seed -> Variation.forIr(preset, release, seed).target())
              .toList();
      String functions =
          Stream.concat(
                  drawn.stream()
                      .map(Target::cpu)
                      .filter(Objects::nonNull)
                      .map(cpu -> "\"target-cpu\"=\"" + cpu),
                  drawn.stream()
                      .flatMap(each -> each.features().stream())
                      .map(feature -> "\"target-features\"=\"" + feature))
              .distinct()
              .map(
                  attribute ->
                      "define void @f%x() %s\" { ret void }\n"
                          .formatted(attribute.hashCode(), attribute))
              .collect(Collectors.joining());
      Subprocess.Result result = llc(release, List.of("-mtriple=" + preset.triple()), functions);
      assertThat(result.errors()).as("%s", preset).isEmpty();
    }
  }
}
