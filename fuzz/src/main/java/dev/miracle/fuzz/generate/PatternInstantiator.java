package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_BRCOND;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR_TRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT;
import static dev.miracle.selector.mir.GenericOpcode.G_FCONSTANT;
import static dev.miracle.selector.mir.GenericOpcode.G_INDEXED_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_PTR_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_SBFX;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT_INREG;
import static dev.miracle.selector.mir.GenericOpcode.G_SHUFFLE_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_UBFX;
import static dev.miracle.selector.mir.GenericOpcode.G_UMIN;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.rules.Sketch;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Writes one expression after a sketch, now and then with a small difference. */
final class PatternInstantiator {
  private static final IntPredicate[] PREDICATES = IntPredicate.values();
  private static final FloatPredicate[] FLOAT_PREDICATES = FloatPredicate.values();

  /** What an operand is for, which limits the values that keep its user defined. */
  private enum Role {
    NUMBER,
    FLOAT,
    AMOUNT,
    DIVISOR,
    CONDITION,
    INDEX,
    ADDRESS
  }

  private final OperationGenerator operations;
  private final FunctionWriter writer;
  private final ByteChoices choices;
  private final OperandGenerator operands;
  private final AddressGenerator addresses;
  private final PatternTypes types;
  private final TunableConstants tunables;
  private final PatternAccesses accesses;
  private final Map<Integer, VirtualRegister> named = new HashMap<>();

  PatternInstantiator(OperationGenerator operations) {
    this.operations = operations;
    writer = operations.writer;
    choices = writer.choices;
    operands = operations.operands;
    addresses = operations.accesses.addresses;
    types = new PatternTypes(writer);
    tunables = new TunableConstants(choices);
    accesses = new PatternAccesses(operations, tunables);
  }

  /** Gives the root's result, or else the value that it stores or branches on. */
  VirtualRegister write(PatternLibrary.ExpressionPattern pattern, Type suggested) {
    Sketch sketch = pattern.sketch();
    Type type = types.of(sketch, suggested);
    Instruction root = instruction(sketch, type);
    if (root == null) {
      return approximation(sketch, type);
    }
    tunables.tune(() -> pattern.misses().applyAsInt(root));
    accesses.finish(root);
    if (root.opcode() == G_BRCOND) {
      root.remove();
    }
    if (root.opcode() == GenericOpcode.G_INTTOPTR) {
      return writer.convert(root.register(0), writer.wordType);
    }
    VirtualRegister result = resultOf(root, sketch);
    return writer.isUnsafe(result) ? operations.makeDefined(root) : result;
  }

  private VirtualRegister resultOf(Instruction instruction, Sketch sketch) {
    if (instruction.is(Trait.LOADS) && isInFloatRegister(sketch)) {
      operations.scope.watchInFloatRegister(instruction.register(0));
    }
    for (int i = 1; i < instruction.defCount(); i++) {
      operations.scope.watch(instruction.register(i));
    }
    return instruction.register(0);
  }

  private boolean isInFloatRegister(Sketch sketch) {
    List<PhysicalRegister> floats = writer.function.machine().floatArgumentRegisters(32);
    return !floats.isEmpty() && sketch.bank() == floats.get(0).bank();
  }

  /** Leaves the operands to chance. An opcode that only later passes make gets a likely source. */
  private VirtualRegister approximation(Sketch sketch, Type suggested) {
    Type type =
        sketch
            .parts()
            .map(Sketch::type)
            .filter(it -> it != null && it.isVector() && widthOf(it) > 1)
            .findFirst()
            .orElse(suggested);
    GenericOpcode opcode = sketch.opcode();
    if (opcode != null && !writer.profile.draws(opcode) && type.isVector()) {
      boolean masked = opcode.isMasked();
      opcode =
          opcode.is(Trait.LOADS)
              ? (masked ? G_MASKED_LOAD : G_LOAD)
              : opcode.is(Trait.STORES)
                  ? (masked ? G_MASKED_STORE : G_STORE)
                  : choices.flip(PATTERN_APPROXIMATED_BY_SHUFFLE) ? G_SHUFFLE_VECTOR : null;
    }
    boolean usable = opcode != null && writer.profile.draws(opcode);
    return operations.build(
        writer.profile.admitted(
            usable ? Objects.requireNonNull(opcode) : writer.profile.opcode(), type),
        type);
  }

