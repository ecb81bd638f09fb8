package dev.miracle.selector.emit;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What a function keeps on the stack. From SP upwards: the arguments of its calls, the objects in
 * use, smallest first so that most are in reach of an immediate, and the saved registers. In a
 * dynamic frame the body moves SP, so each call makes room for its own arguments.
 */
public final class Frame {
  static final String CALL_START = "ADJCALLSTACKDOWN";
  static final String CALL_END = "ADJCALLSTACKUP";

  private final StackConvention convention;
  private final long[] offsets;
  private long named;
  private long written;
  private long size;
  private long outgoing;
  private boolean dynamic;
  private final boolean hasFixedObjects;
  private long alignment;

  public Frame(MachineFunction function, StackConvention convention) {
    this.convention = convention;
    alignment = convention.alignment();
    offsets = new long[function.stackObjects().size()];
    boolean[] seen = new boolean[offsets.length];
    List<StackObject> objects = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        survey(at, seen, objects);
      }
    }
    size = dynamic ? 0 : outgoing;
    hasFixedObjects = objects.removeIf(StackObject::isFixed);
    objects.sort(Comparator.comparingLong(StackObject::size));
    for (StackObject object : objects) {
      if (Math.max(object.size(), object.alignment()) > (1L << convention.sizeBits()) - size) {
        throw new UnsupportedException(
            "a frame of more than 2^" + convention.sizeBits() + " bytes");
      }
      offsets[object.id()] = alignUp(size, Math.max(1, object.alignment()));
      // Even an empty object has an address of its own.
      size = offsets[object.id()] + Math.max(1, object.size());
      alignment = Math.max(alignment, object.alignment());
    }
    size = roomFor(size);
  }

  private void survey(Instruction instruction, boolean[] seen, List<StackObject> objects) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof PhysicalRegister register) {
        named |= footprint(register);
        dynamic |=
            i < instruction.defCount() && register.role() == PhysicalRegister.Role.STACK_POINTER;
        written |= i < instruction.defCount() ? footprint(register) : 0;
      } else if (instruction.operand(i) instanceof StackObject object && !seen[object.id()]) {
        seen[object.id()] = true;
        objects.add(object);
      }
    }
    List<PhysicalRegister> implicitDefs = instruction.implicitDefs();
    for (int i = 0; i < implicitDefs.size(); i++) {
      written |= footprint(implicitDefs.get(i));
    }
    if (instruction.opcode().name().equals(CALL_START)) {
      outgoing = Math.max(outgoing, instruction.immediate(0));
    }
  }

  private long footprint(PhysicalRegister register) {
    return convention.file().footprint(register);
  }

  private static long alignUp(long value, long alignment) {
    return value + alignment - 1 & -alignment;
  }

  public boolean isEmpty() {
    return size == 0 && (written & convention.calleeSaved()) == 0 && !dynamic && !hasFixedObjects;
  }

  StackConvention convention() {
    return convention;
  }

  boolean isDynamic() {
    return dynamic;
  }

  /** Whether FP points at the saved registers, because SP is at no fixed distance from them. */
  boolean usesFramePointer() {
    return dynamic || isRealigned();
  }

  /** How far SP moves to make room for {@code bytes}. */
  long roomFor(long bytes) {
    return alignUp(bytes, convention.alignment());
  }

  /** The bytes below the saved registers. */
  long size() {
    return size;
  }

  long alignment() {
    return alignment;
  }

  /** Whether SP must be rounded down. */
  boolean isRealigned() {
    return alignment > convention.alignment();
  }

  long offset(StackObject object) {
    return offsets[object.id()];
  }

  /** Those of {@code candidates} that the function has to save. */
  public List<PhysicalRegister> saved(List<PhysicalRegister> candidates) {
    long pointer = usesFramePointer() ? footprint(convention.framePointer()) : 0;
    if ((named & pointer) != 0) {
      throw new UnsupportedException(
          convention.framePointer() + " as a value in an over-aligned or dynamic frame");
    }
    long pieces = written & convention.calleeSaved() | pointer;
    List<PhysicalRegister> saved = new ArrayList<>();
    for (PhysicalRegister register : candidates) {
      if ((pieces & footprint(register)) != 0) {
        saved.add(register);
      }
    }
    return saved;
  }

  /** A register that is free everywhere: the unallocated one, unless the input itself uses that. */
  public PhysicalRegister scratch() {
    for (PhysicalRegister register : convention.scratches()) {
      if ((named & footprint(register)) == 0) {
        return register;
      }
    }
    throw new UnsupportedException("a large frame with no register left to address it");
  }
}
