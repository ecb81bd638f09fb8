package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;

/** The operations that take values apart, put them together or change their width. */
final class SplitJoinGenerator {
  private final FunctionDraft draft;
  private final ByteChoices choices;
  private final ValuesInScope scope;
  private final OperandGenerator operands;
  private final BoundedOperands ranges;

  SplitJoinGenerator(
      FunctionDraft draft, ValuesInScope scope, OperandGenerator operands, BoundedOperands ranges) {
    this.draft = draft;
    this.scope = scope;
    this.operands = operands;
    this.ranges = ranges;
    choices = draft.choices;
  }

  VirtualRegister extend(GenericOpcode opcode, Type type) {
    VirtualRegister source = operands.any(draft.mix.palette.narrowerThan(type));
    VirtualRegister wide = draft.emit(opcode, type, source);
    if (opcode != G_ANYEXT) {
      return wide;
    } else if (draft.mix.dares(50)) {
      return draft.doubt(wide);
    } else if (choices.percent(25)) {
      VirtualRegister shifted = draft.withConstant(G_SHL, wide, widthOf(type) - widthOf(source));
      draft.doubt(wide);
      return shifted;
    }
    return ranges.defineHighBits(
        wide, operands.constants.fieldWidth(widthOf(source)), choices.flip());
  }

  VirtualRegister truncate(GenericOpcode opcode, Type type) {
    Type wide = draft.mix.palette.widerThan(type);
    int register = type.isVector() ? 128 : draft.wordType.bits();
    boolean outgrows = wide.bits() > register && type.bits() <= register && widthOf(type) > 1;
    if (outgrows && choices.percent(70)) {
      // Values past a register are dear, so most truncations stay inside one.
      return draft.emit(opcode, draft.mix.palette.narrowerThan(type), operands.any(type));
    }
    return draft.emit(opcode, type, operands.any(wide));
  }

  VirtualRegister bitField(GenericOpcode opcode, Type type) {
    VirtualRegister value = operands.any(type);
    int bits = type.bits();
    if (choices.percent(12)) {
      VirtualRegister from = ranges.below(operands.any(type), bits / 2);
      VirtualRegister count =
          draft.withConstant(G_ADD, ranges.below(operands.any(type), bits / 2), 1);
      return draft.emit(opcode, type, value, from, count);
    }
    int from = operands.constants.position(bits);
    int count = operands.constants.fieldWidth(bits - from);
    return draft.emit(opcode, type, value, draft.constant(type, from), draft.constant(type, count));
  }

  VirtualRegister extract(GenericOpcode opcode, Type type) {
    Type whole = draft.mix.palette.widerThan(type);
    return draft.emit(opcode, type, operands.any(whole), offsetOf(type, whole));
  }

  VirtualRegister insert(GenericOpcode opcode, Type type) {
    Type part = draft.mix.palette.narrowerThan(type);
    return draft.emit(
        opcode, type, operands.any(type), operands.second(part), offsetOf(part, type));
  }

  private Immediate offsetOf(Type part, Type whole) {
    return Immediate.of(operands.constants.position(whole.bits() - part.bits() + 1));
  }

  VirtualRegister merge(GenericOpcode opcode, Type type) {
    Operand[] pieces = new Operand[pieceCount()];
    Type piece = pieceOf(type, pieces.length);
    for (int i = 0; i < pieces.length; i++) {
      pieces[i] = operands.second(piece);
    }
    return draft.emit(opcode, Type.scalar(piece.bits() * pieces.length), pieces);
  }

  VirtualRegister unmerge(Type type) {
    int count = pieceCount();
    Type piece = pieceOf(type, count);
    return unmerge(operands.any(Type.scalar(piece.bits() * count)), piece);
  }

  VirtualRegister unmerge(VirtualRegister whole, Type piece) {
    int count = whole.bits() / piece.bits();
    Operand[] all = new Operand[count + 1];
    Arrays.setAll(all, i -> i < count ? draft.fresh(piece) : whole);
    return oneResultOf(draft.append(G_UNMERGE_VALUES, count, all));
  }

  private int pieceCount() {
    return choices.percent(65) ? 2 : choices.between(3, 4);
  }

  private Type pieceOf(Type type, int count) {
    boolean grows = choices.percent(25) && type.bits() * count <= 256;
    return grows ? type : Type.scalar(Math.max(1, type.bits() / count));
  }

  /** Picks one result, and sees to it that most of the others are shown. */
  VirtualRegister oneResultOf(Instruction instruction) {
    int chosen = choices.below(instruction.defCount());
    for (int i = 0; i < instruction.defCount(); i++) {
      if (i != chosen && choices.percent(60)) {
        scope.watch(instruction.register(i));
      }
    }
    return instruction.register(chosen);
  }
}
