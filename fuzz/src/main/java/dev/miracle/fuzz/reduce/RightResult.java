package dev.miracle.fuzz.reduce;

import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.judge.ValueText;
import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.program.input.GlobalPatch;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.StatedResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns the outcome of a run into the result that a case file states. */
final class RightResult {
  /** Takes some bytes from an offset on. */
  private interface Patcher<T> {
    T patch(int start, int length, long bytes);
  }

  private RightResult() {}

  /** Every fully defined output, if there is one. For IR those are lanes, and not registers. */
  static Optional<StatedResult> of(Program program, Outcome.Returned returned) {
    List<RegisterValue> registers = new ArrayList<>();
    List<MemoryPatch> memory = new ArrayList<>();
    for (Outcome.WrittenWord word : returned.memory()) {
      memory.addAll(
          runs(
              word.value(),
              word.defined() & word.stored(),
              (start, length, bytes) -> new MemoryPatch(word.offset() + start, length, bytes)));
    }
    if (program instanceof IrProgram ir) {
      registers.addAll(ir.inputs().results().state(ValueText.state(returned)).registers());
    } else {
      returned.registers().stream()
          .filter(Outcome.Output::isFullyDefined)
          .forEach(output -> registers.add(output.value()));
    }
    List<GlobalPatch> globals = new ArrayList<>();
    for (Content content : returned.effects().contents()) {
      if (content.place() instanceof Place.InGlobal global && content.symbol() == null) {
        globals.addAll(
            runs(
                content.bits(),
                content.defined(),
                (start, length, bytes) ->
                    new GlobalPatch(global.name(), global.offset() + start, length, bytes)));
      }
    }
    return registers.isEmpty() && memory.isEmpty() && globals.isEmpty()
        ? Optional.empty()
        : Optional.of(new StatedResult(registers, memory, globals));
  }

  /** A patch for each run of bytes in a word that {@code mask} covers in full. */
  private static <T> List<T> runs(long word, long mask, Patcher<T> patcher) {
    List<T> patches = new ArrayList<>();
    int start = 0;
    for (int end = 0; end <= Long.BYTES; end++) {
      if (end == Long.BYTES || (byte) (mask >>> Byte.SIZE * end) != -1) {
        if (end > start) {
          patches.add(patcher.patch(start, end - start, word >>> Byte.SIZE * start));
        }
        start = end + 1;
      }
    }
    return patches;
  }
}
