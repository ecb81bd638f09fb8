package dev.miracle.fuzz.cause;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.IrInputs;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.PhysicalRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Small whole numbers, on which a fault that needs a corner does not show. That the minimizer has
 * ended at a corner proves nothing: it may only have merged arguments until no other input fails.
 */
final class OrdinaryInputs {
  private static final int ROUNDS = 3;
  private static final int HALF_TWO = 0x4000;
  private static final int HALF_STEP = 0x200;

  /** A base may lie far outside memory, where an offset leads back into it. */
  private static final long POINTER_REACH = 1 << 24;

  /** From -1 to 4 at each width, and the floats from 2 to 4. */
  private static final Set<Long> ORDINARY =
      Stream.concat(
              Stream.of(0L, 1L, 2L, 3L, 4L, 0xffL, 0xffffL, 0xffffffffL, -1L),
              Stream.of(Short.SIZE, Float.SIZE, Double.SIZE)
                  .flatMap(
                      bits -> IntStream.range(0, ROUNDS).mapToObj(step -> asFloat(step, bits))))
          .collect(Collectors.toUnmodifiableSet());

  private OrdinaryInputs() {}

  /** Whether each stated input has a special argument. Memory is stated wherever it is read. */
  static boolean areLackingIn(Case subject) {
    return !subject.inputs().isEmpty()
        && subject.inputs().stream()
            .noneMatch(
                stated ->
                    words(subject, stated.input())
                        .allMatch(word -> ORDINARY.contains(word) || isPointer(word)));
  }

  /** The arguments of IR leave bits of their registers open, which hold garbage. */
  private static Stream<Long> words(Case subject, Input input) {
    if (subject.program() instanceof IrProgram ir) {
      IrInputs inputs = ir.inputs();
      return IntStream.range(0, ir.definition().parameterNames().size())
          .boxed()
          .flatMap(i -> inputs.argument(input, i).stream())
          .flatMap(bits -> Stream.of(bits.longValue(), bits.shiftRight(Long.SIZE).longValue()));
    }
    return input.registers().stream().flatMap(value -> Stream.of(value.low(), value.high()));
  }

  private static boolean isPointer(long word) {
    return Math.abs(word - ScratchMemory.ADDRESS) <= POINTER_REACH;
  }

  /** {@code subject} with such numbers in place of all that its first input has but pointers. */
  static Case of(Case subject) {
    Input model = subject.inputs().get(0).input();
    List<StatedInput> inputs =
        IntStream.range(0, ROUNDS)
            .mapToObj(
                round ->
                    subject.program() instanceof IrProgram ir
                        ? ofIr(ir, model, round)
                        : ofMir(subject.target(), model, round))
            .map(StatedInput::new)
            .toList();
    return new Case(subject.target(), subject.program(), inputs, subject.neighbours());
  }

  private static Input ofMir(Target target, Input model, int round) {
    Object integers = target.machine().argumentRegisters(Integer.SIZE).get(0).bank();
    List<RegisterValue> registers = new ArrayList<>();
    for (RegisterValue old : model.registers()) {
      PhysicalRegister register = old.register();
      int step = (round + registers.size()) % ROUNDS;
      long bits = register.bank().equals(integers) ? 2 + step : asFloat(step, register.bits());
      registers.add(
          isPointer(old.low())
              ? old
              : new RegisterValue(register, bits, register.bits() > Long.SIZE ? bits : 0));
    }
    return new Input(registers, model.patches(), model.globals());
  }

  private static Input ofIr(IrProgram program, Input model, int round) {
    IrInputs inputs = program.inputs();
    Input input = model;
    List<IrType> types = program.definition().signature().parameters();
    for (int i = 0; i < types.size(); i++) {
      int step = (round + i) % ROUNDS;
      if (types.get(i) instanceof IrType.Int it && it.bits() > 2) {
        input = inputs.withArgument(input, i, List.of(BigInteger.valueOf(2L + step)));
      } else if (types.get(i) instanceof IrType.Floating it) {
        input =
            inputs.withArgument(input, i, List.of(BigInteger.valueOf(asFloat(step, it.bits()))));
      }
    }
    return input;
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