  private @Nullable Instruction instruction(Sketch sketch, Type wanted) {
    GenericOpcode opcode = sketch.opcode();
    if (opcode == null || !writer.profile.follows(opcode)) {
      return null;
    }
    opcode =
        choices.chance(PATTERN_WITH_SIBLING_OPCODE) ? writer.profile.siblingOf(opcode) : opcode;
    Type[] byIndex = types.ofOperands(opcode, sketch, wanted);
    if (byIndex == null) {
      return null;
    } else if (opcode == G_CONSTANT || opcode == G_FCONSTANT) {
      return constant(sketch, byIndex[0].element(), Role.NUMBER, byIndex[0]);
    }
    Form form = opcode.form();
    boolean splats = form == Form.MERGE && sketch.uses().size() == 1;
    int defs = form.defCount();
    Operand[] all = new Operand[defs + (splats ? byIndex[0].lanes() : sketch.uses().size())];
    Arrays.fill(all, Immediate.of(0));
    for (int i = 0; i < defs; i++) {
      all[i] = writer.fresh(byIndex[form.typeIndex(i)]);
    }
    Type subject = byIndex[form == Form.EXTRACT_LANE ? 1 : 0];
    for (int use = 0; use < sketch.uses().size(); use++) {
      int index = PatternTypes.typeIndex(form, use);
      if (index >= 0) {
        Role role = roleOf(opcode, defs + use);
        all[defs + use] = operand(sketch.uses().get(use), byIndex[index], role, subject);
      }
    }
    if (splats) {
      Arrays.fill(all, 2, all.length, all[1]);
    }
    Instruction made = writer.append(opcode, defs, all);
    for (int i = defs; i < form.operandCount(); i++) {
      attribute(made, i, form.slot(i), sketch.uses().get(i - defs));
    }
    if (made.is(Trait.LOADS) || made.is(Trait.STORES)) {
      accesses.describe(made, sketch, byIndex[form == Form.INDEXED_STORE ? 1 : 0]);
    }
    if (mayBeUndefined(made, sketch)) {
      writer.markUnsafe(made.register(0));
    }
    return made;
  }

  private static Role roleOf(GenericOpcode opcode, int index) {
    boolean last = index == opcode.form().operandCount() - 1;
    return switch (opcode.form()) {
      case SHIFT -> last ? Role.AMOUNT : Role.NUMBER;
      case BIT_FIELD -> index > 1 ? Role.AMOUNT : Role.NUMBER;
      case CARRY -> last ? Role.CONDITION : Role.NUMBER;
      case SELECT -> index == 1 ? Role.CONDITION : Role.NUMBER;
      case CONDITIONAL_BRANCH -> Role.CONDITION;
      case EXTRACT_LANE, INSERT_LANE -> last ? Role.INDEX : Role.NUMBER;
      case LOAD, STORE -> last ? Role.ADDRESS : Role.NUMBER;
      case INDEXED_LOAD, INDEXED_STORE -> index == 2 ? Role.ADDRESS : Role.NUMBER;
      default -> {
        boolean takesFloats =
            opcode.domain() == Domain.FLOAT && !opcode.has(OpcodeFact.FROM_INTEGER);
        yield takesFloats || opcode.isFloatReduction()
            ? Role.FLOAT
            : last && opcode.isIntegerDivision() ? Role.DIVISOR : Role.NUMBER;
      }
    };
  }

  private static boolean mayBeUndefined(Instruction made, Sketch sketch) {
    GenericOpcode opcode = (GenericOpcode) made.opcode();
    if (opcode.form() == Form.SHIFT && !opcode.has(OpcodeFact.WRAPS_AMOUNT)) {
      return sketch
          .uses()
          .get(1)
          .parts()
          .anyMatch(part -> part.opcode() != null && part.opcode().form() == Form.BINARY);
    }
    return switch (opcode) {
      case G_ANYEXT, G_SBFX, G_UBFX -> true;
      case G_LOAD, G_INDEXED_LOAD -> made.access().type() != made.type(0);
      default ->
          opcode.has(OpcodeFact.POISON_AT_ZERO)
              || opcode.has(OpcodeFact.INEXACT)
              || FloatOperationGenerator.mayOverflow(opcode);
    };
  }

