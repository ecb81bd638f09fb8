package dev.miracle.fuzz.reduce.mir;

import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;

import dev.miracle.selector.mir.DeadCode;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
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
import java.util.Optional;
import java.util.Set;

/** Edits that replace a value: by an operand, by its observed constant or by a fresh argument. */
final class ValueEdits {
  private static final int EVERY_DEPTH_UP_TO = 6;
  private static final Set<Form> LEAVES = Set.of(Form.CONSTANT, Form.FLOAT_CONSTANT, Form.ADDRESS);

  private ValueEdits() {}

  /** Keeps what lies within some distance of the outputs, and cuts off all that feeds it. */
  static List<Edit> cutsByDepth(CurrentCase base) {
    List<Edit> edits = new ArrayList<>();
    Set<Instruction> seen = new HashSet<>();
    List<Instruction> layer =
        base.instructions.stream()
            .filter(
                at ->
                    FunctionViews.writesRegister(at)
                        || at.is(Trait.STORES)
                        || at.is(Trait.TERMINATOR))
            .toList();
    for (int depth = 0; !layer.isEmpty(); depth++) {
      seen.addAll(layer);
      Set<VirtualRegister> frontier = new LinkedHashSet<>();
      Set<Instruction> deeper = new LinkedHashSet<>();
      for (Instruction user : layer) {
        for (VirtualRegister used : FunctionViews.uses(user)) {
          Instruction definition = used.definition();
          if (definition != null && !seen.contains(definition) && !isLeaf(definition)) {
            frontier.add(used);
            deeper.add(definition);
          }
        }
      }
      if (depth <= EVERY_DEPTH_UP_TO || Integer.bitCount(depth) == 1) {
        edits.add(toArguments(base, frontier));
        edits.add(edited -> toConstants(base, edited, frontier));
      }
      layer = List.copyOf(deeper);
    }
    return edits;
  }

  static List<Edit> singleValues(CurrentCase base) {
    List<Edit> edits = new ArrayList<>();
    List<Instruction> arguments = ArgumentAndResultCopies.arguments(base.function);
    VirtualRegister firstArgument = null;
    for (Instruction instruction : base.instructions) {
      for (VirtualRegister value : FunctionViews.defs(instruction)) {
        if (value.useCount() == 0 || value.type() == Type.NONE) {
          continue;
        }
        if (!arguments.contains(instruction)) {
          edits.add(toArguments(base, List.of(value)));
        } else if (firstArgument == null) {
          firstArgument = value;
        } else {
          edits.add(bypass(value, firstArgument));
        }
        if (!isLeaf(instruction)) {
          edits.add(edited -> toConstants(base, edited, List.of(value)));
        }
        new LinkedHashSet<>(FunctionViews.uses(instruction))
            .forEach(operand -> edits.add(bypass(value, operand)));
      }
      if (instruction.opcode() == G_BUILD_VECTOR) {
        addLaneEdits(instruction, edits);
      }
    }
    return edits;
  }

  /** Whether the instruction only names an argument, a constant or an address. */
  static boolean isLeaf(Instruction instruction) {
    return FunctionViews.readsRegister(instruction)
        || (instruction.opcode() instanceof GenericOpcode opcode && LEAVES.contains(opcode.form()));
  }

  /** Puts one lane's value in every lane, or in its neighbour. */
  private static void addLaneEdits(Instruction vector, List<Edit> edits) {
    for (int operand = 1; operand < vector.explicitCount(); operand++) {
      int source = operand;
      int count = vector.explicitCount();
      edits.add(edited -> edited.at(vector, at -> copyLane(at, source, 1, count)));
      int neighbour = source == 1 ? 2 : 1;
      edits.add(edited -> edited.at(vector, at -> copyLane(at, neighbour, source, source + 1)));
    }
  }

  private static void copyLane(Instruction vector, int source, int from, int to) {
    for (int i = from; i < to && Math.max(source, i) < vector.explicitCount(); i++) {
      vector.setOperand(i, vector.operand(source));
    }
  }

  private static Edit bypass(VirtualRegister original, VirtualRegister replacement) {
    return edited -> {
      VirtualRegister value = edited.copyOf(original);
      VirtualRegister other = edited.copyOf(replacement);
      Instruction definition = value.definition();
      if (definition != null && other.type() != Type.NONE) {
        edited.replaceUses(
            value, ValueConversions.convert(EditedCase.after(definition), other, value.type()));
      }
    };
  }

  /** Gives each new constant's register with its value. */
  private static Map<VirtualRegister, BigInteger> toConstants(
      CurrentCase base, EditedCase edited, Collection<VirtualRegister> originals) {
    Map<VirtualRegister, BigInteger> made = new LinkedHashMap<>();
    for (VirtualRegister original : originals) {
      BigInteger bits = base.observed(original.id());
      toConstant(edited, edited.copyOf(original), bits)
          .ifPresent(constant -> made.put(constant, bits));
    }
    return made;
  }

  static Optional<VirtualRegister> toConstant(
      EditedCase edited, VirtualRegister value, BigInteger bits) {
    Instruction definition = value.definition();
    if (definition == null || value.type() == Type.NONE) {
      return Optional.empty();
    }
    VirtualRegister constant =
        ValueConversions.constant(EditedCase.after(definition), value.type(), bits);
    edited.replaceUses(value, constant);
    return Optional.of(constant);
  }

  /** Values for which no argument register is left become constants. */
  static Edit toArguments(CurrentCase base, Collection<VirtualRegister> originals) {
    return edited -> {
      // Cutting first frees the registers that only the dead code read.
      Map<VirtualRegister, BigInteger> constants = toConstants(base, edited, originals);
      DeadCode.sweep(edited.function);
      constants.forEach(
          (constant, bits) -> {
            if (constant.useCount() > 0) {
              ArgumentAndResultCopies.receive(
                  edited, constant, bits, RegisterPassing.isFloat(constant, edited.function));
            }
          });
    };
  }
}
