package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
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
  private final FunctionWriter writer;
  private final ByteChoices choices;
  private final ValuesInScope scope;
  private final OperandGenerator operands;
  private final BoundedOperands bounded;

  SplitJoinGenerator(
      FunctionWriter writer,
      ValuesInScope scope,
      OperandGenerator operands,
      BoundedOperands bounded) {
    this.writer = writer;
    this.scope = scope;
    this.operands = operands;
    this.bounded = bounded;
    choices = writer.choices;
  }

  VirtualRegister extend(GenericOpcode opcode, Type type) {
    VirtualRegister source = operands.any(writer.profile.types.narrowerThan(type));
    VirtualRegister wide = writer.emit(opcode, type, source);
    if (opcode != G_ANYEXT) {
      return wide;
    } else if (writer.profile.skipsGuard(UNGUARDED_ANY_EXTENSION)) {
      return writer.markUnsafe(wide);
    } else if (choices.chance(ANY_EXTENSION_SHIFTED_OUT)) {
      VirtualRegister shifted = writer.withConstant(G_SHL, wide, widthOf(type) - widthOf(source));
      writer.markUnsafe(wide);
      return shifted;
    }
    return bounded.defineHighBits(
        wide, operands.constants.fieldWidth(widthOf(source)), choices.flip());
  }

  VirtualRegister truncate(GenericOpcode opcode, Type type) {
    Type wide = writer.profile.types.widerThan(type);
    int register = type.isVector() ? 128 : writer.wordType.bits();
    boolean outgrows = wide.bits() > register && type.bits() <= register && widthOf(type) > 1;
    if (outgrows && choices.chance(TRUNCATION_INSIDE_REGISTER)) {
      // Values past a register are costly, so most truncations stay inside one.
      return writer.emit(opcode, writer.profile.types.narrowerThan(type), operands.any(type));
    }
    return writer.emit(opcode, type, operands.any(wide));
  }

  VirtualRegister bitField(GenericOpcode opcode, Type type) {
    VirtualRegister value = operands.any(type);
    int bits = type.bits();
    if (choices.chance(VARIABLE_BIT_FIELD)) {
      VirtualRegister from = bounded.below(operands.any(type), bits / 2);
      VirtualRegister count =
          writer.withConstant(G_ADD, bounded.below(operands.any(type), bits / 2), 1);
      return writer.emit(opcode, type, value, from, count);
    }
    int from = operands.constants.position(bits);
    int count = operands.constants.fieldWidth(bits - from);
    return writer.emit(
        opcode, type, value, writer.constant(type, from), writer.constant(type, count));
  }

  VirtualRegister extract(GenericOpcode opcode, Type type) {
    Type whole = writer.profile.types.widerThan(type);
    return writer.emit(opcode, type, operands.any(whole), offsetOf(type, whole));
  }

  VirtualRegister insert(GenericOpcode opcode, Type type) {
    Type part = writer.profile.types.narrowerThan(type);
    return writer.emit(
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
    return writer.emit(opcode, Type.scalar(piece.bits() * pieces.length), pieces);
  }

  VirtualRegister unmerge(Type type) {
    int count = pieceCount();
    Type piece = pieceOf(type, count);
    return unmerge(operands.any(Type.scalar(piece.bits() * count)), piece);
  }

  VirtualRegister unmerge(VirtualRegister whole, Type piece) {
    int count = whole.bits() / piece.bits();
    Operand[] all = new Operand[count + 1];
    Arrays.setAll(all, i -> i < count ? writer.fresh(piece) : whole);
    return oneResultOf(writer.append(G_UNMERGE_VALUES, count, all));
  }

  private int pieceCount() {
    return choices.chance(TWO_SCALAR_PIECES) ? 2 : choices.between(3, 4);
  }

  private Type pieceOf(Type type, int count) {
    boolean grows = choices.chance(PIECES_OF_FULL_WIDTH) && type.bits() * count <= 256;
    return grows ? type : Type.scalar(Math.max(1, type.bits() / count));
  }

  /** Picks one result, and sees to it that most of the others are shown. */
  VirtualRegister oneResultOf(Instruction instruction) {
    int chosen = choices.below(instruction.defCount());
    for (int i = 0; i < instruction.defCount(); i++) {
      if (i != chosen && choices.chance(OTHER_RESULT_SHOWN)) {
        scope.watch(instruction.register(i));
      }
    }
    return instruction.register(chosen);
  }
}
