package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.COPY;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_INTTOPTR;
import static dev.miracle.selector.mir.GenericOpcode.G_SUB;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Objects;

/** Lowers the operations on the stack pointer to copies from and to it. */
final class DynamicStack {
  private DynamicStack() {}

  /** The stack grows down, and stays aligned to two words. */
  static void allocate(Emitter e, Instruction instruction) {
    Type word = e.types().word();
    VirtualRegister top = Artifacts.toInteger(e, top(e, instruction.type(0)));
    VirtualRegister lowered = e.binary(G_SUB, top, e.resize(G_ZEXT, word, instruction.register(1)));
    long alignment = Math.max(instruction.immediate(2), 2L * word.bytes());
    VirtualRegister block =
        e.emit(G_INTTOPTR, instruction.type(0), e.binary(G_AND, lowered, -alignment));
    e.accept(Instruction.of(COPY, 1, stackPointer(e), block));
    e.finish(instruction, block);
  }

  static void save(Emitter e, Instruction instruction) {
    e.finish(instruction, top(e, instruction.type(0)));
  }

  static void restore(Emitter e, Instruction instruction) {
    e.accept(Instruction.of(COPY, 1, stackPointer(e), instruction.operand(0)));
  }

  static VirtualRegister top(Emitter e, Type pointer) {
    return e.accept(COPY, pointer, stackPointer(e));
  }

  private static PhysicalRegister stackPointer(Emitter e) {
    return Objects.requireNonNull(e.function().machine().register("sp"));
  }
}
