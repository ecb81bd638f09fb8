package dev.miracle.selector.aarch64.codegen;

import static dev.miracle.selector.aarch64.codegen.AArch64RegisterFile.CALLEE_SAVED;
import static dev.miracle.selector.aarch64.isa.Registers.*;

import dev.miracle.selector.aarch64.isa.AArch64Opcode;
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
final class Frame {
  private static final int STACK_ALIGNMENT = 16;
  private static final long SIZE_LIMIT = 1L << 40;
  private static final int FIRST_TEMPORARY = 8;
  private static final int UNALLOCATED_TEMPORARY = 16;

  private final long[] offsets;
  private long named;
  private long written;
  private long size;
  private long outgoing;
  private boolean dynamic;
  private boolean hasFixedObjects;
  private long alignment = STACK_ALIGNMENT;

  Frame(MachineFunction function) {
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
      if (Math.max(object.size(), object.alignment()) > SIZE_LIMIT - size) {
        throw new UnsupportedException("a frame of more than 2^40 bytes");
      }
      offsets[object.id()] = alignUp(size, Math.max(1, object.alignment()));
      // Even an empty object has an address of its own.
      size = offsets[object.id()] + Math.max(1, object.size());
      alignment = Math.max(alignment, object.alignment());
    }
    size = alignUp(size, STACK_ALIGNMENT);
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
    if (instruction.opcode() == AArch64Opcode.ADJCALLSTACKDOWN) {
      outgoing = Math.max(outgoing, instruction.immediate(0));
    }
  }

  private static long footprint(PhysicalRegister register) {
    return AArch64RegisterFile.INSTANCE.footprint(register);
  }

  private static long alignUp(long value, long alignment) {
    return value + alignment - 1 & -alignment;
  }

  boolean isEmpty() {
    return size == 0 && (written & CALLEE_SAVED) == 0 && !dynamic && !hasFixedObjects;
  }

  boolean isDynamic() {
    return dynamic;
  }

  /** Whether FP points at the saved registers, because SP is at no fixed distance from them. */
  boolean usesFramePointer() {
    return dynamic || isRealigned();
  }

  /** The room that a call's stack arguments take. */
  static long roomFor(long argumentBytes) {
    return alignUp(argumentBytes, STACK_ALIGNMENT);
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
    return alignment > STACK_ALIGNMENT;
  }

  long offset(StackObject object) {
    return offsets[object.id()];
  }

  /** The registers to save, in groups of one or two that each take 16 bytes. */
  List<List<PhysicalRegister>> savedGroups() {
    if (usesFramePointer() && (named & footprint(FP)) != 0) {
      throw new UnsupportedException("$fp as a value in an over-aligned or dynamic frame");
    }
    long saved = written & CALLEE_SAVED | (usesFramePointer() ? footprint(FP) : 0);
    List<List<PhysicalRegister>> groups = new ArrayList<>();
    for (List<PhysicalRegister> bank : List.of(X, D)) {
      List<PhysicalRegister> registers = new ArrayList<>();
      for (PhysicalRegister register : bank) {
        if ((saved & footprint(register)) != 0) {
          registers.add(register);
        }
      }
      for (int i = 0; i < registers.size(); i += 2) {
        groups.add(registers.subList(i, Math.min(i + 2, registers.size())));
      }
    }
    return groups;
  }

  /** A register that is free everywhere: X16, unless the input itself uses that. */
  PhysicalRegister scratch() {
    for (int number = UNALLOCATED_TEMPORARY; number >= FIRST_TEMPORARY; number--) {
      if ((named & footprint(X.get(number))) == 0) {
        return X.get(number);
      }
    }
    throw new UnsupportedException("a large frame with no register left to address it");
  }
}