  /** {@code subject} is the type that an amount or an index refers to. */
  private VirtualRegister operand(Sketch sketch, Type type, Role role, Type subject) {
    VirtualRegister earlier =
        sketch.name() == 0 || choices.chance(PATTERN_NAME_NOT_SHARED)
            ? null
            : named.get(sketch.name());
    if (role == Role.ADDRESS) {
      return address(sketch);
    } else if (earlier != null && (role == Role.NUMBER || role == Role.FLOAT)) {
      return writer.convert(earlier, type);
    }
    Type integer = withWidth(type, widthOf(type));
    if (sketch.typeName() != 0) {
      types.of(sketch, integer);
    }
    VirtualRegister value = writer.convert(value(sketch, integer, role, subject), type);
    named.putIfAbsent(sketch.name(), value);
    return value;
  }

  private VirtualRegister value(Sketch sketch, Type type, Role role, Type subject) {
    boolean splats = sketch.opcode() == G_BUILD_VECTOR || sketch.opcode() == G_BUILD_VECTOR_TRUNC;
    splats &= sketch.uses().size() == 1;
    Sketch lane = splats ? sketch.uses().get(0) : sketch;
    if (lane.opcode() == G_CONSTANT || lane.opcode() == G_FCONSTANT) {
      return writer.splat(type, constant(lane, type.element(), role, subject).register(0));
    } else if (sketch.opcode() == null || role == Role.DIVISOR || role == Role.INDEX) {
      return leaf(sketch, type, role, subject);
    } else if (splats && role == Role.AMOUNT) {
      return writer.splat(type, leaf(lane, type.element(), role, subject.element()));
    }
    Instruction nested = instruction(sketch, type);
    if (nested == null) {
      return role == Role.AMOUNT ? leaf(sketch, type, role, subject) : approximation(sketch, type);
    }
    VirtualRegister value = resultOf(nested, sketch);
    if (choices.chance(PATTERN_INNER_VALUE_SHOWN) && !writer.isUnsafe(value)) {
      operations.scope.watchAlways(value);
    }
    boolean isTruth = value.type().element() == Type.S1 && value.type().lanes() == type.lanes();
    return isTruth && widthOf(type) > 1
        ? writer.emit(type.isVector() ? G_SEXT : G_ZEXT, type, value)
        : value;
  }

  /** Mostly an argument, about which no combine can know anything. */
  private VirtualRegister leaf(Sketch sketch, Type type, Role role, Type subject) {
    ArgumentGenerator arguments = operands.arguments;
    return switch (role) {
      case AMOUNT ->
          choices.flip()
              ? writer.withConstant(G_UMIN, arguments.any(type), widthOf(subject) - 1)
              : operations.bounded.below(arguments.any(type), widthOf(subject));
      case DIVISOR -> operations.bounded.divisor(type, true);
      case CONDITION -> operands.safeCondition(type);
      case INDEX -> operations.bounded.below(arguments.any(type), subject.lanes());
      case FLOAT ->
          choices.chance(PATTERN_FLOAT_IS_ARGUMENT)
              ? arguments.inFloatRegister(type)
              : operands.safeInPlaceOf(operands.anyFloat(type));
      default ->
          choices.chance(PATTERN_LEAF_IS_ZERO) ? writer.constant(type, 0) : anyNumber(sketch, type);
    };
  }

  private VirtualRegister anyNumber(Sketch sketch, Type type) {
    if (isInFloatRegister(sketch)) {
      return operands.arguments.inFloatRegister(type);
    }
    return choices.chance(PATTERN_LEAF_IS_ARGUMENT)
        ? operands.arguments.any(type)
        : operands.safe(type);
  }

