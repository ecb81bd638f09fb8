package dev.miracle.fuzz.minimize;

import dev.miracle.oracle.input.RegisterValue;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.DeadCode;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Edits that replace a value: by an operand, by its observed constant or by a fresh argument. */
final class ValueEdits {
  private static final int EVERY_DEPTH_UP_TO = 6;

  private ValueEdits() {}

  /** Keeps what lies within some distance of the outputs, and cuts off all that feeds it. */
  static List<Edit> windows(Base base) {
    List<Edit> edits = new ArrayList<>();
    Set<Instruction> seen = new HashSet<>();
    List<Instruction> layer =
        base.instructions.stream()
            .filter(
                at -> Functions.writesResult(at) || at.is(Trait.STORES) || at.is(Trait.TERMINATOR))
            .toList();
    for (int depth = 0; !layer.isEmpty(); depth++) {
      seen.addAll(layer);
      Set<VirtualRegister> frontier = new LinkedHashSet<>();
      Set<Instruction> deeper = new LinkedHashSet<>();
      for (Instruction user : layer) {
        for (VirtualRegister used : Functions.uses(user)) {
          Instruction definition = used.definition();
          if (definition != null && !seen.contains(definition) && !isLeaf(definition)) {
            frontier.add(used);
            deeper.add(definition);
          }
        }
      }
      if (depth <= EVERY_DEPTH_UP_TO || Integer.bitCount(depth) == 1) {
        edits.add(toArguments(base, frontier));
        edits.add(draft -> toConstants(base, draft, frontier));
      }
      layer = List.copyOf(deeper);
    }
    return edits;
  }

  static List<Edit> singles(Base base) {
    List<Edit> edits = new ArrayList<>();
    VirtualRegister firstArgument = null;
    for (Instruction instruction : base.instructions) {
      for (VirtualRegister value : Functions.defs(instruction)) {
        if (value.useCount() == 0 || value.type() == Type.NONE) {
          continue;
        }
        if (!Functions.readsArgument(instruction)) {
          edits.add(toArguments(base, List.of(value)));
        } else if (firstArgument == null) {
          firstArgument = value;
        } else {
          edits.add(bypass(value, firstArgument));
        }
        if (!isLeaf(instruction)) {
          edits.add(draft -> toConstants(base, draft, List.of(value)));
        }
        new LinkedHashSet<>(Functions.uses(instruction))
            .forEach(operand -> edits.add(bypass(value, operand)));
      }
    }
    return edits;
  }

  private static boolean isLeaf(Instruction instruction) {
    return Functions.readsArgument(instruction)
        || instruction.opcode() == GenericOpcode.G_CONSTANT
        || instruction.opcode() == GenericOpcode.G_FRAME_INDEX;
  }

  private static Edit bypass(VirtualRegister original, VirtualRegister replacement) {
    return draft -> {
      VirtualRegister value = draft.twin(original);
      VirtualRegister other = draft.twin(replacement);
      Instruction definition = value.definition();
      if (definition != null && other.type() != Type.NONE) {
        draft.replaceUses(value, Draft.convert(Draft.after(definition), other, value.type()));
      }
    };
  }

  /** Gives each new constant's register with its value. */
  private static Map<VirtualRegister, BigInteger> toConstants(
      Base base, Draft draft, Collection<VirtualRegister> originals) {
    Map<VirtualRegister, BigInteger> made = new LinkedHashMap<>();
    for (VirtualRegister original : originals) {
      VirtualRegister value = draft.twin(original);
      Instruction definition = value.definition();
      if (definition != null && value.type() != Type.NONE) {
        Builder builder = Draft.after(definition);
        VirtualRegister bits = builder.constant(Type.scalar(value.bits()), base.observed(original));
        VirtualRegister constant = Draft.convert(builder, bits, value.type());
        draft.replaceUses(value, constant);
        made.put(constant, base.observed(original));
      }
    }
    return made;
  }

  /** Values for which no argument register is left become constants. */
  static Edit toArguments(Base base, Collection<VirtualRegister> originals) {
    return draft -> {
      // Cutting first frees the registers that only the dead code read.
      Map<VirtualRegister, BigInteger> constants = toConstants(base, draft, originals);
      DeadCode.sweep(draft.function);
      constants.forEach(
          (constant, bits) -> {
            if (constant.useCount() > 0) {
              receive(draft, constant, bits);
            }
          });
    };
  }

  private static void receive(Draft draft, VirtualRegister value, BigInteger bits) {
    List<PhysicalRegister> free = new ArrayList<>(draft.argumentRegisters(value.bits()));
    Builder builder = new Builder(draft.entry()).at(draft.entry(), draft.entry().first());
    for (Instruction at : Functions.instructions(draft.function)) {
      if (Functions.readsArgument(at)) {
        free.removeIf(register -> register.unit() == ((PhysicalRegister) at.operand(1)).unit());
      }
    }
    int words = draft.words(value.bits());
    if (words > free.size()) {
      return;
    }
    int wordBits = free.get(0).bits();
    Type word = value.bits() == wordBits ? value.type() : Type.scalar(wordBits);
    Operand[] parts = new Operand[words];
    for (int i = 0; i < words; i++) {
      parts[i] = builder.build(GenericOpcode.COPY, word, free.get(i));
      draft.setInput(RegisterValue.of(free.get(i), bits.shiftRight(i * wordBits)));
    }
    VirtualRegister whole =
        words == 1
            ? (VirtualRegister) parts[0]
            : builder.build(GenericOpcode.G_MERGE_VALUES, Type.scalar(words * wordBits), parts);
    draft.replaceUses(value, Draft.convert(builder, whole, value.type()));
  }
}
