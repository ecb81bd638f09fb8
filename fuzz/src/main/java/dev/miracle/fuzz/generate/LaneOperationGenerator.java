package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.fuzz.generate.TypeArithmetic.ofLanes;
import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_BITCAST;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_CONCAT_VECTORS;
import static dev.miracle.selector.mir.GenericOpcode.G_EXTRACT_VECTOR_ELT;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_INSERT_VECTOR_ELT;
import static dev.miracle.selector.mir.GenericOpcode.G_SHUFFLE_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_UMIN;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The operations that build vectors, take them apart or move their lanes. */
final class LaneOperationGenerator {
  static final Set<Form> FORMS =
      EnumSet.of(
          Form.BINARY,
          Form.MERGE,
          Form.EXTRACT_LANE,
          Form.INSERT_LANE,
          Form.EXTRACT,
          Form.INSERT,
          Form.SHUFFLE,
          Form.COMPRESS,
          Form.REDUCE,
          Form.ORDERED_REDUCE,
          Form.MASKED_LOAD,
          Form.MASKED_STORE);

  private static final int MOST_LANES = 32;

  private final FunctionWriter writer;
  private final ByteChoices choices;
  private final ValuesInScope scope;
  private final OperandGenerator operands;
  private final SplitJoinGenerator splitJoin;

  LaneOperationGenerator(
      FunctionWriter writer,
      ValuesInScope scope,
      OperandGenerator operands,
      SplitJoinGenerator splitJoin) {
    this.writer = writer;
    this.scope = scope;
    this.operands = operands;
    this.splitJoin = splitJoin;
    choices = writer.choices;
  }

  VirtualRegister build(GenericOpcode opcode, Type type) {
    return switch (opcode.form()) {
      case MERGE -> opcode == G_CONCAT_VECTORS ? concatenate(type) : fromLanes(opcode, type);
      case EXTRACT_LANE -> writer.emit(opcode, type.element(), operands.any(type), index(type));
      case INSERT_LANE -> insertLane(type);
      case EXTRACT -> writer.emit(opcode, type, operands.any(doubled(type)), halfOf(type));
      case INSERT ->
          writer.emit(
              opcode,
              doubled(type),
              operands.any(doubled(type)),
              operands.second(type),
              halfOf(type));
      case SHUFFLE -> shuffle(type);
      case COMPRESS ->
          writer.emit(
              opcode,
              type,
              operands.any(type),
              operands.safeCondition(type),
              operands.second(type));
      case REDUCE -> reduce(opcode, type);
      case ORDERED_REDUCE ->
          writer.emit(
              opcode, type.element(), operands.anyFloat(type.element()), operands.anyFloat(type));
      default -> writer.binary(opcode, operands.any(type), operands.second(type));
    };
  }

  private static Type doubled(Type type) {
    return Type.vector(2 * type.lanes(), type.element());
  }

  private Immediate halfOf(Type half) {
    return Immediate.of((long) half.lanes() * choices.below(2));
  }

