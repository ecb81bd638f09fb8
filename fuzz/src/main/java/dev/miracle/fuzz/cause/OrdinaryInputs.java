package dev.miracle.fuzz.cause;

import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.ArrayList;
import java.util.List;

/**
 * Small whole numbers, on which a fault that needs a corner does not show. That the minimizer has
 * ended at a corner proves nothing: it may only have merged arguments until no other input fails.
 */
final class OrdinaryInputs {
  private static final int ROUNDS = 3;
  private static final int HALF_TWO = 0x4000;
  private static final int HALF_STEP = 0x200;

  private OrdinaryInputs() {}

  /** {@code subject} with such numbers in place of all that its first input has but pointers. */
  static Case of(Case subject) {
    Input model = subject.inputs().get(0).input();
    Object integers = subject.function().machine().argumentRegisters(Integer.SIZE).get(0).bank();
    List<StatedInput> inputs = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      List<RegisterValue> registers = new ArrayList<>();
      for (RegisterValue old : model.registers()) {
        PhysicalRegister register = old.register();
        int step = (round + registers.size()) % ROUNDS;
        long bits = register.bank().equals(integers) ? 2 + step : asFloat(step, register.bits());
        registers.add(CaseOutline.isPointer(old) ? old : new RegisterValue(register, bits, bits));
      }
      inputs.add(new StatedInput(new Input(registers, model.patches())));
    }
    return new Case(subject.target(), subject.program(), inputs, subject.neighbours());
  }

  /** Two, three or four. */
  private static long asFloat(int step, int bits) {
    return switch (bits) {
      case Short.SIZE -> HALF_TWO + (long) step * HALF_STEP;
      case Float.SIZE -> Float.floatToRawIntBits(2 + step);
      default -> Double.doubleToRawLongBits(2 + step);
    };
  }
}
