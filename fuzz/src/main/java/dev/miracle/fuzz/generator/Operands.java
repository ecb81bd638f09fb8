package dev.miracle.fuzz.generator;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Chooses what an instruction works on: a constant, an earlier value or a nested expression. */
final class Operands {
  /** By depth, the chance that an operand is itself an operation. */
  private static final int[] NESTING_PERCENT = {36, 14, 4, 0};

  private static final GenericOpcode[] SHIFTS = {G_SHL, G_LSHR, G_ASHR, G_ROTR};
  private static final IntPredicate[] PREDICATES = IntPredicate.values();

  final Constants constants;
  final Arguments arguments;

  private final Draft draft;
  private final Choices choices;
  private final Scope scope;
  private final Operations operations;

  /** The operands of this step so far. Rules that name a value twice need them to come again. */
  private final List<VirtualRegister> nearby = new ArrayList<>();

  private GenericOpcode user = G_ADD;
  private int depth;
  private int constantPercent;
  private boolean onlyArguments;

  Operands(Draft draft, Scope scope, Operations operations) {
    this.draft = draft;
    this.scope = scope;
    this.operations = operations;
    choices = draft.choices;
    constants = new Constants(choices);
    arguments = new Arguments(draft);
  }

  /** Starts an expression. What the last one computed may no longer dominate. */
  void begin(GenericOpcode root) {
    nearby.clear();
    user = root;
    constantPercent = choices.percent(4) ? 90 : 8;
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
    if (draft.mix.dares(3)) {
      return draft.doubt(draft.emit(G_IMPLICIT_DEF, type));
    }
    if (choices.percent(percentConstant)) {
      return constant(type);
    }
    if (!nearby.isEmpty() && choices.percent(22)) {
      return draft.convert(nearby.get(choices.below(nearby.size())), type);
    }
    VirtualRegister value = mayNest(NESTING_PERCENT[depth]) ? nested(type) : leaf(type);
    nearby.add(value);
    return value;
  }

  private boolean mayNest(int percent) {
    return choices.percent(percent) && depth < NESTING_PERCENT.length - 1;
  }

  VirtualRegister constant(Type type) {
    Type scalar = Type.scalar(type.bits());
    return draft.convert(draft.emit(G_CONSTANT, scalar, constants.any(type.bits())), type);
  }

  private VirtualRegister leaf(Type type) {
    boolean fresh = choices.percent(40);
    if (fresh || scope.results.isEmpty()) {
      return arguments.any(type);
    }
    VirtualRegister earlier = scope.recent();
    return draft.convert(choices.percent(15) ? operandOf(earlier) : earlier, type);
  }

  private VirtualRegister operandOf(VirtualRegister value) {
    Instruction source = Objects.requireNonNull(value.definition());
    int index = choices.between(source.defCount(), source.explicitCount()) - 1;
    // A phi's operands do not dominate it, and a stack address is no comparable value.
    return source.opcode() != G_PHI
            && source.operand(index) instanceof VirtualRegister operand
            && operand.type().isScalar()
        ? operand
        : value;
  }

  private VirtualRegister nested(Type type) {
    Type scalar = Type.scalar(type.bits());
    if (choices.percent(user == G_SELECT ? 50 : 22)) {
      depth++;
      VirtualRegister value = idiom(scalar);
      depth--;
      return draft.convert(value, type);
    }
    return nested(draft.mix.admitted(draft.mix.opcodeUnder(user), scalar), scalar, type);
  }

  private VirtualRegister nested(GenericOpcode opcode, Type type, Type wanted) {
    GenericOpcode outer = user;
    user = opcode;
    depth++;
    VirtualRegister value = operations.build(opcode, type);
    depth--;
    user = outer;
    return draft.convert(value, wanted);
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
    return draft.withConstant(choices.oneOf(SHIFTS), any(type), constants.position(type.bits()));
  }

  private VirtualRegister oneBitOf(Type type) {
    return draft.binary(G_AND, any(type), draft.mask(type, constants.position(type.bits()), 1));
  }

  /** A value whose high bits are an extension of its low ones, in any spelling. */
  private VirtualRegister extended(Type type) {
    return type.bits() == 1
        ? any(type)
        : operations.ranges.narrow(type, constants.fieldWidth(type.bits() - 1), choices.flip());
  }

  private VirtualRegister scaled(VirtualRegister value) {
    int amount = choices.below(6) % value.bits();
    return amount == 0 ? value : draft.withConstant(G_SHL, value, amount);
  }

  /** An {@code s1}, mostly from a comparison. */
  VirtualRegister condition() {
    if (depth == 0) {
      choices.nextField();
    }
    if (!mayNest(85)) {
      return leaf(Type.S1);
    }
    return switch (choices.below(12)) {
      case 0 -> draft.binary(choices.flip() ? G_AND : G_OR, comparison(), comparison());
      case 1 -> draft.withConstant(G_XOR, comparison(), -1);
      case 2 -> nested(Type.S1);
      case 3, 4 -> zeroTest(draft.mix.type());
      default -> comparison();
    };
  }

  private VirtualRegister zeroTest(Type type) {
    depth++;
    VirtualRegister bits =
        choices.percent(65) ? oneBitOf(type) : draft.binary(G_AND, any(type), idiom(type));
    depth--;
    return draft.emit(G_ICMP, Type.S1, PREDICATES[choices.below(2)], bits, draft.constant(type, 0));
  }

  private VirtualRegister comparison() {
    return nested(G_ICMP, draft.mix.type(), Type.S1);
  }

  IntPredicate predicate() {
    return PREDICATES[choices.below(choices.percent(20) ? 2 : PREDICATES.length)];
  }

  /** The type of a shift amount or a bit count, which can hold the width of {@code type}. */
  Type countType(Type type) {
    int roll = choices.below(100);
    return roll < 70 ? type : roll < 92 ? draft.wordType : Type.S32;
  }
}
