package dev.miracle.fuzz.generate.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.generate.Chance;
import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.GeneratorPolicy;
import dev.miracle.fuzz.generate.WeightedOutcome;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.testing.Tools;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IrGeneratorTest {
  private static final IrGeneratorConfig CONFIG = IrGeneratorConfig.of(Target.AARCH64);

  private static List<IrProgram> programs(IrGeneratorConfig config, int count) {
    IrGenerator generator = new IrGenerator(config);
    return IntStream.range(0, count)
        .mapToObj(seed -> generator.generate(Generator.randomBytes(seed), "f" + seed))
        .toList();
  }

  private static String text(List<IrProgram> programs) {
    return IrPrinter.print(
        IrModule.of(
            programs.stream().flatMap(each -> each.module().symbols().values().stream()).toList()));
  }

  /** llc verifies all of a module before it runs the first pass. */
  static void assertValid(String module, Target target, int release) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Tools.require("llc-" + release), "-stop-after=verify", "-O0", "-o", "/dev/null"));
    command.addAll(target.llcFlags());
    command.addAll(release == 14 ? List.of("-opaque-pointers") : List.of());
    Subprocess.Result result =
        Subprocess.run(command, module.getBytes(StandardCharsets.UTF_8), Duration.ofMinutes(1));
    assertThat(result.succeeded()).as(result.errors()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"aarch64,14", "arm,14", "mve,19", "thumb1,22", "aarch64,22", "aarch64,23"})
  void eachReleaseReadsWhatIsWrittenForIt(String name, int release) {
    Target target = Target.named(name).orElseThrow();
    IrGeneratorConfig config =
        new IrGeneratorConfig(
            target, List.of(), release, GeneratorConfig.CLASSES, GeneratorPolicy.DEFAULT);
    assertValid(text(programs(config, 300)), target, release);
  }

  @Test
  void scalableVectorsComeOnlyWithSve() {
    Target sve = Target.AARCH64.withProcessor(null, List.of("+sve"));
    GeneratorPolicy masked = GeneratorPolicy.DEFAULT.with(WeightedOutcome.IR_MASKED_ACCESS, 60);
    String text = text(programs(CONFIG.with(sve, List.of()).with(masked), 400));
    assertValid(text, sve, 22);
    assertThat(text)
        .contains("vscale_range(1,", "vscale_range(2,2)", "llvm.masked.gather.nxv", "llvm.vscale");
    assertThat(text(programs(CONFIG, 200))).doesNotContain("vscale");
  }

  @ParameterizedTest
  @CsvSource({"aarch64,+sve", "arm,+neon", "mve,+mve"})
  void llcCanMakeEachForcedTailCall(String name, String feature) {
    Target target = Target.named(name).orElseThrow().withProcessor(null, List.of(feature));
    IrGeneratorConfig config = IrGeneratorConfig.of(target);
    List<IrProgram> forced =
        programs(config.with(config.policy().with(Chance.IR_MUST_TAIL, 100)), 6000).stream()
            .filter(
                each -> each.definition().instructions().anyMatch(at -> at.has(IrFlag.MUSTTAIL)))
            // With such copies, llc has a listed bug.
            .filter(each -> !text(List.of(each)).contains("byval"))
            .toList();
    assertThat(forced).hasSizeGreaterThan(50);
    try (Oracle oracle =
        new Oracle(
            LlcBackend.open(
                LlcOptions.of(Tools.require("llc-22")).withIsel(LlcOptions.Isel.DAG)))) {
      assertThat(oracle.judge(forced.stream().map(Case::new).toList()))
          .noneMatch(
              each -> each instanceof Verdict.Crash crash && crash.log().contains("musttail"));
    }
  }

  @Property(tries = 300, seed = "1")
  void anyBytesGiveOneValidFunction(@ForAll @Size(max = 200) byte[] bytes) {
    String text = IrPrinter.print(new IrGenerator(CONFIG).generate(bytes).module());
    assertThat(IrParser.parse("generated", text).function("f")).isPresent();
    assertThat(IrPrinter.print(new IrGenerator(CONFIG).generate(bytes).module())).isEqualTo(text);
  }

  @Test
  void anyOneChanceAtEitherEndStillGivesValidFunctions() {
    for (Chance chance : Chance.values()) {
      for (int percent : chance.name().startsWith("IR_") ? List.of(0, 100) : List.<Integer>of()) {
        String text = text(programs(CONFIG.with(GeneratorPolicy.DEFAULT.with(chance, percent)), 6));
        assertThat(IrParser.parse(chance + " at " + percent, text).definitions()).isNotEmpty();
      }
    }
  }

  @Test
  void everyKindOfInstructionOccursAndNearlyAllReachAnOutput() {
    List<IrProgram> programs = programs(IrGeneratorConfig.of(Target.ARM), 1500);
    List<IrFeatures> features = programs.stream().map(IrFeatures::new).toList();
    List<String> words =
        features.stream()
            .flatMap(each -> each.operations().stream())
            .map(IrFeatures.Operation::word)
            .toList();
    assertThat(Set.copyOf(words))
        .containsAll(
            Stream.of(IrOpcode.values())
                .filter(opcode -> opcode != IrOpcode.PTRTOADDR && opcode != IrOpcode.ADDRSPACECAST)
                .map(IrOpcode::spelling)
                .toList())
        .contains("llvm.fshl", "llvm.vector.reduce.add", "llvm.masked.load", "llvm.trunc");
    assertThat(text(programs))
        .contains(
            "musttail",
            "byval",
            "sret",
            "signext",
            "tailcc",
            "minsize",
            "noalias",
            "range(",
            "undef",
            "bfloat",
            "fp128",
            "constrained.fadd",
            "asm sideeffect",
            "thread_local",
            "llvm.stackrestore",
            "vector.partial.reduce.add",
            "vector.compress",
            ", ...)");
    assertThat(features.stream().mapToInt(IrFeatures::instructionsReachingOutput).sum())
        .isGreaterThan(words.size() * 95 / 100);
  }

  @Test
  void onlyIntegersLeavesTheOtherClassesOut() {
    IrGeneratorConfig config =
        new IrGeneratorConfig(
            Target.AARCH64, List.of(), 22, Set.of(Domain.INTEGER), GeneratorPolicy.DEFAULT);
    assertThat(text(programs(config, 300)))
        .doesNotContain("float", "double", "half", "atomic", " global ", "_callee")
        .doesNotContainPattern("<\\d+ x ");
  }
}
