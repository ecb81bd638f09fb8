package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.fuzz.generate.WeightedOutcome.*;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Chooses what an instruction works on: a constant, an earlier value or a nested expression. */
final class OperandGenerator {
  private static final int MOST_DEPTH = 3;

  private static final GenericOpcode[] SHIFTS = {G_SHL, G_LSHR, G_ASHR, G_ROTR};
  private static final IntPredicate[] PREDICATES = IntPredicate.values();

  final IntegerConstants constants;
  final ArgumentGenerator arguments;

  private final FunctionWriter writer;
  private final ByteChoices choices;
  private final ValuesInScope scope;
  private final OperationGenerator operations;

  /** The operands of this step so far. Rules that name a value twice need them to come again. */
  private final List<VirtualRegister> nearby = new ArrayList<>();

  private GenericOpcode user = G_ADD;
  private int depth;
  private Chance constantOnLeft = CONSTANT_LEFT_OPERAND_IN_CALLEE;
  private boolean onlyArguments;

  OperandGenerator(FunctionWriter writer, ValuesInScope scope, OperationGenerator operations) {
    this.writer = writer;
    this.scope = scope;
    this.operations = operations;
    choices = writer.choices;
    constants = new IntegerConstants(choices);
    arguments = new ArgumentGenerator(writer);
  }

  /** Starts an expression. What the last one computed may no longer dominate. */
  void begin(GenericOpcode root) {
    nearby.clear();
    user = root;
    constantOnLeft =
        choices.chance(MOSTLY_CONSTANTS_STEP)
            ? CONSTANT_IN_MOSTLY_CONSTANTS_STEP
            : CONSTANT_LEFT_OPERAND;
  }

  /** Keeps other opcodes out of a function that is to show one. */
  void useOnlyArguments() {
    onlyArguments = true;
    depth = MOST_DEPTH;
  }

  boolean usesOnlyArguments() {
    return onlyArguments;
  }

  /** An operand on the left, where constants are rare. */
  VirtualRegister any(Type type) {
    return choose(type, constantOnLeft);
  }

  /** An operand on the right, where constants are common. */
  VirtualRegister second(Type type) {
    return choose(type, unlessMostlyConstants(CONSTANT_RIGHT_OPERAND));
  }

  private Chance unlessMostlyConstants(Chance usual) {
    return constantOnLeft == CONSTANT_IN_MOSTLY_CONSTANTS_STEP ? constantOnLeft : usual;
  }

  /** An operand of floating-point arithmetic. */
  VirtualRegister anyFloat(Type type) {
    if (depth == 0) {
      choices.nextField();
    }
    if (onlyArguments) {
      return arguments.inFloatRegister(type);
    } else if (choices.isExotic() && writer.profile.skipsGuard(EXOTIC_UNDEFINED_FLOAT_OPERAND)) {
      return writer.markUnsafe(writer.emit(G_IMPLICIT_DEF, type));
    } else if (choices.chance(unlessMostlyConstants(CONSTANT_FLOAT_OPERAND))) {
      return floatConstant(type);
    } else if (!nearby.isEmpty() && choices.chance(REPEATED_FLOAT_OPERAND)) {
      return asFloat(nearby.get(choices.below(nearby.size())), type);
    }
    VirtualRegister value;
    if (mayNest(nestingChance())) {
      value =
          asFloat(
              nested(writer.profile.admitted(writer.profile.opcodeUnder(user), type), type), type);
    } else if (scope.results.isEmpty() || choices.chance(FLOAT_OPERAND_IS_ARGUMENT)) {
      value =
          choices.chance(FLOAT_ARGUMENT_IN_FLOAT_REGISTER)
              ? arguments.inFloatRegister(type)
              : arguments.any(type);
    } else {
      value = asFloat(scope.recent(), type);
    }
    nearby.add(value);
    return value;
  }

  private VirtualRegister floatConstant(Type type) {
    if (type.isVector() && choices.chance(FLOAT_CONSTANT_PER_LANE)) {
      return writer.eachLane(type, () -> floatConstant(type.element()));
    }
    return writer.floatConstant(type, FloatConstants.any(widthOf(type), choices));
  }

  private VirtualRegister asFloat(VirtualRegister value, Type type) {
    Type from = value.type();
    int width = widthOf(from);
    if (from == type || from.lanes() != type.lanes() || width > 64 || from.element().isPointer()) {
      return adapt(value, type);
    } else if (FloatOperationGenerator.nearestWidth(width) == width
        && choices.chance(REUSED_VALUE_READ_AS_FLOAT)) {
      return writer.emit(width < widthOf(type) ? G_FPEXT : G_FPTRUNC, type, value);
    }
    return writer.emit(choices.flip() ? G_SITOFP : G_UITOFP, type, value);
  }

