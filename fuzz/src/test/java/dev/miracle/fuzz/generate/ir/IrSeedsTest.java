package dev.miracle.fuzz.generate.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorPolicy;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IrSeedsTest {
  private static final IrGeneratorConfig CONFIG = IrGeneratorConfig.of(Target.AARCH64);

  private static List<IrProgram> edits(List<IrText> functions, int count) {
    IrSeeds seeds = new IrSeeds(List.of(new IrSeeds.SeedFile("seed.ll", functions)));
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                seeds
                    .edit(
                        new ByteChoices(Generator.randomBytes(i), GeneratorPolicy.DEFAULT),
                        i,
                        CONFIG)
                    .program())
        .toList();
  }

  @Test
  void editsOfAnyFunctionAreValid() {
    List<IrText> seeds =
        IntStream.range(0, 60).mapToObj(new IrGenerator(CONFIG)::generate).map(IrText::of).toList();
    List<IrSymbol> symbols = new ArrayList<>();
    for (IrProgram edited : edits(seeds, 600)) {
      String suffix = "_" + symbols.size();
      symbols.addAll(
          IrUnit.renamed(edited.module(), name -> name.startsWith("llvm.") ? name : name + suffix)
              .symbols()
              .values());
    }
    IrGeneratorTest.assertValid(IrPrinter.print(IrModule.of(symbols)), Target.AARCH64, 22);
  }

  @Test
  void everyKindOfEditOccursUnderTheFlagsOfTheSeed() {
    String module =
        "define i32 @f(i32 %a, i32 %b) {\n"
            + "  %s = add i32 %a, 7\n"
            + "  %r = lshr i32 %s, %b\n"
            + "  ret i32 %r\n"
            + "}\n";
    List<IrProgram> edits =
        edits(List.of(new IrText("f", module, Target.THUMB2, List.of("-O1"))), 500);
    assertThat(edits)
        .allMatch(
            edit ->
                edit.source().target().equals(Target.THUMB2)
                    && edit.source().flags().equals(List.of("-O1")));
    assertThat(
            edits.stream()
                .map(edit -> IrPrinter.print(edit.module()))
                .collect(Collectors.joining()))
        .contains(
            "add i32 %a, 8",
            "lshr i32 %b, %s",
            "mul i32 %a, 7",
            "add nuw i32 %a, 7",
            "define i16 @f(i16 %a",
            "minsize",
            "%new0.");
  }

  @Test
  void scalableVectorsAreSplicedOnlyWhereThereIsSve() {
    String plain = "define i32 @f(i32 %a) {\n  %r = add i32 %a, 7\n  ret i32 %r\n}\n";
    String scalable =
        "define i32 @f(<vscale x 4 x i32> %a) {\n"
            + "  %r = extractelement <vscale x 4 x i32> %a, i32 0\n  ret i32 %r\n}\n";
    Target sve = Target.AARCH64.withProcessor(null, List.of("+sve"));
    Map<Target, Boolean> hasScalable =
        edits(
                List.of(
                    new IrText("f", plain, Target.AARCH64, List.of()),
                    new IrText("f", scalable, sve, List.of())),
                800)
            .stream()
            .collect(
                Collectors.toMap(
                    edit -> edit.source().target(),
                    edit -> IrPrinter.print(edit.module()).contains("vscale x"),
                    Boolean::logicalOr));
    assertThat(hasScalable).isEqualTo(Map.of(Target.AARCH64, false, sve, true));
  }

  @Test
  void editsOfAStrictFunctionAreConstrainedToo() {
    String strict =
        """
        declare float @llvm.experimental.constrained.sqrt.f32(float, metadata, metadata)
        define float @f(float %a) strictfp {
          %r = call float @llvm.experimental.constrained.sqrt.f32(float %a, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
          ret float %r
        }
        """;
    assertThat(
            edits(List.of(new IrText("f", strict, Target.AARCH64, List.of())), 100).stream()
                .flatMap(edit -> edit.definition().instructions())
                .map(IrInstruction::word))
        .contains("llvm.experimental.constrained.fadd")
        .doesNotContain("fadd", "fmul", "fpext", "llvm.fma");
  }

  @Test
  void successiveBatchesReachEveryFile() {
    IrText function = IrText.of(new IrGenerator(CONFIG).generate(1));
    IrSeeds seeds =
        new IrSeeds(
            IntStream.range(0, 10)
                .mapToObj(i -> new IrSeeds.SeedFile(i + ".ll", List.of(function)))
                .toList());
    assertThat(
            IntStream.range(0, 90)
                .mapToObj(
                    i ->
                        seeds
                            .edit(
                                new ByteChoices(Generator.randomBytes(i), GeneratorPolicy.DEFAULT),
                                i / 30,
                                CONFIG)
                            .path())
                .distinct())
        .hasSize(10);
  }
}
