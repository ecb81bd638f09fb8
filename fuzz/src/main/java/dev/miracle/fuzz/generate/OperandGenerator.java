package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.selector.mir.GenericOpcode.*;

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
  /** By depth, the chance that an operand is itself an operation. */
  private static final int[] NESTING_PERCENT = {36, 14, 4, 0};

  private static final GenericOpcode[] SHIFTS = {G_SHL, G_LSHR, G_ASHR, G_ROTR};
  private static final IntPredicate[] PREDICATES = IntPredicate.values();

  final IntegerConstants constants;
  final ArgumentGenerator arguments;

  private final FunctionDraft draft;
  private final ByteChoices choices;
  private final ValuesInScope scope;
  private final OperationGenerator operations;

  /** The operands of this step so far. Rules that name a value twice need them to come again. */
  private final List<VirtualRegister> nearby = new ArrayList<>();

  private GenericOpcode user = G_ADD;
  private int depth;
  private int constantPercent;
  private boolean onlyArguments;

  OperandGenerator(FunctionDraft draft, ValuesInScope scope, OperationGenerator operations) {
    this.draft = draft;
    this.scope = scope;
    this.operations = operations;
    choices = draft.choices;
    constants = new IntegerConstants(choices);
    arguments = new ArgumentGenerator(draft);
  }

  /** Starts an expression. What the last one computed may no longer dominate. */
  void begin(GenericOpcode root) {
    nearby.clear();
    user = root;
    constantPercent = choices.percent(choices.isExotic() ? 20 : 4) ? 90 : 8;
  }

  /** Keeps other opcodes out of a function that is to show one. */
  void useOnlyArguments() {
    onlyArguments = true;
    depth = NESTING_PERCENT.length - 1;
  }

  boolean usesOnlyArguments() {
    return onlyArguments;
  }

  /** An operand on the left, where constants are rare. */
  VirtualRegister any(Type type) {
    return choose(type, constantPercent);
  }

  /** An operand on the right, where constants are common. */
  VirtualRegister second(Type type) {
    return choose(type, Math.max(constantPercent, 42));
  }

  /** An operand of floating-point arithmetic. */
  VirtualRegister real(Type type) {
    if (depth == 0) {
      choices.nextField();
    }
    if (onlyArguments) {
      return arguments.inFloatRegister(type);
    } else if (choices.isExotic() && draft.mix.dares(8)) {
      return draft.doubt(draft.emit(G_IMPLICIT_DEF, type));
    } else if (choices.percent(Math.max(constantPercent, 16))) {
      return realConstant(type);
    } else if (!nearby.isEmpty() && choices.percent(12)) {
      return asReal(nearby.get(choices.below(nearby.size())), type);
    }
    VirtualRegister value;
    if (mayNest(NESTING_PERCENT[depth])) {
      value = asReal(nested(draft.mix.admitted(draft.mix.opcodeUnder(user), type), type), type);
    } else if (scope.results.isEmpty() || choices.percent(55)) {
      value = choices.percent(92) ? arguments.inFloatRegister(type) : arguments.any(type);
    } else {
      value = asReal(scope.recent(), type);
    }
    nearby.add(value);
    return value;
  }

  private VirtualRegister realConstant(Type type) {
    if (type.isVector() && choices.percent(30)) {
      return draft.eachLane(type, () -> realConstant(type.element()));
    }
    return draft.real(type, FloatConstants.any(widthOf(type), choices));
  }

  private VirtualRegister asReal(VirtualRegister value, Type type) {
    Type from = value.type();
    int width = widthOf(from);
    if (from == type || from.lanes() != type.lanes() || width > 64 || from.element().isPointer()) {
      return adapt(value, type);
    } else if (FloatOperationGenerator.nearestWidth(width) == width && choices.percent(70)) {
      return draft.emit(width < widthOf(type) ? G_FPEXT : G_FPTRUNC, type, value);
    }
    return draft.emit(choices.flip() ? G_SITOFP : G_UITOFP, type, value);
  }

  /** Like {@link FunctionDraft#convert}, but lanes that are left behind still reach an output. */
  private VirtualRegister adapt(VirtualRegister value, Type type) {
    if (value.type().lanes() > type.lanes() && value.useCount() == 0) {
      scope.watchAlways(value);
    }
    return draft.convert(value, type);
  }

  /** A sound {@code s1} for each lane of {@code shape}. */
  VirtualRegister soundCondition(Type shape) {
    return soundInPlaceOf(condition(shape));
  }

  /** An operand that is not doubtful. */
  VirtualRegister sound(Type type) {
    return soundInPlaceOf(any(type));
  }

  VirtualRegister soundInPlaceOf(VirtualRegister value) {
    if (!draft.isDoubtful(value)) {
      return value;
    }
    scope.watch(value);
    return arguments.any(value.type());
  }

  private VirtualRegister choose(Type type, int percentConstant) {
    if (depth == 0) {
      choices.nextField();
    }
    if (onlyArguments) {
      return arguments.any(type);
    }
    if (draft.mix.dares(choices.isExotic() ? 8 : 3)) {
      return draft.doubt(draft.emit(G_IMPLICIT_DEF, type));
    }
    if (choices.percent(percentConstant)) {
      return perhapsHidden(constant(type));
    }
    if (!nearby.isEmpty() && choices.percent(22)) {
      return draft.convert(nearby.get(choices.below(nearby.size())), type);
    }
    VirtualRegister value = mayNest(NESTING_PERCENT[depth]) ? nested(type) : leaf(type);
    nearby.add(value);
    return value;
  }

  /** Combiners leave such a constant alone, so it reaches the passes that rarely meet one. */
  private VirtualRegister perhapsHidden(VirtualRegister constant) {
    return choices.isExotic()
            && choices.percent(12)
            && draft.mix.admits(G_CONSTANT_FOLD_BARRIER, constant.type())
        ? draft.emit(G_CONSTANT_FOLD_BARRIER, constant.type(), constant)
        : constant;
  }

  private boolean mayNest(int percent) {
    return choices.percent(percent) && depth < NESTING_PERCENT.length - 1;
  }

  VirtualRegister constant(Type type) {
    if (type.isVector() && choices.percent(25)) {
      return draft.eachLane(type, () -> constant(type.element()));
    }
    int width = widthOf(type);
    IntConstant value = constants.any(width);
    if (type.isVector() && choices.percent(25)) {
      value = IntConstant.of(width, constants.vectorImmediate());
    }
    return draft.convert(draft.constant(withWidth(type, width), value), type);
  }

  private VirtualRegister leaf(Type type) {
    boolean fresh = choices.percent(40);
    if (fresh || scope.results.isEmpty()) {
      return arguments.any(type);
    }
    VirtualRegister earlier = scope.recent();
    if (earlier.type().lanes() != type.lanes() && choices.percent(60)) {
      return arguments.any(type);
    }
    return adapt(choices.percent(15) ? operandOf(earlier) : earlier, type);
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
    if (choices.percent(user == G_SELECT && !draft.mix.floats ? 50 : 22)) {
      depth++;
      VirtualRegister value = idiom(integer);
      depth--;
      return draft.convert(value, type);
    }
    return adapt(nested(draft.mix.admitted(draft.mix.opcodeUnder(user), integer), integer), type);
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
    return switch (choices.below(9)) {
      case 0 ->
          draft.binary(
              G_SUB, draft.constant(type, 0), choices.percent(25) ? idiom(type) : any(type));
      case 1, 4 -> draft.withConstant(G_XOR, choices.percent(40) ? shifted(type) : any(type), -1);
      case 5 -> shifted(type);
      case 6 -> operations.longProduct(type);
      case 2 -> draft.withConstant(G_ADD, any(type), 1);
      case 3 -> oneBitOf(type);
      default -> scaled(extended(type));
    };
  }

  private VirtualRegister shifted(Type type) {
    return draft.withConstant(choices.oneOf(SHIFTS), any(type), constants.position(widthOf(type)));
  }

  private VirtualRegister oneBitOf(Type type) {
    return draft.binary(G_AND, any(type), draft.mask(type, constants.position(widthOf(type)), 1));
  }

  /** A value whose high bits are an extension of its low ones, in any spelling. */
  private VirtualRegister extended(Type type) {
    return widthOf(type) == 1
        ? any(type)
        : operations.ranges.narrow(type, constants.fieldWidth(widthOf(type) - 1), choices.flip());
  }

  private VirtualRegister scaled(VirtualRegister value) {
    int amount = choices.below(6) % widthOf(value);
    return amount == 0 ? value : draft.withConstant(G_SHL, value, amount);
  }

  /** An {@code s1} for each lane of {@code shape}, mostly from a comparison. */
  VirtualRegister condition(Type shape) {
    Type truth = withWidth(shape, 1);
    if (depth == 0) {
      choices.nextField();
    }
    if (!mayNest(85)) {
      return leaf(truth);
    }
    return switch (choices.below(12)) {
      case 0 -> draft.binary(choices.flip() ? G_AND : G_OR, comparison(shape), comparison(shape));
      case 1 -> draft.withConstant(G_XOR, comparison(shape), -1);
      case 2 -> nested(truth);
      case 3, 4 -> zeroTest(compared(shape));
      default -> comparison(shape);
    };
  }

  private Type compared(Type shape) {
    boolean fills = shape.isVector() && 128 % shape.lanes() == 0 && shape.lanes() <= 16;
    if (fills && choices.percent(80)) {
      return shape.bits() == 64 && draft.mix.habits.hasShortVectors()
          ? withWidth(shape, widthOf(shape))
          : withWidth(shape, 128 / shape.lanes());
    }
    return draft.mix.palette.like(withWidth(shape, widthOf(shape)));
  }

  private VirtualRegister zeroTest(Type type) {
    depth++;
    VirtualRegister bits =
        choices.percent(65) ? oneBitOf(type) : draft.binary(G_AND, any(type), idiom(type));
    depth--;
    return draft.emit(
        G_ICMP, withWidth(type, 1), PREDICATES[choices.below(2)], bits, draft.constant(type, 0));
  }

  private VirtualRegister comparison(Type shape) {
    GenericOpcode opcode = draft.mix.floats && choices.percent(70) ? G_FCMP : G_ICMP;
    return draft.convert(nested(opcode, compared(shape)), withWidth(shape, 1));
  }

  IntPredicate predicate() {
    return PREDICATES[choices.below(choices.percent(20) ? 2 : PREDICATES.length)];
  }

  /** The type of a shift amount or a bit count, which can hold the width of {@code type}. */
  Type countType(Type type) {
    if (choices.isExotic() && !type.isVector() && choices.percent(30)) {
      int least = Integer.SIZE - Integer.numberOfLeadingZeros(type.bits());
      return Type.scalar(Math.max(least, Math.min(draft.mix.palette.exoticWidth(), 128)));
    }
    int roll = choices.below(100);
    return roll < 70 || type.isVector() ? type : roll < 92 ? draft.wordType : Type.S32;
  }
}