  /** Like {@link FunctionWriter#convert}, but lanes that are left behind still reach an output. */
  private VirtualRegister adapt(VirtualRegister value, Type type) {
    if (value.type().lanes() > type.lanes() && value.useCount() == 0) {
      scope.watchAlways(value);
    }
    return writer.convert(value, type);
  }

  /** A safe {@code s1} for each lane of {@code shape}. */
  VirtualRegister safeCondition(Type shape) {
    return safeInPlaceOf(condition(shape));
  }

  /** An operand that is neither poison nor has undefined bits. */
  VirtualRegister safe(Type type) {
    return safeInPlaceOf(any(type));
  }

  VirtualRegister safeInPlaceOf(VirtualRegister value) {
    if (!writer.isUnsafe(value)) {
      return value;
    }
    scope.watch(value);
    return arguments.any(value.type());
  }

  private VirtualRegister choose(Type type, Chance isConstant) {
    if (depth == 0) {
      choices.nextField();
    }
    if (onlyArguments) {
      return arguments.any(type);
    }
    if (writer.profile.skipsGuard(UNDEFINED_OPERAND)) {
      return writer.markUnsafe(writer.emit(G_IMPLICIT_DEF, type));
    }
    if (choices.chance(isConstant)) {
      return perhapsHidden(constant(type));
    }
    if (!nearby.isEmpty() && choices.chance(REPEATED_OPERAND)) {
      return writer.convert(nearby.get(choices.below(nearby.size())), type);
    }
    VirtualRegister value = mayNest(nestingChance()) ? nested(type) : leaf(type);
    nearby.add(value);
    return value;
  }

  /** Combiners leave such a constant alone, so it reaches the passes that rarely meet one. */
  private VirtualRegister perhapsHidden(VirtualRegister constant) {
    return choices.isExotic()
            && choices.chance(EXOTIC_HIDDEN_CONSTANT)
            && writer.profile.admits(G_CONSTANT_FOLD_BARRIER, constant.type())
        ? writer.emit(G_CONSTANT_FOLD_BARRIER, constant.type(), constant)
        : constant;
  }

  private Chance nestingChance() {
    return switch (depth) {
      case 0 -> NESTED_OPERATION;
      case 1 -> NESTED_OPERATION_AT_DEPTH_1;
      default -> NESTED_OPERATION_AT_DEPTH_2;
    };
  }

  private boolean mayNest(Chance chance) {
    return choices.chance(chance) && depth < MOST_DEPTH;
  }

  VirtualRegister constant(Type type) {
    if (type.isVector() && choices.chance(CONSTANT_PER_LANE)) {
      return writer.eachLane(type, () -> constant(type.element()));
    }
    int width = widthOf(type);
    IntConstant value = constants.any(width);
    if (type.isVector() && choices.chance(CONSTANT_IS_VECTOR_IMMEDIATE)) {
      value = IntConstant.of(width, constants.vectorImmediate());
    }
    return writer.convert(writer.constant(withWidth(type, width), value), type);
  }

  private VirtualRegister leaf(Type type) {
    boolean fresh = choices.chance(OPERAND_IS_ARGUMENT);
    if (fresh || scope.results.isEmpty()) {
      return arguments.any(type);
    }
    VirtualRegister earlier = scope.recent();
    if (earlier.type().lanes() != type.lanes() && choices.chance(ARGUMENT_WHEN_LANES_DIFFER)) {
      return arguments.any(type);
    }
    return adapt(choices.chance(OPERAND_OF_EARLIER_RESULT) ? operandOf(earlier) : earlier, type);
  }

  private VirtualRegister operandOf(VirtualRegister value) {
    Instruction source = Objects.requireNonNull(value.definition());
    int index = choices.between(source.defCount(), source.explicitCount()) - 1;
    // A phi's operands do not dominate it, and a stack address is no comparable value.
    return source.opcode() != G_PHI
            && source.operand(index) instanceof VirtualRegister operand
            && operand.type().element().isScalar()
            && Objects.requireNonNull(operand.definition()).opcode() != G_IMPLICIT_DEF
            && source.opcode() != G_SHUFFLE_VECTOR
        ? operand
        : value;
  }

  private VirtualRegister nested(Type type) {
    Type integer = withWidth(type, widthOf(type));
    if (choices.chance(
        user == G_SELECT && !writer.profile.floats ? NESTED_IDIOM_UNDER_SELECT : NESTED_IDIOM)) {
      depth++;
      VirtualRegister value = idiom(integer);
      depth--;
      return writer.convert(value, type);
    }
    return adapt(
        nested(writer.profile.admitted(writer.profile.opcodeUnder(user), integer), integer), type);
  }

  private VirtualRegister nested(GenericOpcode opcode, Type type) {
    GenericOpcode outer = user;
    user = opcode;
    depth++;
    VirtualRegister value = operations.build(opcode, type);
    depth--;
    user = outer;
    return value;
  }

