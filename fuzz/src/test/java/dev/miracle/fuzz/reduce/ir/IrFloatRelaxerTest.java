package dev.miracle.fuzz.reduce.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.generate.Chance;
import dev.miracle.fuzz.generate.GeneratorPolicy;
import dev.miracle.fuzz.generate.ir.IrGenerator;
import dev.miracle.fuzz.generate.ir.IrGeneratorConfig;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class IrFloatRelaxerTest {
  private static List<IrInstruction> instructions(int strictPercent, int seed) {
    IrGeneratorConfig config =
        new IrGeneratorConfig(
            Target.AARCH64,
            List.of(),
            22,
            Set.of(Domain.FLOAT),
            GeneratorPolicy.DEFAULT.with(Chance.IR_STRICT_FLOATS, strictPercent));
    return new IrGenerator(config).generate(seed).definition().instructions().toList();
  }

  @Test
  void relaxingUndoesWhatTheGeneratorConstrains() {
    long constrained = 0;
    for (int seed = 0; seed < 200; seed++) {
      List<IrInstruction> strict = instructions(100, seed);
      constrained += strict.stream().filter(at -> at.word().contains("constrained")).count();
      assertThat(strict.stream().map(IrFloatRelaxer::relaxed).map(IrFloatRelaxerTest::meaning))
          .containsExactlyElementsOf(
              instructions(0, seed).stream().map(IrFloatRelaxerTest::meaning).toList());
    }
    assertThat(constrained).isGreaterThan(500);
  }

  /** Without flags and attributes. */
  private static List<Object> meaning(IrInstruction at) {
    return List.of(
        at.opcode(), at.type(), at.operands(), at.opcode() == IrOpcode.CALL ? "" : at.detail());
  }
}
