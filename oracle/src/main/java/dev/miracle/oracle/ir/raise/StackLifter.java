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

  static void allocate(LiftedText ir, MachineFunction function, LiftedSignature signature) {
    for (StackObject object : function.stackObjects()) {
      if (!object.isFixed()) {
        allocate(ir, name(object), object.size(), object.alignment());
      }
    }
    if (signature.stackBytes() > 0) {
      allocate(ir, OUTGOING, signature.stackBytes(), signature.stackAlignment());
    }
  }

  private static void allocate(LiftedText ir, String name, long size, long alignment) {
    ir.line(name + " = alloca " + array(size) + ", align " + Math.max(1, alignment));
  }

  static LiftedValue address(LiftedInstruction op, LiftedSignature signature) {
    StackObject object = (StackObject) op.instruction.operand(1);
    return object.isFixed()
        ? op.ir.shift("add", area(op, signature, INCOMING), object.offset())
        : op.ir.address(array(object.size()), name(object), op.word());
  }

  static LiftedValue area(LiftedInstruction op, LiftedSignature signature, String name) {
    if (signature.stackBytes() == 0) {
      throw op.unsupported("for arguments of no size");
    }
    return op.ir.address(array(signature.stackBytes()), name, op.word());
  }

  /** A tail call has its arguments where the function's own were. */
  static void forwardStackArguments(LiftedInstruction op, LiftedSignature signature) {
    LiftedPointer to = op.ir.pointer(area(op, signature, OUTGOING));
    LiftedPointer from = op.ir.pointer(area(op, signature, INCOMING));
    BulkMemoryLifter.copy(
        op, "memcpy", to, from, LiftedValue.constant(op.word(), signature.stackBytes()));
  }

  static LiftedValue allocateDynamically(LiftedInstruction op) {
    long alignment = Math.max(2L * op.word().bytes(), Long.lowestOneBit(op.immediate(1)));
    String name = op.ir.define("alloca i8, " + op.use(0) + ", align " + alignment);
    return op.ir.address("i8", name, op.word());
  }

  static LiftedValue save(LiftedInstruction op) {
    String name = op.ir.call("", op.ir.pointerTo("i8"), "stacksave" + suffix(op));
    return op.ir.address("i8", name, op.word());
  }

  static void restore(LiftedInstruction op) {
    op.ir.perform("stackrestore" + suffix(op), op.ir.pointer(op.use(0)));
  }

  private static String suffix(LiftedInstruction op) {
    return op.ir.isAtLeast(OVERLOADED_STACK_INTRINSICS) ? ".p0" : "";
  }

  private static String name(StackObject object) {
    return "%stack" + object.id();
  }
}