  /** Expressions that instruction sets fold into their users. */
  private VirtualRegister idiom(Type type) {
    return switch (choices.pick(Decision.IDIOM)) {
      case IDIOM_NEGATION ->
          writer.binary(
              G_SUB,
              writer.constant(type, 0),
              choices.chance(NEGATED_IDIOM) ? idiom(type) : any(type));
      case IDIOM_INVERSION, IDIOM_FURTHER_INVERSION ->
          writer.withConstant(
              G_XOR, choices.chance(INVERTED_SHIFT) ? shifted(type) : any(type), -1);
      case IDIOM_SHIFT -> shifted(type);
      case IDIOM_LONG_PRODUCT -> operations.longProduct(type);
      case IDIOM_INCREMENT -> writer.withConstant(G_ADD, any(type), 1);
      case IDIOM_ONE_BIT -> oneBitOf(type);
      default -> scaled(extended(type));
    };
  }

  private VirtualRegister shifted(Type type) {
    return writer.withConstant(choices.oneOf(SHIFTS), any(type), constants.position(widthOf(type)));
  }

  private VirtualRegister oneBitOf(Type type) {
    return writer.binary(G_AND, any(type), writer.mask(type, constants.position(widthOf(type)), 1));
  }

  /** A value whose high bits are an extension of its low ones, in any spelling. */
  private VirtualRegister extended(Type type) {
    return widthOf(type) == 1
        ? any(type)
        : operations.bounded.narrow(type, constants.fieldWidth(widthOf(type) - 1), choices.flip());
  }

  private VirtualRegister scaled(VirtualRegister value) {
    int amount = choices.below(6) % widthOf(value);
    return amount == 0 ? value : writer.withConstant(G_SHL, value, amount);
  }

  /** An {@code s1} for each lane of {@code shape}, mostly from a comparison. */
  VirtualRegister condition(Type shape) {
    Type truth = withWidth(shape, 1);
    if (depth == 0) {
      choices.nextField();
    }
    if (!mayNest(NESTED_CONDITION)) {
      return leaf(truth);
    }
    return switch (choices.pick(Decision.CONDITION)) {
      case CONDITION_TWO_COMPARISONS ->
          writer.binary(choices.flip() ? G_AND : G_OR, comparison(shape), comparison(shape));
      case CONDITION_INVERTED -> writer.withConstant(G_XOR, comparison(shape), -1);
      case CONDITION_ANY_OPERATION -> nested(truth);
      case CONDITION_ZERO_TEST -> zeroTest(compared(shape));
      default -> comparison(shape);
    };
  }

  private Type compared(Type shape) {
    boolean fills = shape.isVector() && 128 % shape.lanes() == 0 && shape.lanes() <= 16;
    if (fills && choices.chance(COMPARED_VECTOR_FILLS_REGISTER)) {
      return shape.bits() == 64 && writer.profile.targetProfile.hasShortVectors()
          ? withWidth(shape, widthOf(shape))
          : withWidth(shape, 128 / shape.lanes());
    }
    return writer.profile.types.like(withWidth(shape, widthOf(shape)));
  }

  private VirtualRegister zeroTest(Type type) {
    depth++;
    VirtualRegister bits =
        choices.chance(ZERO_TEST_OF_ONE_BIT)
            ? oneBitOf(type)
            : writer.binary(G_AND, any(type), idiom(type));
    depth--;
    return writer.emit(
        G_ICMP, withWidth(type, 1), PREDICATES[choices.below(2)], bits, writer.constant(type, 0));
  }

  private VirtualRegister comparison(Type shape) {
    GenericOpcode opcode =
        writer.profile.floats && choices.chance(CONDITION_COMPARES_FLOATS) ? G_FCMP : G_ICMP;
    return writer.convert(nested(opcode, compared(shape)), withWidth(shape, 1));
  }

  IntPredicate predicate() {
    return PREDICATES[choices.below(choices.chance(EQUALITY_PREDICATE) ? 2 : PREDICATES.length)];
  }

  /** The type of a shift amount or a bit count, which can hold the width of {@code type}. */
  Type countType(Type type) {
    if (choices.isExotic() && !type.isVector() && choices.chance(EXOTIC_COUNT_TYPE)) {
      int least = Integer.SIZE - Integer.numberOfLeadingZeros(type.bits());
      return Type.scalar(Math.max(least, Math.min(writer.profile.types.exoticWidth(), 128)));
    }
    WeightedOutcome kind = choices.pick(Decision.COUNT_TYPE);
    if (kind == COUNT_OF_SAME_TYPE || type.isVector()) {
      return type;
    }
    return kind == COUNT_OF_WORD ? writer.wordType : Type.S32;
  }
}
