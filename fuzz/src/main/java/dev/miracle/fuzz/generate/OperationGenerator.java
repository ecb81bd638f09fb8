package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withElement;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Builds any opcode of the table from its form. */
final class OperationGenerator {
  private interface Shape {
    VirtualRegister build(OperationGenerator on, GenericOpcode opcode, Type type);
  }

  private static final Map<Form, Shape> SHAPES =
      new EnumMap<>(
          Map.<Form, Shape>ofEntries(
              Map.entry(Form.COPY, OperationGenerator::unary),
              Map.entry(Form.UNARY, OperationGenerator::unary),
              Map.entry(Form.COUNT, OperationGenerator::count),
              Map.entry(Form.BINARY, OperationGenerator::binary),
              Map.entry(Form.DIVREM, OperationGenerator::division),
              Map.entry(Form.SHIFT, OperationGenerator::shift),
              Map.entry(Form.FUNNEL_SHIFT, OperationGenerator::funnelShift),
              Map.entry(Form.OVERFLOW, OperationGenerator::withCarry),
              Map.entry(Form.CARRY, OperationGenerator::withCarry),
              Map.entry(Form.FIXED_POINT, (on, op, type) -> on.poisonFlags.fixedPoint(op, type)),
              Map.entry(Form.COMPARE, OperationGenerator::compare),
              Map.entry(Form.THREE_WAY, OperationGenerator::threeWay),
              Map.entry(Form.SELECT, OperationGenerator::select),
              Map.entry(Form.WITH_IMMEDIATE, OperationGenerator::withImmediate),
              Map.entry(Form.POINTER_ARITHMETIC, OperationGenerator::pointerArithmetic),
              Map.entry(Form.BIT_FIELD, (on, op, type) -> on.splitJoin.bitField(op, type)),
              Map.entry(Form.EXTEND, (on, op, type) -> on.splitJoin.extend(op, type)),
              Map.entry(Form.TRUNCATE, (on, op, type) -> on.splitJoin.truncate(op, type)),
              Map.entry(Form.EXTRACT, (on, op, type) -> on.splitJoin.extract(op, type)),
              Map.entry(Form.INSERT, (on, op, type) -> on.splitJoin.insert(op, type)),
              Map.entry(Form.MERGE, (on, op, type) -> on.splitJoin.merge(op, type)),
              Map.entry(
                  Form.UNMERGE,
                  (on, op, type) ->
                      type.isVector() ? on.vectors.unmerge(type) : on.splitJoin.unmerge(type)),
              Map.entry(Form.CAST, (on, op, type) -> on.vectors.bitcast(type)),
              Map.entry(Form.LOAD, (on, op, type) -> on.accesses.load(op, type)),
              Map.entry(Form.INDEXED_LOAD, (on, op, type) -> on.accesses.load(op, type)),
              Map.entry(Form.STORE, (on, op, type) -> on.accesses.store(op, type)),
              Map.entry(Form.INDEXED_STORE, (on, op, type) -> on.accesses.store(op, type)),
              Map.entry(Form.ADDRESS, (on, op, type) -> on.accesses.throughStack(type))));

  private static final Map<GenericOpcode, Shape> RARE_SHAPES =
      Map.of(
          G_GLOBAL_VALUE, OperationGenerator::symbol,
          G_CONSTANT_POOL,
              (on, op, type) -> new GlobalAccessGenerator(on.writer, on.operands).pooled(type),
          G_DYN_STACKALLOC,
              (on, op, type) -> new GlobalAccessGenerator(on.writer, on.operands).allocated(type),
          G_BRJT,
              (on, op, type) ->
                  new InlineBranchGenerator(on.writer, on.operands).throughTable(type),
          G_TRAP, OperationGenerator::trap,
          G_DEBUGTRAP, OperationGenerator::trap,
          G_UBSANTRAP, OperationGenerator::trap);

  private static final Set<Form> SCALAR_FORMS =
      EnumSet.of(Form.CARRY, Form.BIT_FIELD, Form.EXTRACT, Form.INSERT, Form.MERGE);

  final FunctionWriter writer;
  final ValuesInScope scope;
  final OperandGenerator operands;
  final BoundedOperands bounded;
  final AccessGenerator accesses;

  private final ByteChoices choices;
  private final FloatOperationGenerator floats;
  private final LaneOperationGenerator vectors;
  private final VectorAccessGenerator vectorAccesses;
  private final AtomicAndBulkMemoryGenerator atomics;
  private final PoisonFlagGenerator poisonFlags;
  private final SplitJoinGenerator splitJoin;

