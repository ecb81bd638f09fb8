package dev.miracle.oracle.qemu;

import dev.miracle.oracle.input.Input;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.List;

/** What one call did. */
public sealed interface Execution {
  /** The code was not run. */
  record Refused(String reason) implements Execution {}

  record Faulted(String cause) implements Execution {}

  /** The processor has no such instruction as that at {@code offset} in the job's code. */
  record IllegalInstruction(String cause, int offset) implements Execution {}

  record TimedOut() implements Execution {}

  record BrokeConvention(String expected, String actual) implements Execution {}

  /** The call came back in good order. */
  final class Returned implements Execution {
    private final Input input;
    private final List<PhysicalRegister> outputs;
    private final long[] units;
    private final long[] changes;

    /** Takes two words for the unit of each output, and an offset and a word for each change. */
    Returned(Input input, List<PhysicalRegister> outputs, long[] units, long[] changes) {
      this.input = input;
      this.outputs = outputs;
      this.units = units;
      this.changes = changes;
    }

    /** The low (0) or high (1) word of one of the job's outputs; past its width, anything. */
    public long registerWord(PhysicalRegister register, int word) {
      int unitWord = word + register.offset() / Long.SIZE;
      int index = 0;
      while (outputs.get(index) != register) {
        index++;
      }
      return unitWord > 1 ? 0 : units[2 * index + unitWord] >>> register.offset();
    }

    /** How many aligned words of {@code mem}, or just past it, differ from the input's. */
    public int changeCount() {
      return changes.length / 2;
    }

    /** The offsets rise with {@code index}. */
    public int changedOffset(int index) {
      return (int) changes[2 * index];
    }

    /** The word at an aligned offset from {@code mem}, after the call. */
    public long memoryWord(int offset) {
      for (int i = 0; i < changes.length; i += 2) {
        if (changes[i] == offset) {
          return changes[i + 1];
        }
      }
      return MemoryWords.at(input, offset);
    }
  }
}
