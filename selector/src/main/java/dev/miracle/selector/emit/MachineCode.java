package dev.miracle.selector.emit;

import java.util.List;
import java.util.Map;

/**
 * Code that is entered at its first byte and can be loaded anywhere: one function with its
 * constants, or, once joined, a function with all the callees and globals that it reaches.
 */
public final class MachineCode {
  /** In a relocation, the first byte of the code. */
  public static final String SELF = ".";

  /** In a relocation, the first byte of the writable data. */
  public static final String DATA = ".data";

  /** Code and data lie at multiples of this at least. */
  public static final int LEAST_ALIGNMENT = 16;

  /**
   * A place that the linker fills in. {@code type} is the target's ELF relocation number, and
   * {@code addend} is the A of its formula, so it holds the PC's bias in an ARM or Thumb branch.
   * Whatever the field holds at {@code offset} is replaced.
   */
  public record Relocation(int offset, int type, String symbol, long addend) {}

  /** The bytes at offsets {@code from} and up to {@code to}, which is left out. */
  public record Span(int from, int to) {}

  /** Writable memory, which holds {@code bytes} anew at the start of every call. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
  public record Data(byte[] bytes, List<Relocation> relocations) {
    public static final Data NONE = new Data(new byte[0], List.of());
  }

  /** Where a name of the program leads: {@code area} is {@link #SELF} or {@link #DATA}. */
  public record Definition(String area, long offset) {}

  private final byte[] bytes;
  private final List<Relocation> relocations;
  private final List<Span> constants;
  private final int alignment;
  private final Data data;
  private final List<Span> switched;
  private final Map<String, Definition> definitions;

  /** Nothing but instructions. */
  public MachineCode(byte[] bytes, List<Relocation> relocations) {
    this(bytes, relocations, List.of());
  }

  /** Takes, in rising order, the spans that are no instructions: pools, tables and padding. */
  public MachineCode(byte[] bytes, List<Relocation> relocations, List<Span> constants) {
    this(bytes, relocations, constants, LEAST_ALIGNMENT, Data.NONE);
  }

  public MachineCode(
      byte[] bytes, List<Relocation> relocations, List<Span> constants, int alignment, Data data) {
    this(bytes, relocations, constants, alignment, data, List.of(), Map.of());
  }

  private MachineCode(
      byte[] bytes,
      List<Relocation> relocations,
      List<Span> constants,
      int alignment,
      Data data,
      List<Span> switched,
      Map<String, Definition> definitions) {
    this.definitions = definitions;
    this.switched = switched;
    this.bytes = bytes;
    this.relocations = relocations;
    this.constants = constants;
    this.alignment = alignment;
    this.data = data;
  }

  /** The code itself, not a copy, in the byte order of an object file. */
  public byte[] bytes() {
    return bytes;
  }

  public List<Relocation> relocations() {
    return relocations;
  }

  /** The spans of {@link #bytes} that are no instructions, in rising order. */
  public List<Span> constants() {
    return constants;
  }

  /** The spans, in rising order, that are Thumb code on an Arm machine, or the reverse. */
  public List<Span> switched() {
    return switched;
  }

  public MachineCode withSwitched(List<Span> spans) {
    return new MachineCode(bytes, relocations, constants, alignment, data, spans, definitions);
  }

  public MachineCode withBytes(byte[] others) {
    return new MachineCode(others, relocations, constants, alignment, data, switched, definitions);
  }

  /** What the addresses of the code and of the data must be multiples of. */
  public int alignment() {
    return alignment;
  }

  public MachineCode withDefinitions(Map<String, Definition> others) {
    return new MachineCode(bytes, relocations, constants, alignment, data, switched, others);
  }

  /** The functions and variables that were joined, as far as their names are known. */
  public Map<String, Definition> definitions() {
    return definitions;
  }

  public Data data() {
    return data;
  }
}
