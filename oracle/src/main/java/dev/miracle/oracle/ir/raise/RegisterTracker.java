package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Register;
import dev.miracle.selector.mir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;

/** Follows the contents of the physical registers through one function. */
final class RegisterTracker {
  private final LiftedText ir;
  private final LiftedSignature signature;
  private final LiftedBlock entry;
  private final Queue<Runnable> unwrittenPhis;

  /** While a call is being set up, the stack pointer is the address of its arguments. */
  boolean gathersArguments;

  RegisterTracker(
      LiftedText ir, LiftedSignature signature, LiftedBlock entry, Queue<Runnable> unwrittenPhis) {
    this.ir = ir;
    this.signature = signature;
    this.entry = entry;
    this.unwrittenPhis = unwrittenPhis;
  }

  void copy(LiftedBlock block, LiftedInstruction op) {
    LiftedValue source =
        op.instruction.operand(1) instanceof PhysicalRegister register
            ? read(block, register, op)
            : op.asDefined(0);
    if (!(op.instruction.operand(0) instanceof Register target) || target.bits() == 0) {
      throw op.unsupported("into a register of unknown size");
    }
    if (target instanceof PhysicalRegister register) {
      write(block, register, source, op);
      return;
    }
    Type type = target.type().isVector() ? target.type() : Type.scalar(target.bits());
    if (source.type().bits() != type.bits()) {
      source = ir.lowBitsAs(source, LiftedValue.poison(type, false));
    }
    op.define(0, source.type().lanes() == type.lanes() ? source : ir.reinterpret(source, type));
  }

  private LiftedValue read(LiftedBlock block, PhysicalRegister register, LiftedInstruction op) {
    if (register.role() == PhysicalRegister.Role.ZERO) {
      return LiftedValue.constant(Type.scalar(register.bits()), 0);
    } else if (register.role() == PhysicalRegister.Role.STACK_POINTER) {
      return gathersArguments
          ? StackLifter.area(op, signature, StackLifter.OUTGOING)
          : StackLifter.save(op);
    }
    ArgumentSlot slot = signature.slot(register);
    LiftedValue held = held(block, slot);
    int offset = register.offset() - slot.register.offset();
    return offset == 0 ? held : ir.shift("lshr", whole(held, slot), offset);
  }

  private void write(
      LiftedBlock block, PhysicalRegister register, LiftedValue value, LiftedInstruction op) {
    if (register.role() == PhysicalRegister.Role.STACK_POINTER) {
      StackLifter.restore(op);
    } else if (register.role() != PhysicalRegister.Role.ZERO) {
      ArgumentSlot slot = signature.slot(register);
      if (slot.outlasts(register)) {
        // The parts of a register are poison one by one.
        LiftedValue part = ir.freeze(ir.resize("zext", ir.flatten(value), register.bits()));
        LiftedValue rest = ir.freeze(whole(held(block, slot), slot));
        int offset = register.offset() - slot.register.offset();
        block.registers.put(slot, BitOperationLifter.insert(ir, rest, part, offset));
      } else {
        block.registers.put(slot, value);
      }
    }
  }

  private LiftedValue whole(LiftedValue value, ArgumentSlot slot) {
    return ir.resize("zext", ir.flatten(value), slot.register.bits());
  }

  private LiftedValue held(LiftedBlock block, ArgumentSlot slot) {
    return block.registers.computeIfAbsent(slot, unused -> valueOnEntry(block, slot));
  }

  private LiftedValue valueOnEntry(LiftedBlock block, ArgumentSlot slot) {
    if (block == entry) {
      return slot.incoming;
    }
    LiftedValue result = slot.outgoing.named(ir.newName());
    unwrittenPhis.add(
        () -> block.addPhi(ir, result, from -> ir.lowBitsAs(held(from, slot), result)));
    return result;
  }

  /** For each of {@code slots}, what a call or a return hands on in it, as its {@code carrier}. */
  List<LiftedValue> outgoingValues(
      LiftedBlock block,
      Instruction user,
      List<ArgumentSlot> slots,
      Function<ArgumentSlot, LiftedValue> carrier) {
    List<ArgumentSlot> used = new ArrayList<>();
    for (int i = user.explicitCount(); i < user.operandCount(); i++) {
      if (user.operand(i) instanceof PhysicalRegister register && signature.carries(register)) {
        used.add(signature.slot(register));
      }
    }
    List<LiftedValue> values = new ArrayList<>();
    for (ArgumentSlot slot : slots) {
      LiftedValue like = carrier.apply(slot);
      values.add(used.contains(slot) ? ir.lowBitsAs(held(block, slot), like) : like.named("undef"));
    }
    return values;
  }

  /** The address of a call's target, where a register holds it. */
  LiftedValue target(LiftedBlock block, LiftedInstruction call, int use) {
    return call.instruction.operand(use) instanceof PhysicalRegister register
        ? read(block, register, call)
        : call.use(use);
  }
}
