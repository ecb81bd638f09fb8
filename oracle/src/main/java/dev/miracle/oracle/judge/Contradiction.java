package dev.miracle.oracle.judge;

import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.Effects;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.oracle.program.input.GlobalPatch;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.InputNotation;
import dev.miracle.oracle.program.input.IrInputs;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.oracle.program.input.StatedResult;
import dev.miracle.selector.mir.PhysicalRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds where a stated result contradicts the interpreter. Undefined bits contradict nothing. */
public final class Contradiction {
  private static final String GIVES = "the interpreter gives ";

  private Contradiction() {}

  /** The reason why {@code stated} cannot be the result on {@code input}, if there is one. */
  public static Optional<String> between(
      InputNotation notation, Input input, StatedResult stated, Outcome outcome) {
    if (outcome instanceof Outcome.Undefined undefined) {
      return Optional.of("the input has undefined behaviour: " + undefined.reason());
    }
    if (!(outcome instanceof Outcome.Returned returned)) {
      return Optional.empty();
    }
    List<String> reasons = new ArrayList<>();
    for (Outcome.Returned allowed : returned.allowed()) {
      Optional<String> named =
          notation instanceof IrInputs ir
              ? IrWording.otherResult(ir.results(), stated, allowed)
              : Optional.empty();
      Optional<String> reason =
          named.map(result -> GIVES + result).or(() -> inResult(input, stated, allowed));
      if (reason.isEmpty()) {
        return reason;
      }
      reasons.add(reason.get());
    }
    return Optional.of(ValueText.anyOf(reasons).replace(" or " + GIVES, " or "));
  }

  private static Optional<String> inResult(
      Input input, StatedResult stated, Outcome.Returned returned) {
    if (returned.effects().stops()) {
      return Optional.of("the function does not return on this input");
    }
    return Stream.of(
            stated.registers().stream().map(value -> inRegister(value, returned.registers())),
            stated.memory().stream().map(patch -> inMemory(patch, input, returned.memory())),
            stated.globals().stream().map(patch -> inGlobal(patch, returned.effects())))
        .flatMap(reasons -> reasons.flatMap(Optional::stream))
        .findFirst();
  }

  private static Optional<String> inRegister(RegisterValue stated, List<Outcome.Output> outputs) {
    PhysicalRegister register = stated.register();
    BigInteger statedMask = inUnit(register, -1, -1);
    boolean returned = false;
    for (Outcome.Output output : outputs) {
      PhysicalRegister other = output.register();
      if (other.unit() == register.unit()) {
        returned = true;
        BigInteger wrong =
            inUnit(register, stated.low(), stated.high())
                .xor(inUnit(other, output.low(), output.high()))
                .and(inUnit(other, output.definedLow(), output.definedHigh()))
                .and(statedMask);
        if (wrong.signum() != 0) {
          return Optional.of(GIVES + ValueText.of(output));
        }
      }
    }
    return returned
        ? Optional.empty()
        : Optional.of("the function does not return " + register.name());
  }

  /** Bits of a register, at their place in its unit. */
  private static BigInteger inUnit(PhysicalRegister register, long low, long high) {
    String hex = new RegisterValue(register, low, high).hex().substring("0x".length());
    return new BigInteger(hex, 16).shiftLeft(register.offset());
  }

  /** The reason why a line cannot state the bytes that it does, if there is one. */
  static Optional<String> inGlobals(StatedInput stated, IrModule source, LinkedModule module) {
    StatedResult result = stated.result();
    List<GlobalPatch> results = result == null ? List.of() : result.globals();
    for (GlobalPatch patch :
        Stream.concat(stated.input().globals().stream(), results.stream()).toList()) {
      String name = ContentText.name(patch.name());
      LinkedModule.Variable variable = module.variables().get(patch.name());
      if (variable != null && !variable.takes(patch.offset(), patch.length())) {
        return Optional.of(
            variable.isInput()
                ? "%s has only %d bytes".formatted(name, variable.size())
                : name + " is a constant");
      } else if (variable == null && results.contains(patch)) {
        return Optional.of(name + " is no variable that the function reaches");
      } else if (stated.line() > 0
          && !source.symbols().containsKey(patch.name())
          && !patch.name().startsWith(LinkedModule.OWN_PREFIX)) {
        return Optional.of(name + " is not declared");
      }
    }
    return Optional.empty();
  }

  /** Bytes that are not stored to are left to the run. */
  private static Optional<String> inGlobal(GlobalPatch stated, Effects effects) {
    for (Content content : effects.contents()) {
      if (content.place() instanceof Place.InGlobal in
          && in.name().equals(stated.name())
          && content.symbol() == null) {
        for (int i = 0; i < stated.length(); i++) {
          int at = stated.offset() + i - in.offset();
          if (at >= 0
              && at < content.length()
              && (byte)
                      ((content.bits() >>> Byte.SIZE * at ^ stated.byteAt(i))
                          & content.defined() >>> Byte.SIZE * at)
                  != 0) {
            return Optional.of(GIVES + ContentText.placed(content));
          }
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<String> inMemory(
      MemoryPatch stated, Input input, List<Outcome.WrittenWord> written) {
    byte[] before = input.memory();
    for (int i = 0; i < stated.length(); i++) {
      int at = stated.offset() + i;
      int shift = Byte.SIZE * (at % Long.BYTES);
      Optional<Outcome.WrittenWord> word =
          written.stream().filter(w -> w.offset() == (at & -Long.BYTES)).findFirst();
      if (word.isEmpty() && before[at] != stated.byteAt(i)) {
        return Optional.of(GIVES + ValueText.bytes(at, 1, before) + ", as nothing is stored there");
      }
      if (word.isPresent()
          && (byte)
                  ((word.get().value() >>> shift ^ stated.byteAt(i))
                      & word.get().defined() >>> shift)
              != 0) {
        return Optional.of(GIVES + ValueText.of(word.get()));
      }
    }
    return Optional.empty();
  }
}
