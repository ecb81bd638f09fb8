package dev.miracle.fuzz.minimize;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Edits that observe less, so that whatever fed the rest dies. */
final class OutputEdits {
  private OutputEdits() {}

  static List<Edit> of(Base base) {
    List<Edit> edits = new ArrayList<>();
    Set<PhysicalRegister> results = new LinkedHashSet<>();
    boolean loaded = false;
    for (Instruction instruction : base.instructions) {
      loaded |= instruction.is(Trait.LOADS);
      for (VirtualRegister value : Functions.defs(instruction)) {
        if (!Functions.readsArgument(instruction) && value.type() != Type.NONE) {
          Edit early = draft -> draft.at(instruction, at -> returnEarly(draft, at, value));
          edits.add(early.andThen(OutputEdits::removeEffects));
          if (loaded) {
            edits.add(early);
          }
        }
      }
      if (instruction.is(Trait.STORES)) {
        edits.add(draft -> draft.at(instruction, at -> keepOnly(draft, at)));
      }
      for (int i = 0; instruction.is(Trait.RETURN) && i < instruction.operandCount(); i++) {
        if (instruction.operand(i) instanceof PhysicalRegister result) {
          results.add(result);
        }
      }
    }
    edits.add(OutputEdits::removeEffects);
    results.forEach(result -> edits.add(draft -> removeResult(draft, result)));
    return edits;
  }

  /** Removes single instructions whose results nothing reads, such as stores. */
  static List<Edit> removals(Base base) {
    return base.instructions.stream()
        .filter(OutputEdits::isOnlyEffect)
        .<Edit>map(instruction -> draft -> draft.at(instruction, OutputEdits::removeIfUnused))
        .toList();
  }

  private static void returnEarly(Draft draft, Instruction definition, VirtualRegister original) {
    VirtualRegister value = draft.twin(original);
    int words = draft.words(value.bits());
    List<PhysicalRegister> available = draft.argumentRegisters(value.bits());
    if (words > available.size()) {
      return;
    }
    List<PhysicalRegister> results = available.subList(0, words);
    Type word = Type.scalar(results.get(0).bits());
    Builder builder = endAfter(definition);
    VirtualRegister whole =
        value.bits() == word.bits()
            ? value
            : Draft.convert(builder, value, Type.scalar(words * word.bits()));
    Operand[] operands = new Operand[words + 1];
    operands[0] = whole;
    if (words > 1) {
      for (int i = 0; i < words; i++) {
        operands[i] = draft.function.newRegister(word);
      }
      operands[words] = whole;
      builder.insert(GenericOpcode.G_UNMERGE_VALUES, words, operands);
    }
    for (int i = 0; i < words; i++) {
      builder.copy(results.get(i), operands[i]);
    }
    builder.insert(draft.function.machine().newReturn(results));
  }

  private static void keepOnly(Draft draft, Instruction store) {
    endAfter(store).insert(draft.function.machine().newReturn(List.of()));
    for (Instruction other : Functions.instructions(draft.function)) {
      if (other != store && other.is(Trait.STORES)) {
        removeIfUnused(other);
      }
    }
  }

  private static Builder endAfter(Instruction kept) {
    Block block = kept.block();
    for (Instruction at = block.last(); at != null && at != kept; at = block.last()) {
      if (Functions.isPhi(at)) {
        break;
      }
      at.remove();
    }
    block.successors().clear();
    return new Builder(block);
  }

  private static void removeEffects(Draft draft) {
    List<Instruction> instructions = Functions.instructions(draft.function);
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
        && !Functions.writesResult(instruction)
        && Functions.defs(instruction).stream().allMatch(def -> def.useCount() == 0);
  }

  private static void removeResult(Draft draft, PhysicalRegister result) {
    for (Instruction exit : Functions.instructions(draft.function)) {
      for (int i = exit.operandCount() - 1; i >= exit.explicitCount(); i--) {
        if (exit.is(Trait.RETURN) && exit.operand(i) == result) {
          exit.removeOperand(i);
        }
      }
    }
  }
}
