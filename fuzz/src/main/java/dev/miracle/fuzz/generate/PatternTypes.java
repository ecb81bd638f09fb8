package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.fuzz.generate.TypeArithmetic.ofLanes;
import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.selector.mir.GenericOpcode.G_ASHR;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR_TRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_CONCAT_VECTORS;
import static dev.miracle.selector.mir.GenericOpcode.G_LSHR;
import static dev.miracle.selector.mir.GenericOpcode.G_SHL;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.rules.Sketch;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fills in the types that a sketch leaves open, in the form that they have before legalization. */
final class PatternTypes {

  private final FunctionWriter writer;
  private final TypePicker picker;
  private final Map<Integer, Type> named = new HashMap<>();

  PatternTypes(FunctionWriter writer) {
    this.writer = writer;
    picker = writer.profile.types;
  }

  Type of(Sketch sketch, Type suggested) {
    Type stated = stated(sketch);
    Type type = stated == null ? suggested : stated;
    if (sketch.typeName() != 0) {
      named.putIfAbsent(sketch.typeName(), type);
    }
    return type;
  }

  private @Nullable Type stated(Sketch sketch) {
    Type type = sketch.type();
    if (type != null) {
      return withWidth(type, type.element().isPointer() ? writer.wordType.bits() : widthOf(type));
    } else if (sketch.bits() == 0) {
      return sketch.typeName() == 0 ? null : named.get(sketch.typeName());
    }
    int lane =
        writer.profile.domain == Domain.VECTOR ? 8 << writer.choices.below(4) : sketch.bits();
    return ofLanes(sketch.bits() / lane, Type.scalar(lane));
  }

  /** The first type that a use with type index {@code index} states. */
  private Type stated(Sketch sketch, Form form, int index, Type otherwise) {
    for (int i = 0; i < sketch.uses().size(); i++) {
      Type type = typeIndex(form, i) == index ? stated(sketch.uses().get(i)) : null;
      if (type != null) {
        return type;
      }
    }
    return otherwise;
  }

  static int typeIndex(Form form, int use) {
    return form.typeIndex(Math.min(form.defCount() + use, form.operandCount() - 1));
  }

  /** The types of the instruction by their index; null if the sketch cannot be followed. */
  Type @Nullable [] ofOperands(GenericOpcode opcode, Sketch sketch, Type wanted) {
    Form form = opcode.form();
    if (opcode == GenericOpcode.G_PTRTOINT || opcode == GenericOpcode.G_INTTOPTR) {
      return pointerCast(opcode, sketch, wanted);
    }
    Type first = stated(sketch, form, 0, wanted);
    Type type =
        form == Form.CONVERT ? first : OperationGenerator.nearestType(opcode, first, picker.main());
    Type pointer = writer.pointerType;
    Type word = writer.wordType;
    Type truth = withWidth(type, 1);
    return switch (form) {
      case UNARY,
          BINARY,
          TERNARY,
          CONSTANT,
          FLOAT_CONSTANT,
          WITH_IMMEDIATE,
          COUNT,
          BIT_FIELD,
          SHUFFLE ->
          all(type, type);
      case SHIFT, FUNNEL_SHIFT -> all(type, amount(opcode, sketch, type));
      case OVERFLOW, CARRY, SELECT -> all(type, truth);
      case CONDITIONAL_BRANCH -> all(Type.S1);
      case COMPARE, FLOAT_COMPARE -> {
        Type usual = widthOf(wanted) == 1 ? picker.like(wanted) : wanted;
        Type compared =
            OperationGenerator.nearestType(opcode, stated(sketch, form, 1, usual), usual);
        yield all(withWidth(compared, 1), compared);
      }
      case EXTEND -> resize(opcode, type, stated(sketch, form, 1, picker.narrowerThan(type)));
      case TRUNCATE -> resize(opcode, first, stated(sketch, form, 1, picker.widerThan(type)));
      case CONVERT -> convert(opcode, first, stated(sketch, form, 1, first));
      case POINTER_ARITHMETIC -> all(pointer, word);
      case LOAD, STORE, INDEXED_LOAD ->
          accessible(opcode, sketch, type) ? all(type, pointer, word) : null;
      case INDEXED_STORE -> {
        Type stored = stated(sketch, form, 1, word);
        yield accessible(opcode, sketch, stored) ? all(pointer, stored, word) : null;
      }
      case MERGE -> merge(opcode, type, sketch.uses().size());
      case INSERT_LANE -> all(type, type.element(), word);
      case EXTRACT_LANE, REDUCE -> {
        Type vector = OperationGenerator.nearestType(opcode, stated(sketch, form, 1, type), type);
        yield all(vector.element(), vector, word);
      }
      default -> null;
    };
  }