  OperationGenerator(FunctionWriter writer, ValuesInScope scope) {
    this.writer = writer;
    this.scope = scope;
    choices = writer.choices;
    operands = new OperandGenerator(writer, scope, this);
    bounded = new BoundedOperands(writer, operands);
    poisonFlags = new PoisonFlagGenerator(writer, operands, bounded);
    splitJoin = new SplitJoinGenerator(writer, scope, operands, bounded);
    accesses = new AccessGenerator(writer, scope, operands, bounded);
    floats = new FloatOperationGenerator(writer, operands, bounded, splitJoin);
    vectors = new LaneOperationGenerator(writer, scope, operands, splitJoin);
    vectorAccesses = new VectorAccessGenerator(writer, operands, bounded, accesses.addresses);
    atomics =
        new AtomicAndBulkMemoryGenerator(writer, operands, bounded, splitJoin, accesses.addresses);
  }

  /** Whether it is drawn. Constants, pointer casts, phis and branches come as they are needed. */
  static boolean builds(GenericOpcode opcode) {
    Form form = opcode.form();
    return switch (opcode.domain()) {
      case INTEGER -> form == Form.CAST ? opcode == G_BITCAST : SHAPES.containsKey(form);
      case FLOAT ->
          FloatOperationGenerator.FORMS.contains(form) && opcode != G_INTRINSIC_FPTRUNC_ROUND;
      case VECTOR -> LaneOperationGenerator.FORMS.contains(form);
      case OTHER, INTRINSIC ->
          AtomicAndBulkMemoryGenerator.FORMS.contains(form) || RARE_SHAPES.containsKey(opcode);
    };
  }

  /** An instruction at {@code wanted}, or as near to it as the opcode allows. */
  VirtualRegister build(GenericOpcode opcode, Type wanted) {
    Type type = nearestType(opcode, wanted, writer.profile.types.main());
    int flags = opcode.poisonFlags() == 0 ? 0 : writer.profile.flags(opcode);
    if (flags != 0 && choices.chance(POISON_FLAGS_THAT_HOLD)) {
      VirtualRegister kept = poisonFlags.keeping(opcode, type, flags);
      if (kept != null) {
        return writer.flagged(kept, flags);
      }
    }
    VirtualRegister value = dispatch(opcode, type);
    return flags != 0 && writer.profile.skipsGuard(UNGUARDED_POISON_FLAGS)
        ? writer.markUnsafe(writer.flagged(value, flags))
        : value;
  }

  private VirtualRegister dispatch(GenericOpcode opcode, Type type) {
    if (type.isVector() && opcode.is(Trait.LOADS)) {
      return vectorAccesses.load(opcode, type);
    } else if (type.isVector() && opcode.is(Trait.STORES)) {
      return vectorAccesses.store(opcode, type);
    }
    return switch (opcode.domain()) {
      case INTEGER -> Objects.requireNonNull(SHAPES.get(opcode.form())).build(this, opcode, type);
      case FLOAT -> floats.build(opcode, type);
      case VECTOR -> vectors.build(opcode, type);
      case OTHER, INTRINSIC ->
          RARE_SHAPES.getOrDefault(opcode, OperationGenerator::atomic).build(this, opcode, type);
    };
  }

  /** {@code vector} stands in for a scalar where the opcode needs lanes. */
  static Type nearestType(GenericOpcode opcode, Type wanted, Type vector) {
    Type shape = wanted;
    if (opcode.domain() == Domain.VECTOR || opcode == G_BITCAST) {
      shape = wanted.isVector() ? wanted : vector.isVector() ? vector : Type.vector(2, wanted);
    } else if (opcode.domain() == Domain.OTHER || SCALAR_FORMS.contains(opcode.form())) {
      shape = wanted.element();
    }
    return withWidth(shape, nearestWidth(opcode, widthOf(shape), shape.isVector()));
  }

  private static int nearestWidth(GenericOpcode opcode, int bits, boolean inVector) {
    if (opcode == G_BSWAP) {
      return bits + 15 & -16;
    } else if (opcode.domain() == Domain.OTHER) {
      return Math.min(
          Math.max(Integer.highestOneBit(bits), opcode.computesWithFloats() ? 32 : 8), 64);
    } else if (opcode.domain() == Domain.FLOAT || opcode.isFloatReduction()) {
      int least = opcode == G_FPEXT || opcode == G_FPTRUNC ? 32 : 16;
      return Math.max(
          least, Math.min(FloatOperationGenerator.nearestWidth(bits), inVector ? 64 : 128));
    }
    return switch (opcode.form()) {
      case EXTEND, WITH_IMMEDIATE, INSERT, MERGE, BIT_FIELD, FIXED_POINT -> Math.max(bits, 2);
      case TRUNCATE, EXTRACT -> Math.min(bits, TypePicker.MOST_BITS - 1);
      default -> opcode.isIntegerDivision() ? Math.max(bits, 2) : bits;
    };
  }

