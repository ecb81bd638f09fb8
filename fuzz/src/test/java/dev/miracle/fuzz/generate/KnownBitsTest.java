package dev.miracle.fuzz.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.inputs.InputGenerator;
import dev.miracle.oracle.interpreter.InterpretedInput;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.interpreter.Trace;
import dev.miracle.oracle.interpreter.Value;
import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.analysis.KnownBits;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** The selector's analysis against the interpreter, which shares no arithmetic with it. */
class KnownBitsTest {
  private static final Generator GENERATOR =
      new Generator(
          new GeneratorConfig(
              AArch64.MACHINE,
              Set.of(Domain.INTEGER, Domain.VECTOR),
              SupportedOperations.EVERYTHING));

  @Property(tries = 400, seed = "1")
  void noRunContradictsAKnownBit(@ForAll long seed) {
    MachineFunction function = GENERATOR.generate(seed);
    KnownBits known = new KnownBits();
    Interpreter interpreter = Interpreter.of(function);
    int claims = 0;
    for (InterpretedInput trial : InputGenerator.trials(interpreter).subList(0, 4)) {
      if (trial.outcome() instanceof Outcome.Returned) {
        for (Trace.Step step : interpreter.trace(trial.input()).steps()) {
          claims += check(known, step);
        }
      }
    }
    Statistics.collect(claims > 0);
    Statistics.coverage(functions -> functions.check(true).percentage(share -> share > 80));
  }

  /** Returns of how many lanes, other than constants, something was claimed. */
  private static int check(KnownBits known, Trace.Step step) {
    int claims = 0;
    for (int i = 0; i < Math.min(step.instruction().defCount(), step.results().size()); i++) {
      if (!(step.instruction().operand(i) instanceof VirtualRegister register)) {
        continue;
      }
      int width = register.type().element().bits();
      Value value = step.results().get(i);
      for (int lane = 0; width > 0 && width <= 64 && lane < register.type().lanes(); lane++) {
        long defined = value.definedBits().shiftRight(lane * width).longValue() & -1L >>> -width;
        long bits = value.bits().shiftRight(lane * width).longValue();
        long top = defined & -1L << (width - known.signBits(register));
        String what = step.instruction().opcode().name() + " gives " + value;
        assertThat(bits & defined & known.zeros(register)).as(what).isZero();
        assertThat(~bits & defined & known.ones(register)).as(what).isZero();
        assertThat(bits & top).as(what).isIn(0L, top);
        int certain = Long.bitCount(known.zeros(register) | known.ones(register));
        claims += defined != 0 && certain > 0 && certain < width ? 1 : 0;
      }
    }
    return claims;
  }
}
