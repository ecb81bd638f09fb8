package dev.miracle.fuzz.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.generate.ir.IrText;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.selector.testing.Tools;
import org.junit.jupiter.api.Test;

class ReferenceCheckTest {
  @Test
  void interpreterAgreesWithLli() {
    ReferenceCheck.Tally tally =
        new ReferenceCheck(Tools.require("lli-22"), Tools.require("opt-22"), 22).run(1, 400);
    assertThat(tally.disagreements).map(ReferenceCheck.Disagreement::difference).isEmpty();
    assertThat(tally.agreeing).isGreaterThan(380);
    assertThat(tally.definedBits).isGreaterThan(400 * 100);
  }

  @Test
  void interpreterThatConfusesTwoShiftsIsCaught() {
    ReferenceCheck check =
        new ReferenceCheck(
            Tools.require("lli-22"),
            Tools.require("opt-22"),
            22,
            program -> {
              IrText text = IrText.of(program);
              IrProgram misread =
                  new IrText(
                          text.name(),
                          text.module().replace("= ashr", "= lshr"),
                          text.target(),
                          text.flags())
                      .program();
              return Interpreter.of(misread.function()).run(Input.EMPTY);
            });
    assertThat(check.run(1, 400).disagreements).isNotEmpty();
  }
}
