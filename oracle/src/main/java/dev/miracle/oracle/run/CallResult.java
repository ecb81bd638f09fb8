package dev.miracle.oracle.run;

import dev.miracle.oracle.linkage.ExternalCall;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one call did. */
public sealed interface CallResult {
  /** The code was not run. */
  record Refused(String reason) implements CallResult {}

  record Faulted(String cause) implements CallResult {}

  /** The processor has no such instruction as that at {@code offset} in the job's code. */
  record IllegalInstruction(String cause, int offset) implements CallResult {}

  record TimedOut() implements CallResult {}

  record BrokeConvention(String expected, String actual) implements CallResult {}

  /**
   * The code did not call the stand-ins as the interpreter does.
   *
   * @param callee null if the function returned too soon
   * @param expected null if no further call was
   * @param firstWrong where the callee is the right one, an index into {@link ExternalCall#checks}
   * @param seen what the first of those found
   */
  record WrongCall(
      LoadedSymbols symbols,
      @Nullable String callee,
      int callsBefore,
      @Nullable ExternalCall expected,
      int firstWrong,
      long wrongBits,
      List<Long> seen)
      implements CallResult {}

  /** The call came back in good order, or got as far as a callee that does not return. */
  final class Returned implements CallResult {
    private final Input input;
    private final List<PhysicalRegister> outputs;
    private final long[] units;
    private final long[] changes;
    private final @Nullable WritableData data;

    /** Takes two words for the unit of each output, and an offset and a word for each change. */
    Returned(
        Input input,
        List<PhysicalRegister> outputs,
        long[] units,
        long[] changes,
        @Nullable WritableData data) {
      this.data = data;
      this.input = input;
      this.outputs = outputs;
      this.units = units;
      this.changes = changes;
    }

    public List<PhysicalRegister> outputs() {
      return outputs;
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

    /** Null unless the job has a script. */
    public @Nullable WritableData data() {
      return data;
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
