package dev.miracle.fuzz.reduce.mir;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The copies by which a function takes its arguments and hands back its results. */
final class ArgumentAndResultCopies {
  private ArgumentAndResultCopies() {}

  /** The copies of argument registers that come before anything overwrites one. */
  static List<Instruction> arguments(MachineFunction function) {
    List<Instruction> copies = new ArrayList<>();
    for (Instruction at : function.blocks().get(0)) {
      if (at.is(Trait.CALL) || FunctionViews.defs(at).size() < at.defCount()) {
        break;
      }
      if (FunctionViews.readsRegister(at)
          && at.operand(1) instanceof PhysicalRegister source
          && source.role() == PhysicalRegister.Role.VALUE) {
        copies.add(at);
      }
    }
    return copies;
  }

  /** The copies of virtual registers to those that {@code exit} returns, in order. */
  static List<Instruction> results(Instruction exit) {
    Deque<Instruction> copies = new ArrayDeque<>();
    List<PhysicalRegister> wanted = returned(exit);
    for (Instruction at = exit.previous(); at != null && !at.is(Trait.CALL); at = at.previous()) {
      if (FunctionViews.writesRegister(at)
          && wanted.remove((PhysicalRegister) at.operand(0))
          && at.operand(1) instanceof VirtualRegister) {
        copies.addFirst(at);
      }
    }
    return List.copyOf(copies);
  }

  static List<Instruction> exits(MachineFunction function) {
    return FunctionViews.instructions(function).stream()
        .filter(at -> at.is(Trait.RETURN) && !at.is(Trait.CALL))
        .toList();
  }

  static List<PhysicalRegister> returned(Instruction exit) {
    List<PhysicalRegister> registers = new ArrayList<>();
    for (int i = exit.explicitCount(); i < exit.operandCount(); i++) {
      if (exit.operand(i) instanceof PhysicalRegister register) {
        registers.add(register);
      }
    }
    return registers;
  }

  static void stopReturning(Instruction exit, Operand register) {
    for (int i = exit.operandCount() - 1; i >= exit.explicitCount(); i--) {
      if (exit.operand(i) == register) {
        exit.removeOperand(i);
      }
    }
  }

  /** Replaces {@code value} by a new argument that holds {@code bits}, if registers are left. */
  static boolean receive(
      EditedCase edited, VirtualRegister value, BigInteger bits, boolean isFloat) {
    List<PhysicalRegister> taken =
        arguments(edited.function).stream().map(at -> (PhysicalRegister) at.operand(1)).toList();
    Optional<RegisterPassing> way =
        RegisterPassing.of(edited.function.machine(), value.type(), isFloat, taken);
    way.ifPresent(found -> edited.replaceUses(value, found.receive(edited, value.type(), bits)));
    return way.isPresent();
  }

  /** Makes {@code exit} return {@code value} too, if registers are left. */
  static void send(EditedCase edited, VirtualRegister value, Instruction exit, boolean isFloat) {
    RegisterPassing.of(edited.function.machine(), value.type(), isFloat, returned(exit))
        .ifPresent(way -> way.send(value, exit));
  }

  /**
   * Passes every argument and result anew, in the lowest registers that fit its present type.
   *
   * @param contents gives the value of the register that an argument's copy reads
   * @param keepsBanks whether what came in a floating-point register stays in one
   */
  static void reassignRegisters(
      EditedCase edited, Function<Instruction, BigInteger> contents, boolean keepsBanks) {
    Map<Instruction, BigInteger> arguments = new LinkedHashMap<>();
    arguments(edited.function).forEach(copy -> arguments.put(copy, contents.apply(copy)));
    arguments.keySet().removeIf(copy -> copy.type(0) == Type.NONE);
    arguments.keySet().forEach(Instruction::remove);
    arguments.forEach(
        (copy, bits) ->
            receive(edited, copy.register(0), bits, isFloat(edited, copy, 1, keepsBanks)));
    for (Instruction exit : exits(edited.function)) {
      List<Instruction> copies =
          results(exit).stream().filter(c -> c.type(1) != Type.NONE).toList();
      copies.forEach(copy -> stopReturning(exit, copy.operand(0)));
      copies.forEach(Instruction::remove);
      copies.forEach(
          copy -> send(edited, copy.register(1), exit, isFloat(edited, copy, 0, keepsBanks)));
    }
  }

  private static boolean isFloat(
      EditedCase edited, Instruction copy, int physical, boolean keepsBanks) {
    PhysicalRegister old = (PhysicalRegister) copy.operand(physical);
    return keepsBanks
        ? edited.function.machine().floatArgumentRegisters(old.bits()).contains(old)
        : RegisterPassing.isFloat(copy.register(1 - physical), edited.function);
  }
}
