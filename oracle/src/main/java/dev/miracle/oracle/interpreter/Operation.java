package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OwnIntrinsic;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An instruction, or a part of one, made ready to run. It names values by their slot. */
public final class Operation {
  final Opcode opcode;
  final Meaning meaning;
  final int[] defs;
  final int[] uses;
  final Instruction source;

  /** The first three uses, with {@link SlotValues#ZERO} for those that are missing. */
  final int a;

  final int b;
  final int c;

  /**
   * The opcode, if all values are scalars of at most 64 bits and {@link ScalarFastPath} may try.
   */
  @Nullable GenericOpcode narrow;

  /** The lane widths of the first def and the first use. */
  int width;

  int sourceWidth;

  /** Whether this copies a register that a call may pass or return. */
  boolean relays;

  /** Whether {@link Denormals} applies. */
  boolean flushesDenormals;

  /** One bit that stands for this in {@link Dependencies}, if {@link Rewrites} applies. */
  long mark;

  /** The one that this is a call of, if any. The opcode is then the one that it is most like. */
  @Nullable OwnIntrinsic intrinsic;

  int flags;
  long immediate;
  @Nullable Operand attribute;
  @Nullable MemoryAccess access;
  long sourceAlignment = 1;
  @Nullable PreparedBlock target;

  /** The slots that a trace shows after this; null where more of the instruction follows. */
  int @Nullable [] shown;

  Operation(Opcode opcode, Meaning meaning, int[] defs, int[] uses, Instruction source) {
    this.opcode = opcode;
    this.meaning = meaning;
    this.defs = defs;
    this.uses = uses;
    this.source = source;
    a = uses.length > 0 ? uses[0] : SlotValues.ZERO;
    b = uses.length > 1 ? uses[1] : SlotValues.ZERO;
    c = uses.length > 2 ? uses[2] : SlotValues.ZERO;
  }

  public Opcode opcode() {
    return opcode;
  }

  public @Nullable OwnIntrinsic intrinsic() {
    return intrinsic;
  }

  /** Of a range: pairs of a first value and one past the last. */
  public List<IntConstant> bounds() {
    return OwnMeanings.bounds(source);
  }

  public int defCount() {
    return defs.length;
  }

  public int def(int index) {
    return defs[index];
  }

  public int useCount() {
    return uses.length;
  }

  /** Counts register operands only. */
  public int use(int index) {
    return uses[index];
  }

  public boolean has(Flag flag) {
    return (flags & flag.mask()) != 0;
  }

  /** The untyped number among the operands, the low 64 bits of the typed one, or a table's size. */
  public long immediate() {
    return immediate;
  }

  /** The access of a load or store. Its type has as many lanes as the register. */
  public MemoryAccess access() {
    return Objects.requireNonNull(access);
  }

  /** That of the source of a copy of memory. */
  public long sourceAlignment() {
    return sourceAlignment;
  }

  /** The one operand that is neither a register nor an untyped number. */
  public Operand attribute() {
    return Objects.requireNonNull(attribute);
  }

  @Override
  public String toString() {
    return Objects.requireNonNullElse(source.origin(), source.opcode().name())
        + (source.line() == 0 ? "" : " on line " + source.line());
  }
}
