package dev.miracle.fuzz.reduce.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.generate.ir.IrGenerator;
import dev.miracle.fuzz.generate.ir.IrGeneratorConfig;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.testing.Tools;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IrEditorTest {
  private static final int FUNCTIONS = 10;
  private static final int EDITS_OF_A_STAGE = 4;

  /** IR that llc refuses would end the run of all the candidates of its batch. */
  @ParameterizedTest
  @ValueSource(strings = {"aarch64", "arm"})
  void llvmAcceptsWhatEditsAndTheirCombinationsMakeOfGeneratedFunctions(String name) {
    Backend llc = Bugs.llc("llc-22");
    Target target = Target.named(name).orElseThrow();
    IrGenerator generator = new IrGenerator(IrGeneratorConfig.of(target));
    Random random = new Random(0);
    Set<String> texts = new LinkedHashSet<>();
    List<IrSymbol> symbols = new ArrayList<>();
    for (int seed = 0; seed < FUNCTIONS; seed++) {
      Case subject =
          Failure.of(new Case(generator.generate(seed)), new Verdict.Hang("", "")).subject();
      IrEditor editor = new IrEditor(subject, llc.sourceFormat());
      List<IrEdit> sample = new ArrayList<>();
      for (List<IrEdit> stage : editor.stages()) {
        IntStream.range(0, Math.min(stage.size(), EDITS_OF_A_STAGE))
            .forEach(i -> sample.add(stage.get(random.nextInt(stage.size()))));
      }
      for (IrEdit edit : sample) {
        IrEdit other = sample.get(random.nextInt(sample.size()));
        for (List<IrEdit> edits : List.of(List.of(edit), List.of(other, edit))) {
          editor
              .apply(edits, true, any -> true)
              .filter(made -> texts.add(made.text().get()))
              .map(made -> ((IrProgram) made.subject().program()).module())
              .map(
                  module ->
                      IrUnit.renamed(
                          module,
                          symbol ->
                              symbol.startsWith("llvm.") ? symbol : symbol + "." + texts.size()))
              .ifPresent(module -> symbols.addAll(module.symbols().values()));
        }
      }
    }
    String text = IrPrinter.print(IrModule.of(symbols));

    Subprocess.Result result =
        Subprocess.run(
            List.of(Tools.require("opt-22"), "-passes=verify", "-disable-output"),
            text.getBytes(StandardCharsets.UTF_8),
            Duration.ofMinutes(1));

    assertThat(result.errors()).isEmpty();
    assertThat(texts).hasSizeGreaterThan(20 * FUNCTIONS);
  }
}
