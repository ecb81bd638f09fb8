package dev.miracle.fuzz.issue.driver;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.Effects;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.oracle.program.input.GlobalPatch;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.oracle.program.input.StatedResult;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The call that a driver makes, and what the interpreter says of exactly that call.
 *
 * @param input with the driver's own junk spelled out, where that is not Miracle's
 * @param allowed for each result that is right, all that it leaves in registers and memory
 */
record DriverRun(Input input, Effects effects, List<List<Content>> allowed) {
  /** What memory holds where the failure does not need Miracle's filler. */
  static final byte PLAIN_JUNK = (byte) 0xa5;

  /** A declared variable of up to this size takes one line whatever it holds. */
  private static final int SHORT_VARIABLE = 16;

  /** Empty if the right result is not known at this fidelity. */
  static Optional<DriverRun> of(Failure failure, Fidelity fidelity) {
    boolean isExact = fidelity == Fidelity.EXACT;
    Input input = isExact ? failure.input() : withPlainJunk(failure);
    Outcome outcome = Failure.interpreter(failure.program()).map(it -> it.run(input)).orElse(null);
    StatedResult stated = isExact ? failure.subject().inputs().get(0).result() : null;
    List<Content> alsoStated = stated == null ? List.of() : contents(stated);
    if (outcome instanceof Outcome.Returned returned) {
      List<List<Content>> allowed = new ArrayList<>();
      for (Outcome.Returned each : returned.allowed()) {
        allowed.add(new ArrayList<>(contents(each)));
        if (!each.isFullyDefined()) {
          allowed.get(allowed.size() - 1).addAll(alsoStated);
        }
      }
      return Optional.of(new DriverRun(input, returned.effects(), allowed));
    }
    return stated == null
        ? Optional.empty()
        : Optional.of(new DriverRun(input, Effects.NONE, List.of(alsoStated)));
  }

  private static Input withPlainJunk(Failure failure) {
    Input stated = failure.withMemoryStated().input();
    List<MemoryPatch> patches = new ArrayList<>(MemoryPatch.of(0, junk(ScratchMemory.SIZE)));
    patches.addAll(stated.patches());
    List<GlobalPatch> globals = new ArrayList<>();
    DriverSymbols.declaredVariables(failure.program()).stream()
        .filter(variable -> variable.isInput() && variable.size() > SHORT_VARIABLE)
        .forEach(it -> globals.addAll(GlobalPatch.of(it.global().name(), 0, junk(it.size()))));
    globals.addAll(stated.globals());
    return new Input(stated.registers(), patches, globals);
  }

  private static byte[] junk(int size) {
    byte[] bytes = new byte[size];
    Arrays.fill(bytes, PLAIN_JUNK);
    return bytes;
  }

  private static List<Content> contents(Outcome.Returned returned) {
    List<Content> contents = new ArrayList<>();
    for (Outcome.Output output : returned.registers()) {
      contents.add(inRegister(output.register(), 0, output.low(), output.definedLow()));
      contents.add(inRegister(output.register(), 1, output.high(), output.definedHigh()));
    }
    for (Outcome.WrittenWord word : returned.memory()) {
      for (int start = 0, end = 1; start < Long.BYTES; start = end++) {
        if (isStored(word, start)) {
          while (end < Long.BYTES && isStored(word, end)) {
            end++;
          }
          int shift = Byte.SIZE * start;
          Place place = new Place.InMem(word.offset() + start);
          contents.add(
              Content.of(place, end - start, word.value() >>> shift, word.defined() >>> shift));
        }
      }
    }
    contents.addAll(returned.effects().contents());
    return contents;
  }

  private static boolean isStored(Outcome.WrittenWord word, int index) {
    return (word.stored() >>> Byte.SIZE * index & 1) != 0;
  }

  private static List<Content> contents(StatedResult stated) {
    List<Content> contents = new ArrayList<>();
    for (RegisterValue value : stated.registers()) {
      for (int word = 0; word < 2; word++) {
        long mask = RegisterValue.mask(value.register(), word);
        contents.add(inRegister(value.register(), word, value.word(word), mask));
      }
    }
    for (MemoryPatch patch : stated.memory()) {
      contents.add(Content.of(new Place.InMem(patch.offset()), patch.length(), patch.bytes(), -1));
    }
    for (GlobalPatch patch : stated.globals()) {
      Place place = new Place.InGlobal(patch.name(), patch.offset());
      contents.add(Content.of(place, patch.length(), patch.bytes(), -1));
    }
    return contents;
  }

  private static Content inRegister(PhysicalRegister register, int word, long bits, long defined) {
    return Content.of(new Place.InRegister(register, Long.SIZE * word), Long.BYTES, bits, defined);
  }
}
