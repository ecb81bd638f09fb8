package dev.miracle.fuzz.reduce.mir;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Edits that observe less, so that whatever fed the rest dies. */
final class OutputEdits {
  private OutputEdits() {}

  static List<Edit> of(CurrentCase base) {
    List<Edit> edits = new ArrayList<>();

    boolean loaded = false;
    for (Instruction instruction : base.instructions) {
      loaded |= instruction.is(Trait.LOADS);
      for (VirtualRegister value : FunctionViews.defs(instruction)) {
        if (!FunctionViews.readsRegister(instruction) && value.type() != Type.NONE) {
          Edit early =
              edited ->
                  edited.at(
                      instruction,
                      at -> returnAll(edited, endAfter(at), List.of(edited.copyOf(value))));
          edits.add(early.andThen(OutputEdits::removeEffects));
          if (loaded) {
            edits.add(early);
          }
        }
      }
      if (instruction.is(Trait.STORES)) {
        edits.add(edited -> edited.at(instruction, at -> keepOnly(edited, at)));
      }
      if (instruction.is(Trait.CALL)) {
        edits.add(edited -> edited.at(instruction, at -> removeCall(base, edited, at)));
      }
    }
    edits.add(OutputEdits::removeEffects);
    ArgumentAndResultCopies.exits(base.function).stream()
        .flatMap(exit -> ArgumentAndResultCopies.returned(exit).stream())
        .distinct()
        .forEach(
            result ->
                edits.add(
                    edited ->
                        ArgumentAndResultCopies.exits(edited.function)
                            .forEach(exit -> ArgumentAndResultCopies.stopReturning(exit, result))));
    return edits;
  }

  /** Removes single instructions whose results nothing reads, such as stores. */
  static List<Edit> removals(CurrentCase base) {
    return base.instructions.stream()
        .filter(OutputEdits::isOnlyEffect)
        .<Edit>map(instruction -> edited -> edited.at(instruction, OutputEdits::removeIfUnused))
        .toList();
  }

  /**
   * Returns the operands of an instruction in place of all that it feeds. A fault that needs two
   * live values would otherwise keep whichever instruction happened to use both.
   */
  static List<Edit> returningOperands(CurrentCase base) {
    return base.instructions.stream()
        .filter(at -> !at.isPhi() && !FunctionViews.writesRegister(at) && !variables(at).isEmpty())
        .<Edit>map(
            instruction -> edited -> edited.at(instruction, at -> returnOperands(edited, at)))
        .toList();
  }

  private static List<VirtualRegister> variables(Instruction instruction) {
    return FunctionViews.uses(instruction).stream()
        .filter(use -> use.type() != Type.NONE && Definitions.constant(use) == null)
        .filter(use -> instruction.accesses().isEmpty() || !use.type().isPointer())
        .distinct()
        .toList();
  }

  private static void returnOperands(EditedCase edited, Instruction user) {
    List<Instruction> fed = new ArrayList<>();
    Set<VirtualRegister> lost = new HashSet<>();
    for (Instruction at : FunctionViews.instructions(edited.function)) {
      if (at == user || FunctionViews.uses(at).stream().anyMatch(lost::contains)) {
        fed.add(at);
        lost.addAll(FunctionViews.defs(at));
      }
    }
    if (fed.stream().anyMatch(at -> at.is(Trait.TERMINATOR) || at.is(Trait.CALL))) {
      return;
    }
    List<VirtualRegister> operands = variables(user);
    List<Instruction> exits = ArgumentAndResultCopies.exits(edited.function);
    for (Instruction exit : exits) {
      ArgumentAndResultCopies.results(exit).stream()
          .filter(fed::contains)
          .forEach(copy -> ArgumentAndResultCopies.stopReturning(exit, copy.operand(0)));
    }
    fed.forEach(Instruction::remove);
    for (Instruction exit : exits) {
      operands.forEach(
          value ->
              ArgumentAndResultCopies.send(
                  edited, value, exit, RegisterPassing.isFloat(value, edited.function)));
    }
  }

  /** Ends {@code block} with a return of as many {@code values} as there are registers for. */
  static void returnAll(EditedCase edited, Block block, List<VirtualRegister> values) {
    Instruction exit = new Builder(block).insert(edited.function.machine().newReturn(List.of()));
    for (VirtualRegister value : values) {
      ArgumentAndResultCopies.send(
          edited, value, exit, RegisterPassing.isFloat(value, edited.function));
    }
  }

  private static void keepOnly(EditedCase edited, Instruction store) {
    returnAll(edited, endAfter(store), List.of());
    for (Instruction other : FunctionViews.instructions(edited.function)) {
      if (other != store && other.is(Trait.STORES)) {
        removeIfUnused(other);
      }
    }
  }

  private static Block endAfter(Instruction kept) {
    Block block = kept.block();
    for (Instruction at = block.last(); at != null && at != kept; at = block.last()) {
      if (at.isPhi()) {
        break;
      }
      at.remove();
    }
    block.successors().clear();
    return block;
  }

  private static void removeEffects(EditedCase edited) {
    List<Instruction> instructions = FunctionViews.instructions(edited.function);
    for (int i = instructions.size() - 1; i >= 0; i--) {
      removeIfUnused(instructions.get(i));
    }
  }

  private static void removeIfUnused(Instruction instruction) {
    if (isOnlyEffect(instruction)) {
      instruction.remove();
    }
  }

  private static boolean isOnlyEffect(Instruction instruction) {
    return !instruction.is(Trait.TERMINATOR)
        && !instruction.is(Trait.CALL)
        && !isCallFrame(instruction)
        && !FunctionViews.writesRegister(instruction)
        && FunctionViews.defs(instruction).stream().allMatch(def -> def.useCount() == 0);
  }

  /** Removes a call with its frame and arguments. Its results become the constants they were. */
  private static void removeCall(CurrentCase base, EditedCase edited, Instruction call) {
    List<Instruction> removed = new ArrayList<>(List.of(call));
    for (Instruction at = call.previous(); at != null && !at.is(Trait.CALL); at = at.previous()) {
      if (isCallFrame(at) || FunctionViews.writesRegister(at)) {
        removed.add(at);
      }
      if (isCallFrame(at)) {
        break;
      }
    }
    for (Instruction at = call.next(); at != null; at = at.next()) {
      if (FunctionViews.readsRegister(at)) {
        ValueEdits.toConstant(edited, at.register(0), base.observed(at.register(0).id()));
      } else if (isCallFrame(at)
          && removed.stream().filter(OutputEdits::isCallFrame).count() == 1) {
        removed.add(at);
      } else if (at.is(Trait.CALL) || FunctionViews.writesRegister(at)) {
        break;
      }
    }
    if (call.is(Trait.RETURN)) {
      returnAll(edited, call.block(), List.of());
    }
    removed.forEach(Instruction::remove);
  }

  private static boolean isCallFrame(Instruction instruction) {
    return instruction.opcode().isCallFrame();
  }
}