  /**
   * Now and then the constant amount of a plain shift gets a type that cannot count to the value's
   * width. That of a rotate or funnel shift must, since LLVM subtracts it from the width.
   */
  private Type amount(GenericOpcode opcode, Sketch shift, Type value) {
    if (value.isVector()) {
      return value;
    }
    int tooFew = Integer.SIZE - Integer.numberOfLeadingZeros(value.bits() - 1) - 1;
    boolean isConstant =
        shift.uses().get(shift.uses().size() - 1).opcode() == GenericOpcode.G_CONSTANT;
    boolean isPlain = opcode == G_SHL || opcode == G_LSHR || opcode == G_ASHR;
    if (isPlain && isConstant && tooFew > 1 && writer.choices.chance(PATTERN_AMOUNT_TOO_NARROW)) {
      return Type.scalar(tooFew);
    }
    return writer.choices.flip(PATTERN_AMOUNT_OF_VALUE_TYPE) ? value : writer.wordType;
  }

  /** The integer may have any width, which the cast truncates or extends. */
  private Type @Nullable [] pointerCast(GenericOpcode opcode, Sketch sketch, Type wanted) {
    boolean makesPointer = opcode == GenericOpcode.G_INTTOPTR;
    Type integer = makesPointer ? stated(sketch, opcode.form(), 1, wanted) : wanted;
    if (integer.isVector()) {
      return null;
    }
    return makesPointer ? all(writer.pointerType, integer) : all(integer, writer.pointerType);
  }

  private static Type[] all(Type... types) {
    return types;
  }

  private static boolean isFloat(Type type) {
    return FloatOperationGenerator.nearestWidth(widthOf(type)) == widthOf(type);
  }

  private static Type @Nullable [] resize(GenericOpcode opcode, Type to, Type from) {
    int growth = Integer.signum(widthOf(to) - widthOf(from));
    boolean fits = to.lanes() == from.lanes() && growth == (opcode.form() == Form.EXTEND ? 1 : -1);
    return fits && (opcode.domain() != Domain.FLOAT || (isFloat(to) && isFloat(from)))
        ? all(to, from)
        : null;
  }

  private static Type @Nullable [] convert(GenericOpcode opcode, Type to, Type from) {
    boolean makesFloat = opcode.has(OpcodeFact.FROM_INTEGER);
    boolean fits =
        to.lanes() == from.lanes()
            && isFloat(makesFloat ? to : from)
            && widthOf(makesFloat ? from : to) <= 64;
    return fits ? all(to, from) : null;
  }

  private static boolean accessible(GenericOpcode opcode, Sketch sketch, Type type) {
    int bits = sketch.memoryBits();
    boolean extending = opcode.has(OpcodeFact.EXTENDING_LOAD);
    if (type.isVector()) {
      return !extending && type.bits() % 8 == 0 && (bits == 0 || bits == type.bits());
    }
    return type.bits() % 8 == 0
        && bits % 8 == 0
        && Math.max(bits, 8) < type.bits() + (extending ? 0 : 1);
  }

  private static Type @Nullable [] merge(GenericOpcode opcode, Type type, int count) {
    if (opcode == G_BUILD_VECTOR || opcode == G_BUILD_VECTOR_TRUNC) {
      Type lane =
          opcode == G_BUILD_VECTOR ? type.element() : Type.scalar(Math.max(32, 2 * widthOf(type)));
      return count == 1 || count == type.lanes() ? all(type, lane) : null;
    } else if (opcode == G_CONCAT_VECTORS) {
      return count > 1 && type.lanes() % count == 0 && type.lanes() > count
          ? all(type, Type.vector(type.lanes() / count, type.element()))
          : null;
    }
    return count > 1 && type.bits() % count == 0
        ? all(type, Type.scalar(type.bits() / count))
        : null;
  }
}