  private Instruction constant(Sketch sketch, Type type, Role role, Type subject) {
    int bits = type.bits();
    IntegerConstants constants = operands.constants;
    if (sketch.opcode() == G_FCONSTANT
        && bits <= Long.SIZE
        && FloatOperationGenerator.nearestWidth(bits) == bits
        && role.compareTo(Role.FLOAT) <= 0) {
      Instruction made =
          writer.append(G_FCONSTANT, 1, writer.fresh(type), FloatConstant.of(bits, 0));
      tunables.add(
          sketch.uses().get(0).number(),
          () -> FloatConstants.any(bits, choices).pattern().unsigned(),
          value -> FloatConstants.isFinite(bits, value),
          value -> made.setOperand(1, FloatConstant.of(bits, value)));
      return made;
    }
    Instruction made = writer.append(G_CONSTANT, 1, writer.fresh(type), IntConstant.of(bits, 0));
    LongConsumer write = value -> made.setOperand(1, IntConstant.of(bits, value));
    if (role != Role.NUMBER
        && role != Role.FLOAT
        && writer.profile.skipsGuard(
            role == Role.DIVISOR ? UNGUARDED_PATTERN_DIVISOR : UNGUARDED_PATTERN_CONSTANT)) {
      write.accept(outOfRange(role, subject));
      writer.markUnsafe(made.register(0));
      return made;
    }
    switch (role) {
      case AMOUNT ->
          tunables.add(
              sketch.number(),
              () -> constants.position(widthOf(subject)),
              value -> value >= 0 && value < widthOf(subject),
              write);
      case INDEX -> range(sketch, 0, subject.lanes() - 1, write);
      case DIVISOR ->
          tunables.add(sketch.number(), () -> divisor(bits), value -> divides(bits, value), write);
      default -> tunables.add(sketch.number(), () -> number(bits), value -> true, write);
    }
    return made;
  }

  /** No result is defined then, but the rule's guard must still keep the compiler alive. */
  private long outOfRange(Role role, Type subject) {
    int limit = role == Role.INDEX ? subject.lanes() : widthOf(subject);
    return role == Role.DIVISOR
        ? 0
        : choices.flip(OUT_OF_RANGE_BY_ONE)
            ? limit
            : choices.flip() ? 64 + choices.below(limit) : -1;
  }

  private long number(int bits) {
    long value =
        switch (choices.below(8)) {
          case 0 -> operands.constants.position(bits);
          case 1, 2 -> addresses.step(1 << choices.below(5));
          case 3 -> operands.constants.vectorImmediate();
          default -> operands.constants.any(Math.min(bits, Long.SIZE)).signed();
        };
    return IntConstant.of(bits, value).signed();
  }

  private long divisor(int bits) {
    long value = number(bits);
    return divides(bits, value) ? value : 1;
  }

  private static boolean divides(int bits, long value) {
    long signed = IntConstant.of(bits, value).signed();
    return signed != 0 && signed != -1;
  }

  private void range(Sketch sketch, int least, int most, LongConsumer write) {
    tunables.add(
        sketch.number(),
        () -> choices.between(least, most),
        value -> value >= least && value <= most,
        write);
  }

  private void attribute(Instruction made, int index, char slot, Sketch sketch) {
    switch (slot) {
      case 'p' ->
          range(
              sketch,
              0,
              PREDICATES.length - 1,
              value -> made.setOperand(index, PREDICATES[(int) value]));
      case 'q' ->
          range(
              sketch,
              0,
              FLOAT_PREDICATES.length - 1,
              value -> made.setOperand(index, FLOAT_PREDICATES[(int) value]));
      case 'b' -> made.setOperand(index, made.block());
      case 'm' -> {
        int lanes = made.type(0).lanes();
        LongConsumer write =
            seed ->
                made.setOperand(
                    index, new ShuffleMask(ShuffleMasks.any(lanes, lanes, choices.separate(seed))));
        tunables.add(OptionalLong.empty(), choices::bits, seed -> false, write);
      }
      case 'i' -> {
        LongConsumer write = value -> made.setOperand(index, Immediate.of(value));
        int most = widthOf(made.type(0)) - 1;
        if (made.opcode() == G_SEXT_INREG) {
          tunables.add(
              sketch.number(),
              () -> operands.constants.fieldWidth(most),
              value -> value >= 1 && value <= most,
              write);
        } else {
          range(sketch, 0, 1, write);
        }
      }
      default -> {}
    }
  }

  private VirtualRegister address(Sketch sketch) {
    VirtualRegister base = operands.arguments.pointer();
    if (sketch.opcode() != G_PTR_ADD) {
      return base;
    } else if (sketch.uses().get(1).opcode() != G_CONSTANT
        && choices.chance(PATTERN_ADDRESS_FROM_NULL)) {
      return addresses.fromNull();
    }
    VirtualRegister offset =
        operand(sketch.uses().get(1), writer.wordType, Role.NUMBER, writer.wordType);
    return accesses.sum(base, operands.safeInPlaceOf(offset));
  }
}