  /** The result of an unsafe instruction, with what can be done to make it defined. */
  VirtualRegister makeDefined(Instruction instruction) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    VirtualRegister result = instruction.register(0);
    if (FloatOperationGenerator.mayOverflow(opcode)) {
      return floats.ifInRange(instruction);
    } else if (opcode == G_ANYEXT || opcode == G_LOAD || opcode == G_INDEXED_LOAD) {
      int bits = widthOf(opcode == G_ANYEXT ? instruction.type(1) : instruction.access().type());
      return bits < widthOf(result) ? bounded.defineHighBits(result, bits, choices.flip()) : result;
    }
    return result;
  }

  private VirtualRegister atomic(GenericOpcode opcode, Type type) {
    return atomics.build(opcode, type);
  }

  /** A call has no generic opcode, so it is drawn as another use of a symbol. */
  @SuppressWarnings("UnusedVariable") // A shape takes the opcode.
  private VirtualRegister symbol(GenericOpcode opcode, Type type) {
    return choices.flip(CALL_RATHER_THAN_GLOBAL)
            && !writer.isCallee()
            && !operands.usesOnlyArguments()
        ? new CallGenerator(writer, scope, operands).call(type)
        : new GlobalAccessGenerator(writer, operands).global(type);
  }

  private VirtualRegister trap(GenericOpcode opcode, Type type) {
    return new InlineBranchGenerator(writer, operands).pastTrap(opcode, type);
  }

  private VirtualRegister unary(GenericOpcode opcode, Type type) {
    boolean hidesConstant =
        opcode == G_CONSTANT_FOLD_BARRIER && choices.chance(FOLD_BARRIER_ON_CONSTANT);
    return writer.emit(opcode, type, hidesConstant ? operands.constant(type) : operands.any(type));
  }

  private VirtualRegister count(GenericOpcode opcode, Type type) {
    VirtualRegister value = operands.any(type);
    if (opcode.has(OpcodeFact.POISON_AT_ZERO)) {
      return writer.profile.skipsGuard(UNGUARDED_BIT_COUNT)
          ? writer.markUnsafe(writer.emit(opcode, operands.countType(type), value))
          : writer.emit(opcode, operands.countType(type), bounded.nonZero(value));
    }
    return writer.emit(opcode, operands.countType(type), value);
  }

  private VirtualRegister binary(GenericOpcode opcode, Type type) {
    if (opcode.isIntegerDivision()) {
      return division(opcode, type);
    } else if (opcode == G_MUL && choices.chance(LONG_PRODUCT)) {
      return longProduct(type);
    }
    return writer.binary(opcode, operands.any(type), operands.second(type));
  }

  /** The product of two values of half the width. */
  VirtualRegister longProduct(Type type) {
    boolean signed = choices.flip();
    int half = (widthOf(type) + 1) / 2;
    return writer.binary(
        G_MUL, bounded.narrow(type, half, signed), bounded.narrow(type, half, signed));
  }

  private VirtualRegister division(GenericOpcode opcode, Type type) {
    return divide(opcode, operands.any(type), bounded.divisor(type, opcode.has(OpcodeFact.SIGNED)));
  }

  VirtualRegister divide(GenericOpcode opcode, VirtualRegister dividend, VirtualRegister divisor) {
    if (opcode.form() == Form.BINARY) {
      return writer.binary(opcode, dividend, divisor);
    }
    Type type = dividend.type();
    return splitJoin.oneResultOf(
        writer.append(opcode, 2, writer.fresh(type), writer.fresh(type), dividend, divisor));
  }

  private VirtualRegister shift(GenericOpcode opcode, Type type) {
    boolean wraps = opcode.has(OpcodeFact.WRAPS_AMOUNT);
    return writer.binary(
        opcode, operands.any(type), wraps ? anyAmount(type) : bounded.amount(type));
  }

  private VirtualRegister anyAmount(Type type) {
    return choices.chance(UNBOUNDED_ROTATE_AMOUNT)
        ? operands.second(operands.countType(type))
        : bounded.amount(type);
  }

  private VirtualRegister funnelShift(GenericOpcode opcode, Type type) {
    VirtualRegister high = operands.any(type);
    VirtualRegister low = choices.chance(FUNNEL_SHIFT_IS_ROTATE) ? high : operands.any(type);
    return writer.emit(opcode, type, high, low, anyAmount(type));
  }

  private VirtualRegister withCarry(GenericOpcode opcode, Type type) {
    Type carryType = booleanType(type);
    Operand[] all = new Operand[opcode.form().operandCount()];
    all[0] = writer.fresh(type);
    all[1] = writer.fresh(carryType);
    all[2] = operands.any(type);
    all[3] = operands.second(type);
    if (opcode.form() == Form.CARRY) {
      VirtualRegister carry = carryIn(type);
      all[4] = carryType == Type.S1 ? carry : writer.emit(G_ZEXT, carryType, carry);
    }
    return splitJoin.oneResultOf(writer.append(opcode, 2, all));
  }

  private VirtualRegister carryIn(Type type) {
    if (choices.flip(CARRY_WITHOUT_LOW_HALF)) {
      return choices.chance(CONSTANT_CARRY) ? operands.constant(Type.S1) : operands.condition(type);
    }
    GenericOpcode opcode = choices.flip() ? G_UADDO : G_USUBO;
    Instruction lowHalf =
        writer.append(
            opcode,
            2,
            writer.fresh(type),
            writer.fresh(Type.S1),
            operands.any(type),
            operands.second(type));
    scope.watch(lowHalf.register(0));
    return lowHalf.register(1);
  }

  private Type booleanType(Type operand) {
    return choices.chance(WIDE_BOOLEAN) && !operand.isVector() ? Type.S32 : withWidth(operand, 1);
  }

  private Type sometimesPointer(Type type) {
    return choices.chance(POINTER_OPERANDS) && type.element() == writer.wordType
        ? withElement(type, writer.pointerType)
        : type;
  }

  private VirtualRegister compare(GenericOpcode opcode, Type scalar) {
    Type type = sometimesPointer(scalar);
    VirtualRegister left = operands.any(type);
    VirtualRegister right =
        choices.chance(COMPARE_WITH_ZERO) && type == scalar
            ? writer.constant(type, 0)
            : operands.second(type);
    return writer.emit(opcode, booleanType(type), operands.predicate(), left, right);
  }

  private VirtualRegister threeWay(GenericOpcode opcode, Type type) {
    Type result = withWidth(type, Math.max(2, widthOf(writer.profile.types.like(type))));
    return writer.emit(opcode, result, operands.any(type), operands.second(type));
  }

  private VirtualRegister select(GenericOpcode opcode, Type scalar) {
    Type type = sometimesPointer(scalar);
    if (writer.profile.floats
        && type == nearestType(G_FCMP, type, type)
        && choices.chance(SELECT_OF_FLOATS)) {
      return choices.chance(FLOAT_SELECT_IS_MIN_OR_MAX)
          ? floats.minOrMaxSelect(type)
          : writer.emit(
              opcode,
              type,
              operands.condition(type),
              operands.anyFloat(type),
              operands.anyFloat(type));
    } else if (choices.chance(SELECT_IS_MIN_OR_MAX)) {
      VirtualRegister left = operands.any(type);
      VirtualRegister right = operands.second(type);
      VirtualRegister order =
          writer.emit(G_ICMP, withWidth(type, 1), operands.predicate(), left, right);
      return writer.emit(opcode, type, order, left, right);
    }
    VirtualRegister condition =
        operands.condition(choices.chance(SELECT_PER_LANE) ? type : Type.S1);
    return writer.emit(opcode, type, condition, operands.second(type), operands.second(type));
  }

  private VirtualRegister withImmediate(GenericOpcode opcode, Type type) {
    if (opcode == G_ASSERT_ALIGN) {
      return accesses.addresses.hinted();
    } else if (opcode.is(Trait.HINT)) {
      return poisonFlags.hint(opcode, type);
    }
    Immediate bits = Immediate.of(operands.constants.fieldWidth(widthOf(type) - 1));
    return writer.binary(opcode, operands.any(type), bits);
  }

  private VirtualRegister pointerArithmetic(GenericOpcode opcode, Type type) {
    Type offset = type.element() == writer.wordType ? type : writer.wordType;
    return writer.binary(
        opcode, operands.any(withElement(offset, writer.pointerType)), operands.second(offset));
  }
}