  private VirtualRegister fromLanes(GenericOpcode opcode, Type type) {
    Type source =
        opcode == G_BUILD_VECTOR ? type.element() : Type.scalar(Math.max(32, 2 * widthOf(type)));
    VirtualRegister[] values =
        new VirtualRegister[choices.chance(BUILT_VECTOR_IS_SPLAT) ? 1 : choices.between(2, 4)];
    for (int i = 0; i < values.length; i++) {
      values[i] = i == 0 ? operands.any(source) : operands.second(source);
    }
    Operand[] lanes = new Operand[type.lanes()];
    boolean inTurn = choices.flip(LANE_VALUES_IN_TURN);
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = inTurn || i < values.length ? values[i % values.length] : choices.oneOf(values);
    }
    return writer.emit(opcode, type, lanes);
  }

  private VirtualRegister concatenate(Type type) {
    int count = pieceCount(type, 2);
    Type piece = count == 1 ? type : Type.vector(type.lanes() / count, type.element());
    Operand[] pieces = new Operand[Math.max(2, count)];
    for (int i = 0; i < pieces.length; i++) {
      pieces[i] = i == 0 ? operands.any(piece) : operands.second(piece);
    }
    return writer.emit(
        G_CONCAT_VECTORS, Type.vector(pieces.length * piece.lanes(), type.element()), pieces);
  }

  /** Into how many equal pieces of {@code least} lanes or more to cut; 1 if there is no way. */
  private int pieceCount(Type type, int least) {
    for (int count = choices.chance(TWO_VECTOR_PIECES) ? 2 : 3;
        count * least <= type.lanes();
        count++) {
      if (type.lanes() % count == 0) {
        return count;
      }
    }
    return 1;
  }

  VirtualRegister unmerge(Type type) {
    int count = pieceCount(type, 1);
    if (count == 1 || (type.lanes() <= 4 && choices.flip(UNMERGE_INTO_LANES))) {
      count = type.lanes();
    }
    return splitJoin.unmerge(operands.any(type), ofLanes(type.lanes() / count, type.element()));
  }

  /** The same bits, from other lanes or from a scalar. */
  VirtualRegister bitcast(Type type) {
    int width = 8 << choices.below(4);
    boolean divides = type.bits() % width == 0 && width != widthOf(type);
    Type other = Type.scalar(type.bits());
    if (divides && type.bits() / width <= MOST_LANES) {
      other = ofLanes(type.bits() / width, Type.scalar(width));
    }
    return choices.flip()
        ? writer.emit(G_BITCAST, type, operands.any(other))
        : writer.emit(G_BITCAST, other, operands.any(type));
  }

  private VirtualRegister insertLane(Type type) {
    VirtualRegister vector = operands.second(type);
    VirtualRegister lane =
        choices.chance(INSERTED_LANE_IS_EXTRACTED) && !operands.usesOnlyArguments()
            ? writer.emit(G_EXTRACT_VECTOR_ELT, type.element(), operands.any(type), index(type))
            : operands.any(type.element());
    return writer.emit(G_INSERT_VECTOR_ELT, type, vector, lane, index(type));
  }

  private VirtualRegister index(Type vector) {
    boolean unusual = choices.chance(UNUSUAL_INDEX_TYPE) && writer.profile.admitsAnyIndexType();
    Type type = unusual ? Type.scalar(1 << choices.below(7)) : writer.wordType;
    int lanes = (int) Math.min(vector.lanes(), 1L << Math.min(type.bits(), 32));
    if (writer.profile.skipsGuard(UNGUARDED_LANE_INDEX)) {
      return writer.markUnsafe(operands.second(type));
    } else if (choices.chance(CONSTANT_LANE_INDEX)) {
      return writer.constant(type, choices.chance(LANE_INDEX_IS_ZERO) ? 0 : choices.below(lanes));
    }
    boolean masks = Integer.bitCount(lanes) == 1;
    return writer.withConstant(masks ? G_AND : G_UMIN, operands.safe(type), lanes - 1);
  }

  private VirtualRegister shuffle(Type type) {
    Type source = type;
    if (choices.chance(SHUFFLE_CHANGES_LENGTH)) {
      int lanes =
          choices.flip(SHUFFLE_SOURCE_DOUBLED)
              ? 2 * type.lanes()
              : choices.flip(OTHER_SHUFFLE_SOURCE_HALVED)
                  ? type.lanes() / 2
                  : choices.between(2, 8);
      source = Type.vector(Math.min(Math.max(2, lanes), MOST_LANES), type.element());
    }
    List<Integer> lanes = ShuffleMasks.any(type.lanes(), source.lanes(), choices);
    boolean readsSecond = Collections.max(lanes) >= source.lanes();
    VirtualRegister first =
        choices.chance(SHUFFLE_IS_IR_SPLAT) ? splatSource(source, lanes) : operands.any(source);
    VirtualRegister second =
        readsSecond || choices.chance(UNREAD_SHUFFLE_SOURCE_DEFINED)
            ? operands.second(source)
            : writer.emit(G_IMPLICIT_DEF, source);
    boolean hasHole = writer.profile.skipsGuard(UNDEFINED_SHUFFLE_LANES);
    for (int i = 0; hasHole && i < lanes.size(); i += 1 + choices.below(lanes.size())) {
      lanes.set(choices.below(lanes.size()), ShuffleMask.UNDEFINED);
    }
    VirtualRegister result =
        writer.emit(G_SHUFFLE_VECTOR, type, first, second, new ShuffleMask(lanes));
    if (choices.chance(SHUFFLE_SOURCE_SHOWN)
        && !writer.isUnsafe(first)
        && Collections.max(lanes) > 0) {
      scope.watchAlways(first);
    }
    return hasHole ? writer.markUnsafe(result) : result;
  }

  /** The first half of how LLVM IR spells a splat. The mask becomes the second. */
  private VirtualRegister splatSource(Type type, List<Integer> mask) {
    Collections.fill(mask, 0);
    VirtualRegister lane = operands.any(type.element());
    return writer.emit(
        G_INSERT_VECTOR_ELT,
        type,
        writer.emit(G_IMPLICIT_DEF, type),
        lane,
        writer.constant(writer.wordType, 0));
  }

  private VirtualRegister reduce(GenericOpcode opcode, Type type) {
    VirtualRegister source =
        opcode.isFloatReduction() ? operands.anyFloat(type) : operands.any(type);
    VirtualRegister result = writer.emit(opcode, type.element(), source);
    return opcode.has(OpcodeFact.INEXACT) ? writer.markUnsafe(result) : result;
  }
}
