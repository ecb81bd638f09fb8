package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_CONSTANT_OPERAND;
import static dev.miracle.fuzz.generate.ir.IrTypes.isBoolean;
import static dev.miracle.fuzz.generate.ir.IrTypes.isNumeric;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.isVector;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.fuzz.generate.ShuffleMasks;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes to one instruction of a seed. Each gives null where it does not apply. */
final class InstructionEdits {
  private static final int MOST_LANES = 32;
  private static final int WIDEST_LANE = 256;

  private final ModuleDraft draft;
  private final ByteChoices choices;
  private final IrInstruction at;

  InstructionEdits(ModuleDraft draft, IrInstruction at) {
    this.draft = draft;
    this.at = at;
    choices = draft.choices;
  }

  /** Whether it is a type that the generator computes with. */
  static boolean isEditable(IrType type) {
    return isNumeric(type)
        && type.laneCount() <= MOST_LANES
        && width(type) <= (isVector(type) ? Long.SIZE : WIDEST_LANE);
  }

  /** What {@link OperationTable} calls the intrinsic that {@code at} calls, if it has it. */
  static @Nullable String tableName(IrInstruction at) {
    String word = at.word();
    return !word.startsWith("llvm.")
        ? null
        : Stream.of(word, word.substring("llvm.".length()))
            .filter(name -> OperationTable.SHIPPED.intrinsic(name) != null)
            .findFirst()
            .orElse(null);
  }

  static IrInstruction withOperand(IrInstruction at, int index, IrValue value) {
    List<IrValue> operands = new ArrayList<>(at.operands());
    operands.set(index, value);
    return at.withOperands(operands);
  }

  /** The operands that may be any value of their type. */
  List<Integer> freeOperands() {
    return IntStream.range(0, at.operands().size()).filter(this::isFree).boxed().toList();
  }

  private boolean isFree(int index) {
    IrValue operand = at.operand(index);
    return isEditable(operand.type())
        && switch (at.opcode()) {
          case PHI, ALLOCA, GETELEMENTPTR -> false;
          case SWITCH -> index == 0;
          case SHUFFLEVECTOR, INSERTELEMENT -> index < 2;
          case EXTRACTELEMENT -> index == 0;
          // A constant argument of an intrinsic may have to be one, and in some range.
          case CALL ->
              operand instanceof IrValue.Local
                  || (!(at.operand(0) instanceof IrValue.InlineAssembly)
                      && at.word().equals("call"))
                  || (tableName(at) != null
                      && operand.type().equals(at.operand(1).type())
                      && !isBoolean(operand.type()));
          default -> true;
        };
  }

  @Nullable IrInstruction withOtherConstant() {
    int last = at.operands().size() - 1;
    if (at.opcode() == IrOpcode.SHUFFLEVECTOR && isEditable(at.type()) && !isScalable(at.type())) {
      List<Integer> mask =
          ShuffleMasks.any(at.type().laneCount(), at.operand(0).type().laneCount(), choices);
      return withOperand(
          at,
          last,
          IrConstants.lanes(at.operand(last).type(), i -> IrConstants.of(IrType.I32, mask.get(i))));
    } else if (at.opcode() == IrOpcode.EXTRACTELEMENT || at.opcode() == IrOpcode.INSERTELEMENT) {
      return withOperand(
          at,
          last,
          IrConstants.of(at.operand(last).type(), choices.below(at.operand(0).type().laneCount())));
    } else if (at.opcode() == IrOpcode.GETELEMENTPTR
        && at.operands().size() == 2
        && at.operand(1) instanceof IrValue.Bits) {
      return withOperand(at, 1, nudged(at.operand(1)));
    }
    List<Integer> constants =
        freeOperands().stream().filter(i -> !(at.operand(i) instanceof IrValue.Local)).toList();
    if (constants.isEmpty()) {
      return null;
    }
    int index = choices.oneOf(constants);
    IrValue old = at.operand(index);
    return withConstant(
        index,
        IrConstants.isNumber(old) && choices.flip()
            ? nudged(old)
            : draft.constants.any(old.type()));
  }

