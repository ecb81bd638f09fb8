package dev.miracle.fuzz.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.mir.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeedFunctionsTest {
  private static final String MARK = "1234567891";
  private static final String SEED =
      """
      # target: aarch64
      ---
      name: seed
      tracksRegLiveness: true
      body: |
        bb.0:
          liveins: $w0
          %x:_(s32) = COPY $w0
          %k:_(s32) = G_CONSTANT i32 1234567891
          %p:_(s32) = G_MUL %x, %k
          %r:_(s32) = G_SMIN %p, %x
          $w0 = COPY %r(s32)
          RET_ReallyLR implicit $w0
      ...
      """;

  private static List<MachineFunction> functions(Path seeds, Target target) {
    Generator generator =
        new Generator(
            GeneratorConfig.of(target.machine()), null, SeedFunctions.read(List.of(seeds), target));
    List<MachineFunction> functions =
        LongStream.range(0, 400).mapToObj(generator::generate).toList();
    assertThat(functions.stream().flatMap(function -> Verifier.verify(function).stream()))
        .isEmpty();
    return functions;
  }

  private static long marked(List<MachineFunction> functions, String name) {
    return functions.stream()
        .filter(function -> function.name().equals(name))
        .map(MirPrinter::print)
        .filter(text -> text.contains(MARK))
        .distinct()
        .count();
  }

  @Test
  void aSeedIsEditedAndSplicedAndItsBadNeighbourPassedOver(@TempDir Path folder)
      throws IOException {
    Files.writeString(folder.resolve("seed.mir"), SEED);
    Files.writeString(folder.resolve("broken.mir"), "body: [");
    List<MachineFunction> functions = functions(folder, Target.AARCH64);
    assertThat(marked(functions, "seed")).isGreaterThan(20);
    assertThat(marked(functions, "f")).isGreaterThan(20);
  }

  @Test
  void anotherTargetTakesOnlyTheExpressions(@TempDir Path folder) throws IOException {
    List<MachineFunction> functions =
        functions(Files.writeString(folder.resolve("seed.mir"), SEED), Target.THUMB2);
    assertThat(marked(functions, "seed")).isZero();
    assertThat(marked(functions, "f")).isGreaterThan(20);
  }

  @Test
  void theCorpusGivesValidFunctions() {
    assertThat(functions(Path.of("../corpus"), Target.AARCH64))
        .anyMatch(function -> !function.name().equals("f"));
  }

  @Test
  void aFolderWithoutMirIsRefused(@TempDir Path folder) {
    assertThatThrownBy(() -> SeedFunctions.read(List.of(folder), Target.AARCH64))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("no valid generic MIR");
  }
}
