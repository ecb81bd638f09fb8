package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withElement;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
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
              Map.entry(Form.FIXED_POINT, (on, op, type) -> on.promises.fixedPoint(op, type)),
              Map.entry(Form.COMPARE, OperationGenerator::compare),
              Map.entry(Form.THREE_WAY, OperationGenerator::threeWay),
              Map.entry(Form.SELECT, OperationGenerator::select),
              Map.entry(Form.WITH_IMMEDIATE, OperationGenerator::withImmediate),
              Map.entry(Form.POINTER_ARITHMETIC, OperationGenerator::pointerArithmetic),
              Map.entry(Form.BIT_FIELD, (on, op, type) -> on.parts.bitField(op, type)),
              Map.entry(Form.EXTEND, (on, op, type) -> on.parts.extend(op, type)),
              Map.entry(Form.TRUNCATE, (on, op, type) -> on.parts.truncate(op, type)),
              Map.entry(Form.EXTRACT, (on, op, type) -> on.parts.extract(op, type)),
              Map.entry(Form.INSERT, (on, op, type) -> on.parts.insert(op, type)),
              Map.entry(Form.MERGE, (on, op, type) -> on.parts.merge(op, type)),
              Map.entry(
                  Form.UNMERGE,
                  (on, op, type) ->
                      type.isVector() ? on.vectors.unmerge(type) : on.parts.unmerge(type)),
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
              (on, op, type) -> new GlobalAccessGenerator(on.draft, on.operands).pooled(type),
          G_DYN_STACKALLOC,
              (on, op, type) -> new GlobalAccessGenerator(on.draft, on.operands).allocated(type),
          G_BRJT,
              (on, op, type) -> new InlineBranchGenerator(on.draft, on.operands).throughTable(type),
          G_TRAP, OperationGenerator::trap,
          G_DEBUGTRAP, OperationGenerator::trap,
          G_UBSANTRAP, OperationGenerator::trap);

  private static final Set<Form> SCALAR_FORMS =
      EnumSet.of(Form.CARRY, Form.BIT_FIELD, Form.EXTRACT, Form.INSERT, Form.MERGE);

  static final Set<GenericOpcode> SIGNED_DIVISIONS = EnumSet.of(G_SDIV, G_SREM, G_SDIVREM);
  static final Set<GenericOpcode> UNSIGNED_DIVISIONS = EnumSet.of(G_UDIV, G_UREM, G_UDIVREM);

  final FunctionDraft draft;
  final ValuesInScope scope;
  final OperandGenerator operands;
  final BoundedOperands ranges;
  final AccessGenerator accesses;

  private final ByteChoices choices;
  private final FloatOperationGenerator floats;
  private final LaneOperationGenerator vectors;
  private final VectorAccessGenerator vectorAccesses;
  private final AtomicGenerator atomics;
  private final PoisonFlagGenerator promises;
  private final SplitJoinGenerator parts;

  OperationGenerator(FunctionDraft draft, ValuesInScope scope) {
    this.draft = draft;
    this.scope = scope;
    choices = draft.choices;
    operands = new OperandGenerator(draft, scope, this);
    ranges = new BoundedOperands(draft, operands);
    promises = new PoisonFlagGenerator(draft, operands, ranges);
    parts = new SplitJoinGenerator(draft, scope, operands, ranges);
    accesses = new AccessGenerator(draft, scope, operands, ranges);
    floats = new FloatOperationGenerator(draft, operands, ranges, parts);
    vectors = new LaneOperationGenerator(draft, scope, operands, parts);
    vectorAccesses = new VectorAccessGenerator(draft, operands, ranges, accesses.addresses);
    atomics = new AtomicGenerator(draft, operands, ranges, parts, accesses.addresses);
  }

  /** Whether it is drawn. Constants, pointer casts, phis and branches come as they are needed. */
  static boolean builds(GenericOpcode opcode) {
    Form form = opcode.form();
    return switch (opcode.domain()) {
      case INTEGER -> form == Form.CAST ? opcode == G_BITCAST : SHAPES.containsKey(form);
      case FLOAT ->
          FloatOperationGenerator.FORMS.contains(form) && opcode != G_INTRINSIC_FPTRUNC_ROUND;
      case VECTOR -> LaneOperationGenerator.FORMS.contains(form);
      case OTHER -> AtomicGenerator.FORMS.contains(form) || RARE_SHAPES.containsKey(opcode);
    };
  }

  /** An instruction at {@code wanted}, or as near to it as the opcode allows. */
  VirtualRegister build(GenericOpcode opcode, Type wanted) {
    Type type = nearestType(opcode, wanted, draft.mix.palette.main());
    int flags = opcode.poisonFlags() == 0 ? 0 : draft.mix.flags(opcode);
    if (flags != 0 && choices.percent(12)) {
      VirtualRegister kept = promises.keeping(opcode, type, flags);
      if (kept != null) {
        return draft.flagged(kept, flags);
      }
    }
    VirtualRegister value = dispatch(opcode, type);
    return flags != 0 && draft.mix.dares(25) ? draft.doubt(draft.flagged(value, flags)) : value;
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
      case OTHER ->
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
          Math.max(Integer.highestOneBit(bits), AtomicGenerator.isFloat(opcode) ? 32 : 8), 64);
    } else if (opcode.domain() == Domain.FLOAT || FloatOperationGenerator.isReduction(opcode)) {
      int least = opcode == G_FPEXT || opcode == G_FPTRUNC ? 32 : 16;
      return Math.max(
          least, Math.min(FloatOperationGenerator.nearestWidth(bits), inVector ? 64 : 128));
    }
    return switch (opcode.form()) {
      case EXTEND, WITH_IMMEDIATE, INSERT, MERGE, BIT_FIELD, FIXED_POINT -> Math.max(bits, 2);
      case TRUNCATE, EXTRACT -> Math.min(bits, TypePicker.MOST_BITS - 1);
      default -> isDivision(opcode) ? Math.max(bits, 2) : bits;
    };
  }

  /** The result of a doubtful instruction, with what can be done to make it defined. */
  VirtualRegister defined(Instruction instruction) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    VirtualRegister result = instruction.register(0);
    if (FloatOperationGenerator.mayOverflow(opcode)) {
      return floats.ifInRange(instruction);
    } else if (opcode == G_ANYEXT || opcode == G_LOAD || opcode == G_INDEXED_LOAD) {
      int bits = widthOf(opcode == G_ANYEXT ? instruction.type(1) : instruction.access().type());
      return bits < widthOf(result) ? ranges.defineHighBits(result, bits, choices.flip()) : result;
    }
    return result;
  }

  static boolean isDivision(GenericOpcode opcode) {
    return SIGNED_DIVISIONS.contains(opcode) || UNSIGNED_DIVISIONS.contains(opcode);
  }

  private VirtualRegister atomic(GenericOpcode opcode, Type type) {
    return atomics.build(opcode, type);
  }

  /** A call has no generic opcode, so it is drawn as another use of a symbol. */
  @SuppressWarnings("UnusedVariable") // A shape takes the opcode.
  private VirtualRegister symbol(GenericOpcode opcode, Type type) {
    return choices.flip() && !draft.isCallee() && !operands.usesOnlyArguments()
        ? new CallGenerator(draft, scope, operands).call(type)
        : new GlobalAccessGenerator(draft, operands).global(type);
  }

  private VirtualRegister trap(GenericOpcode opcode, Type type) {
    return new InlineBranchGenerator(draft, operands).pastTrap(opcode, type);
  }

  private VirtualRegister unary(GenericOpcode opcode, Type type) {
    boolean shields = opcode == G_CONSTANT_FOLD_BARRIER && choices.percent(70);
    return draft.emit(opcode, type, shields ? operands.constant(type) : operands.any(type));
  }

  private VirtualRegister count(GenericOpcode opcode, Type type) {
    VirtualRegister value = operands.any(type);
    if (opcode == G_CTLZ_ZERO_UNDEF || opcode == G_CTTZ_ZERO_UNDEF) {
      return draft.mix.dares(60)
          ? draft.doubt(draft.emit(opcode, operands.countType(type), value))
          : draft.emit(opcode, operands.countType(type), ranges.nonZero(value));
    }
    return draft.emit(opcode, operands.countType(type), value);
  }

  private VirtualRegister binary(GenericOpcode opcode, Type type) {
    if (isDivision(opcode)) {
      return division(opcode, type);
    } else if (opcode == G_MUL && choices.percent(15)) {
      return longProduct(type);
    }
    return draft.binary(opcode, operands.any(type), operands.second(type));
  }

  /** The product of two values of half the width. */
  VirtualRegister longProduct(Type type) {
    boolean signed = choices.flip();
    int half = (widthOf(type) + 1) / 2;
    return draft.binary(
        G_MUL, ranges.narrow(type, half, signed), ranges.narrow(type, half, signed));
  }

  private VirtualRegister division(GenericOpcode opcode, Type type) {
    return divide(
        opcode, operands.any(type), ranges.divisor(type, SIGNED_DIVISIONS.contains(opcode)));
  }

  VirtualRegister divide(GenericOpcode opcode, VirtualRegister dividend, VirtualRegister divisor) {
    if (opcode.form() == Form.BINARY) {
      return draft.binary(opcode, dividend, divisor);
    }
    Type type = dividend.type();
    return parts.oneResultOf(
        draft.append(opcode, 2, draft.fresh(type), draft.fresh(type), dividend, divisor));
  }

  private VirtualRegister shift(GenericOpcode opcode, Type type) {
    boolean wraps = opcode == G_ROTL || opcode == G_ROTR;
    return draft.binary(opcode, operands.any(type), wraps ? anyAmount(type) : ranges.amount(type));
  }

  private VirtualRegister anyAmount(Type type) {
    return choices.percent(65) ? operands.second(operands.countType(type)) : ranges.amount(type);
  }

  private VirtualRegister funnelShift(GenericOpcode opcode, Type type) {
    VirtualRegister high = operands.any(type);
    VirtualRegister low = choices.percent(20) ? high : operands.any(type);
    return draft.emit(opcode, type, high, low, anyAmount(type));
  }

  private VirtualRegister withCarry(GenericOpcode opcode, Type type) {
    Type carryType = booleanType(type);
    Operand[] all = new Operand[opcode.form().operandCount()];
    all[0] = draft.fresh(type);
    all[1] = draft.fresh(carryType);
    all[2] = operands.any(type);
    all[3] = operands.second(type);
    if (opcode.form() == Form.CARRY) {
      VirtualRegister carry = carryIn(type);
      all[4] = carryType == Type.S1 ? carry : draft.emit(G_ZEXT, carryType, carry);
    }
    return parts.oneResultOf(draft.append(opcode, 2, all));
  }

  private VirtualRegister carryIn(Type type) {
    if (choices.flip()) {
      return choices.percent(25) ? operands.constant(Type.S1) : operands.condition(type);
    }
    GenericOpcode opcode = choices.flip() ? G_UADDO : G_USUBO;
    Instruction lowHalf =
        draft.append(
            opcode,
            2,
            draft.fresh(type),
            draft.fresh(Type.S1),
            operands.any(type),
            operands.second(type));
    scope.watch(lowHalf.register(0));
    return lowHalf.register(1);
  }

  private Type booleanType(Type operand) {
    return choices.percent(6) && !operand.isVector() ? Type.S32 : withWidth(operand, 1);
  }

  private Type sometimesPointer(Type type) {
    return choices.percent(5) && type.element() == draft.wordType
        ? withElement(type, draft.pointerType)
        : type;
  }

  private VirtualRegister compare(GenericOpcode opcode, Type scalar) {
    Type type = sometimesPointer(scalar);
    VirtualRegister left = operands.any(type);
    VirtualRegister right =
        choices.percent(22) && type == scalar ? draft.constant(type, 0) : operands.second(type);
    return draft.emit(opcode, booleanType(type), operands.predicate(), left, right);
  }

  private VirtualRegister threeWay(GenericOpcode opcode, Type type) {
    Type result = withWidth(type, Math.max(2, widthOf(draft.mix.palette.like(type))));
    return draft.emit(opcode, result, operands.any(type), operands.second(type));
  }

  private VirtualRegister select(GenericOpcode opcode, Type scalar) {
    Type type = sometimesPointer(scalar);
    if (draft.mix.floats && type == nearestType(G_FCMP, type, type) && choices.percent(60)) {
      return choices.percent(25)
          ? floats.extreme(type)
          : draft.emit(
              opcode, type, operands.condition(type), operands.real(type), operands.real(type));
    } else if (choices.percent(12)) {
      VirtualRegister left = operands.any(type);
      VirtualRegister right = operands.second(type);
      VirtualRegister order =
          draft.emit(G_ICMP, withWidth(type, 1), operands.predicate(), left, right);
      return draft.emit(opcode, type, order, left, right);
    }
    VirtualRegister condition = operands.condition(choices.percent(80) ? type : Type.S1);
    return draft.emit(opcode, type, condition, operands.second(type), operands.second(type));
  }

  private VirtualRegister withImmediate(GenericOpcode opcode, Type type) {
    if (opcode == G_ASSERT_ALIGN) {
      return accesses.addresses.hinted();
    } else if (opcode.is(Trait.HINT)) {
      return promises.hint(opcode, type);
    }
    Immediate bits = Immediate.of(operands.constants.fieldWidth(widthOf(type) - 1));
    return draft.binary(opcode, operands.any(type), bits);
  }

  private VirtualRegister pointerArithmetic(GenericOpcode opcode, Type type) {
    Type offset = type.element() == draft.wordType ? type : draft.wordType;
    return draft.binary(
        opcode, operands.any(withElement(offset, draft.pointerType)), operands.second(offset));
  }
}