  private IrValue nudged(IrValue number) {
    return IrConstants.mapped(
        number,
        choices.oneOf(
            List.<UnaryOperator<BigInteger>>of(
                bits -> bits.add(BigInteger.ONE),
                bits -> bits.subtract(BigInteger.ONE),
                bits -> bits.shiftLeft(1),
                bits -> bits.shiftRight(1),
                BigInteger::negate,
                BigInteger::not)));
  }

  private IrInstruction withConstant(int index, IrValue number) {
    boolean isAmount =
        index == 1 && Set.of(IrOpcode.SHL, IrOpcode.LSHR, IrOpcode.ASHR).contains(at.opcode());
    return withOperand(
        at,
        index,
        isAmount
            ? IrConstants.mapped(number, bits -> bits.mod(BigInteger.valueOf(width(number.type()))))
            : number);
  }

  @Nullable IrInstruction withOtherOperand(List<IrValue.Local> available) {
    List<Integer> free = freeOperands();
    if (free.isEmpty()) {
      return null;
    }
    int index = choices.oneOf(free);
    int other = choices.oneOf(free);
    IrValue old = at.operand(index);
    if (other != index && at.operand(other).type().equals(old.type())) {
      return withOperand(withOperand(at, index, at.operand(other)), other, old);
    }
    List<IrValue.Local> alike =
        available.stream()
            .filter(value -> value.type().equals(old.type()) && !value.equals(old))
            .toList();
    return alike.isEmpty() || choices.chance(IR_CONSTANT_OPERAND)
        ? withConstant(index, draft.constants.any(old.type()))
        : withOperand(at, index, choices.oneOf(alike));
  }

  @Nullable IrInstruction withOtherOperation() {
    if (at.detail() instanceof IrDetail.Predicate) {
      return at.withDetail(
          new IrDetail.Predicate(
              choices.oneOf(
                  at.opcode() == IrOpcode.ICMP
                      ? Siblings.INTEGER_PREDICATES
                      : Siblings.FLOAT_PREDICATES)));
    }
    String intrinsic = tableName(at);
    if (intrinsic != null && at.detail() instanceof IrDetail.Call call) {
      String other =
          "llvm." + Siblings.of(intrinsic, choices, draft.config.release()).replace("llvm.", "");
      String callee = other + at.callee().orElseThrow().substring(at.word().length());
      IrValue declared =
          draft.declare(callee, call.signature(), IrCallAttributes.none(at.arguments().size()));
      return withOperand(at, 0, declared);
    }
    IrOpcode other =
        at.opcode() == IrOpcode.TRUNC
            ? at.opcode()
            : IrOpcode.valueOf(
                Siblings.of(at.opcode().spelling(), choices, draft.config.release())
                    .toUpperCase(Locale.ROOT));
    return other == at.opcode()
        ? null
        : IrInstruction.of(at.name(), other, at.type(), at.operands());
  }

  @Nullable IrInstruction withOtherFlag() {
    List<IrFlag> possible =
        switch (at.opcode()) {
          case FADD, FSUB, FMUL, FDIV, FNEG, FCMP -> GuardedArithmetic.FAST_MATH;
          case LOAD, STORE -> List.of(IrFlag.VOLATILE);
          default ->
              GuardedArithmetic.poisonFlags(at.opcode()).stream()
                  .filter(flag -> draft.config.reads(flag, at.opcode()))
                  .toList();
        };
    if (possible.isEmpty()) {
      return null;
    }
    IrFlag flag = choices.oneOf(possible);
    Set<IrFlag> flags = new HashSet<>(at.flags());
    if (!flags.remove(flag)) {
      flags.add(flag);
    }
    return at.withFlags(flags);
  }
}
