package dev.miracle.oracle.ir.raise;

import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.oracle.target.abi.CallingConvention;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Register;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Parameters and results that the C calling convention puts into the registers that MIR names.
 * Functions that may call each other share one signature, so that every call fits every callee.
 */
final class LiftedSignature {
  private final Machine machine;
  private final Abi abi;
  private final List<ArgumentSlot> slots = new ArrayList<>();
  private final List<ArgumentSlot> parameters;
  private final List<ArgumentSlot> results;
  private final long stackBytes;

  LiftedSignature(List<MachineFunction> functions) {
    machine = functions.get(0).machine();
    abi = Target.architectureOf(machine).abi();
    List<Block> blocks = functions.stream().flatMap(each -> each.blocks().stream()).toList();
    List<PhysicalRegister> named = new ArrayList<>();
    blocks.forEach(block -> block.forEach(instruction -> collect(instruction, named)));
    named.forEach(this::cover);
    for (PhysicalRegister register : named) {
      ArgumentSlot slot = slot(register);
      slot.sliced |= register.offset() > slot.register.offset();
    }
    blocks.forEach(this::noteUses);
    stackBytes = functions.stream().mapToLong(StackLifter::argumentBytes).max().orElse(0);
    parameters = inOrder(slot -> slot.read, stackBytes > 0);
    results = inOrder(slot -> slot.returned, false);
  }

  private void collect(Instruction instruction, List<PhysicalRegister> named) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof PhysicalRegister register && carries(register)) {
        named.add(register);
      }
    }
    instruction.implicitDefs().stream().filter(this::carries).forEach(named::add);
  }

  /** Whether a call may pass or return something in {@code register}. */
  boolean carries(PhysicalRegister register) {
    return machine.isResultRegister(register);
  }

  private void cover(PhysicalRegister named) {
    // The narrowest type that travels in a floating-point register is a half.
    PhysicalRegister register =
        named.bits() < Short.SIZE
            ? machine.floatArgumentRegisters(Short.SIZE).get(named.encoding())
            : named;
    slots.removeIf(
        slot -> slot.register.overlaps(register) && slot.register.bits() < register.bits());
    if (slots.stream().noneMatch(slot -> slot.register.overlaps(register))) {
      slots.add(
          new ArgumentSlot(
              register, machine.argumentRegisters(register.bits()).contains(register), machine));
    }
  }

  private void noteUses(Block block) {
    List<ArgumentSlot> written = new ArrayList<>();
    for (Instruction instruction : block) {
      boolean isCall = instruction.is(Trait.CALL);
      for (int i = instruction.operandCount() - 1; i >= 0; i--) {
        if (instruction.operand(i) instanceof PhysicalRegister register && carries(register)) {
          ArgumentSlot slot = slot(register);
          boolean isDef = i < instruction.defCount();
          slot.read |= isCall || (!written.contains(slot) && (!isDef || slot.outlasts(register)));
          slot.returned |= instruction.is(Trait.RETURN) && !isCall;
          if (isDef) {
            written.add(slot);
          }
          if (instruction.opcode() == GenericOpcode.COPY
              && instruction.operand(1 - i) instanceof Register other) {
            prefer(slot, other.type(), isDef);
          }
        }
      }
      for (PhysicalRegister register : instruction.implicitDefs()) {
        if (carries(register)) {
          slot(register).returned = true;
          written.add(slot(register));
        }
      }
    }
  }

  /** Lets a vector travel as itself where the convention would put it into this register. */
  private void prefer(ArgumentSlot slot, Type type, boolean outgoing) {
    int width = type.element().bits();
    if (slot.general
        || machine.isBigEndian()
        || !type.isVector()
        || type.bits() != slot.register.bits()
        || type.bits() < Long.SIZE
        || width < Byte.SIZE
        || !abi.passesInOneRegister(type)) {
      return;
    }
    if (outgoing) {
      slot.outgoing = LiftedValue.poison(type, false);
    } else {
      slot.incoming = new LiftedValue(type, slot.incoming.text());
    }
  }

  private List<ArgumentSlot> inOrder(Predicate<ArgumentSlot> wanted, boolean fillsGeneral) {
    List<ArgumentSlot> ordered = new ArrayList<>();
    pad(ordered, true, wanted, fillsGeneral);
    pad(ordered, false, wanted, false);
    return ordered;
  }

  /** Registers are handed out in order, so those before a wanted one of its kind are padding. */
  private void pad(
      List<ArgumentSlot> ordered, boolean general, Predicate<ArgumentSlot> wanted, boolean fills) {
    int end = ordered.size();
    CallingConvention convention = new CallingConvention(machine);
    Supplier<Optional<PhysicalRegister>> next =
        () -> general ? convention.takeGeneral(Integer.SIZE) : convention.takeFloat(Integer.SIZE);
    for (Optional<PhysicalRegister> free = next.get(); free.isPresent(); free = next.get()) {
      PhysicalRegister register = free.get();
      ArgumentSlot slot =
          slots.stream()
              .filter(wanted.and(each -> each.register.overlaps(register)))
              .findFirst()
              .orElseGet(() -> new ArgumentSlot(register, general, machine));
      convention.reserve(slot.register);
      ordered.add(slot);
      end = fills || wanted.test(slot) ? ordered.size() : end;
    }
    ordered.subList(end, ordered.size()).clear();
  }

  ArgumentSlot slot(PhysicalRegister register) {
    for (ArgumentSlot slot : slots) {
      if (slot.register.overlaps(register)) {
        return slot;
      }
    }
    throw new UnsupportedException(register + " is no argument register, so IR cannot name it");
  }

  List<ArgumentSlot> parameters() {
    return parameters;
  }

  List<ArgumentSlot> results() {
    return results;
  }

  /** The size of the arguments on the stack. They are one last parameter, passed by value. */
  long stackBytes() {
    return stackBytes;
  }

  long stackAlignment() {
    return abi.stackAlignment();
  }

  /** The list in parentheses of a definition or a call. */
  String list(LiftedText ir, List<LiftedValue> inRegisters, String onStack) {
    StringJoiner list = new StringJoiner(", ", "(", ")");
    inRegisters.forEach(value -> list.add(value.toString()));
    if (stackBytes > 0) {
      String area = StackLifter.array(stackBytes);
      list.add(
          "%s byval(%s) align %d %s"
              .formatted(ir.pointerTo(area), area, stackAlignment(), onStack));
    }
    return list.toString();
  }

  String type(LiftedText ir) {
    StringJoiner type = new StringJoiner(", ", resultType() + " (", ")");
    parameters.forEach(slot -> type.add(slot.incoming.spelling()));
    if (stackBytes > 0) {
      type.add(ir.pointerTo(StackLifter.array(stackBytes)));
    }
    return type.toString();
  }

  String resultType() {
    List<String> types = results.stream().map(slot -> slot.outgoing.spelling()).toList();
    return switch (types.size()) {
      case 0 -> "void";
      case 1 -> types.get(0);
      default -> "{ " + String.join(", ", types) + " }";
    };
  }
}
