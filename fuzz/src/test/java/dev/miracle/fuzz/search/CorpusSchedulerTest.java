package dev.miracle.fuzz.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.SeedFunctions;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.generate.SupportedOperations;
import dev.miracle.fuzz.generate.ir.IrGeneratorConfig;
import dev.miracle.fuzz.generate.ir.IrText;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CorpusSchedulerTest {
  @TempDir Path folder;

  private Path add(int number, boolean reachesChange) {
    String text = "define i32 @f(i32 %a) {\n  %r = add i32 %a, " + number + "\n  ret i32 %r\n}\n";
    Case subject = new Case(new IrText("f", text, Target.AARCH64, List.of()).program());
    return new CorpusFolder(folder).add(subject, number, reachesChange);
  }

  private static ProgramGenerator generator() {
    return new ProgramGenerator(
        new Sources(Set.of(SourceLanguage.IR), List.of(), List.of()),
        GeneratorConfig.of(Target.AARCH64.machine()),
        null,
        SeedFunctions.NONE,
        batch -> IrGeneratorConfig.of(Target.AARCH64));
  }

  private static Stream<DrawnFunction> edits(CorpusScheduler scheduler) {
    FunctionSource source =
        new FunctionSource(
            generator(),
            new FunctionFilter(SupportedOperations.EVERYTHING, new FrequentBugFilter()),
            skip -> {},
            0);
    return Stream.generate(() -> scheduler.next(source)).limit(1200).flatMap(Optional::stream);
  }

  private static double shareOf(Path parent, CorpusScheduler scheduler) {
    List<Lineage> lineages = edits(scheduler).map(DrawnFunction::lineage).toList();
    return (double) lineages.stream().filter(it -> it.parent().equals(parent.toString())).count()
        / lineages.size();
  }

  @Test
  void whatReachesAChangeGetsAboutHalfOfTheEdits() {
    List<Path> files = IntStream.range(0, 20).mapToObj(number -> add(number, number == 7)).toList();
    assertThat(shareOf(files.get(7), new CorpusScheduler(files, Novelty.inIr(), 1)))
        .isBetween(0.3, 0.7);
  }

  @Test
  void aChangeThatMostFunctionsReachIsNoPatch() {
    for (int changed : List.of(0, 2, 15)) {
      List<Path> files =
          IntStream.range(0, 20).mapToObj(number -> add(number, number < changed)).toList();
      assertThat(new CorpusScheduler(files, Novelty.inIr(), 1).hasReachedPatch())
          .isEqualTo(changed == 2);
    }
  }

  @Test
  void theCampaignMakesEachEditAgainFromItsBytesAndLineage() {
    ProgramGenerator other = generator();
    assertThat(edits(new CorpusScheduler(List.of(add(1, false), add(2, false)), Novelty.inIr(), 1)))
        .hasSizeGreaterThan(100)
        .allSatisfy(
            drawn ->
                assertThat(
                        IrText.of(
                            (IrProgram)
                                other.edit(drawn.bytes(), drawn.lineage()).orElseThrow().program()))
                    .isEqualTo(IrText.of((IrProgram) drawn.generated().program())));
  }

  @Test
  void whatTookLongToFindGetsMoreEdits() {
    CorpusScheduler scheduler = new CorpusScheduler(List.of(), Novelty.inIr(), 1);
    DrawnFunction any =
        new DrawnFunction(
            new byte[0],
            new GeneratedFunction(CorpusFolder.read(add(0, false)).orElseThrow().program(), null),
            DrawnFunction.Origin.NOVELTY,
            false,
            null);
    IntStream.range(0, 19).forEach(number -> scheduler.learnKept(any, add(number, false)));
    IntStream.range(0, 10_000).forEach(unused -> scheduler.see(any));
    Path late = add(19, false);
    scheduler.learnKept(any, late);
    assertThat(shareOf(late, scheduler)).isGreaterThan(0.15);
  }
}
