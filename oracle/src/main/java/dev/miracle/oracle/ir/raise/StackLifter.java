package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.UnsupportedException;

/** What a function keeps on the stack. */
final class StackLifter {
  /** The function's own arguments on the stack. */
  static final String INCOMING = "%incoming";

  /** Where it gathers those of a call. */
  static final String OUTGOING = "%outgoing";

  private static final int OVERLOADED_STACK_INTRINSICS = 18;

  private StackLifter() {}

  static String array(long bytes) {
    return "[" + bytes + " x i8]";
  }

  /** The most bytes of arguments that the function takes or passes on the stack. */
  static long argumentBytes(MachineFunction function) {
    long bytes = 0;
    for (StackObject object : function.stackObjects()) {
      if (object.isFixed() && object.offset() < 0) {
        throw new UnsupportedException("IR cannot name a fixed object below the arguments");
      }
      bytes = Math.max(bytes, object.isFixed() ? object.offset() + object.size() : 0);
    }
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        bytes = Math.max(bytes, reservedBy(instruction));
      }
    }
    return bytes;
  }

  /** The bytes that {@code instruction} sets aside for the arguments of a call. */
  static long reservedBy(Instruction instruction) {
    return instruction.opcode().name().equals("ADJCALLSTACKDOWN")
            && instruction.explicitCount() > 0
            && instruction.operand(0) instanceof Immediate bytes
        ? bytes.value()
        : 0;
  }

  static void allocate(IrWriter ir, MachineFunction function, IrSignature signature) {
    for (StackObject object : function.stackObjects()) {
      if (!object.isFixed()) {
        allocate(ir, name(object), object.size(), object.alignment());
      }
    }
    if (signature.stackBytes() > 0) {
      allocate(ir, OUTGOING, signature.stackBytes(), signature.stackAlignment());
    }
  }

  private static void allocate(IrWriter ir, String name, long size, long alignment) {
    ir.line(name + " = alloca " + array(size) + ", align " + Math.max(1, alignment));
  }

  static IrValue address(LiftedInstruction s, IrSignature signature) {
    StackObject object = (StackObject) s.instruction.operand(1);
    return object.isFixed()
        ? s.ir.shift("add", area(s, signature, INCOMING), object.offset())
        : s.ir.address(array(object.size()), name(object), s.word());
  }

  static IrValue area(LiftedInstruction s, IrSignature signature, String name) {
    if (signature.stackBytes() == 0) {
      throw s.unsupported("for arguments of no size");
    }
    return s.ir.address(array(signature.stackBytes()), name, s.word());
  }

  /** A tail call has its arguments where the function's own were. */
  static void passOn(LiftedInstruction s, IrSignature signature) {
    IrPointer to = s.ir.pointer(area(s, signature, OUTGOING));
    IrPointer from = s.ir.pointer(area(s, signature, INCOMING));
    BulkMemoryLifter.copy(
        s, "memcpy", to, from, IrValue.constant(s.word(), signature.stackBytes()));
  }

  static IrValue allocateDynamically(LiftedInstruction s) {
    long alignment = Math.max(2L * s.word().bytes(), Long.lowestOneBit(s.immediate(1)));
    String name = s.ir.define("alloca i8, " + s.use(0) + ", align " + alignment);
    return s.ir.address("i8", name, s.word());
  }

  static IrValue save(LiftedInstruction s) {
    String name = s.ir.call("", s.ir.pointerTo("i8"), "stacksave" + suffix(s));
    return s.ir.address("i8", name, s.word());
  }

  static void restore(LiftedInstruction s) {
    s.ir.perform("stackrestore" + suffix(s), s.ir.pointer(s.use(0)));
  }

  private static String suffix(LiftedInstruction s) {
    return s.ir.isAtLeast(OVERLOADED_STACK_INTRINSICS) ? ".p0" : "";
  }

  private static String name(StackObject object) {
    return "%stack" + object.id();
  }
}
