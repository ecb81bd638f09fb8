package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrConstants.lowBits;
import static dev.miracle.fuzz.generate.ir.IrTypes.isBoolean;
import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Replaces one type of lane by another throughout a seed's function. */
final class SeedRetyping {
  private static final Set<IrOpcode> TAKE_ANY_LANES =
      EnumSet.of(
          IrOpcode.FNEG,
          IrOpcode.FREEZE,
          IrOpcode.ICMP,
          IrOpcode.FCMP,
          IrOpcode.SELECT,
          IrOpcode.PHI,
          IrOpcode.EXTRACTELEMENT,
          IrOpcode.INSERTELEMENT,
          IrOpcode.SHUFFLEVECTOR,
          IrOpcode.LOAD,
          IrOpcode.STORE,
          IrOpcode.RET,
          IrOpcode.SITOFP,
          IrOpcode.UITOFP,
          IrOpcode.FPTOSI,
          IrOpcode.FPTOUI);
  private static final Set<IrOpcode> RESIZES =
      EnumSet.of(IrOpcode.TRUNC, IrOpcode.ZEXT, IrOpcode.SEXT, IrOpcode.FPTRUNC, IrOpcode.FPEXT);

  private final ModuleDraft draft;
  private final IrType from;
  private final IrType to;

  private SeedRetyping(ModuleDraft draft, IrType from, IrType to) {
    this.draft = draft;
    this.from = from;
    this.to = to;
  }

  /** Null if some instruction needs the lanes of {@code type} as they are. */
  static @Nullable IrFunction of(ModuleDraft draft, IrFunction function, IrType type) {
    if (!InstructionEdits.isEditable(type) || isBoolean(type) || isScalable(type)) {
      return null;
    }
    IrType to = isFloat(type) ? draft.types.floating() : draft.types.integer();
    SeedRetyping retyping = new SeedRetyping(draft, type.scalar(), to);
    return width(to) > 1
            && width(to) <= Long.SIZE
            && function.instructions().allMatch(retyping::allows)
        ? retyping.of(function)
        : null;
  }

  private boolean touches(IrInstruction at) {
    return at.type().scalar().equals(from)
        || IntStream.range(0, valueOperands(at))
            .anyMatch(i -> at.operand(i).type().scalar().equals(from));
  }

  /** How many operands come before a mask or the indices of fields, which keep their types. */
  private static int valueOperands(IrInstruction at) {
    boolean hasConstantIndices =
        at.opcode() == IrOpcode.GETELEMENTPTR
            && at.operands().stream().skip(1).noneMatch(IrValue.Local.class::isInstance);
    return at.opcode() == IrOpcode.SHUFFLEVECTOR
        ? 2
        : hasConstantIndices ? 1 : at.operands().size();
  }

  private boolean allows(IrInstruction at) {
    if (!touches(at)) {
      return true;
    } else if (at.operands().stream()
        .anyMatch(
            operand -> operand instanceof IrValue.Expression || operand instanceof IrValue.Other)) {
      return false;
    } else if (RESIZES.contains(at.opcode())) {
      return Integer.compare(width(type(at.type())), width(type(at.operand(0).type())))
          == Integer.compare(width(at.type()), width(at.operand(0).type()));
    } else if (at.detail() instanceof IrDetail.Access access) {
      return TAKE_ANY_LANES.contains(at.opcode())
          && access.orderings().isEmpty()
          && width(to) % Byte.SIZE == 0;
    }
    String name = InstructionEdits.tableName(at);
    OperationTable.Intrinsic intrinsic =
        name == null || name.equals("bswap") ? null : OperationTable.SHIPPED.intrinsic(name);
    if (intrinsic != null) {
      return intrinsic.overloads().equals("0")
          && at.operand(1).type().scalar().equals(at.type().scalar());
    }
    return TAKE_ANY_LANES.contains(at.opcode())
        || at.opcode().kind() == IrOpcode.Kind.INTEGER
        || at.opcode().kind() == IrOpcode.Kind.FLOAT;
  }

  private IrType type(IrType type) {
    return type.scalar().equals(from) ? type.withScalar(to) : type;
  }

  private IrType.Signature signature(IrType.Signature old) {
    return new IrType.Signature(
        type(old.result()), old.parameters().stream().map(this::type).toList(), old.variadic());
  }

  private IrFunction of(IrFunction function) {
    List<IrBlock> blocks =
        function.blocks().stream()
            .map(
                block ->
                    new IrBlock(block.name(), block.instructions().stream().map(this::of).toList()))
            .toList();
    IrCallAttributes old = function.attributes();
    IrCallAttributes attributes =
        new IrCallAttributes(
            old.convention(),
            untyped(old.ofResult()),
            old.ofArguments().stream().map(SeedRetyping::untyped).toList(),
            old.ofFunction());
    return new IrFunction(
        function.name(),
        function.keywords(),
        signature(function.signature()),
        function.parameterNames(),
        attributes,
        function.clauses(),
        blocks,
        null,
        function.line());
  }

  private static List<IrAttribute> untyped(List<IrAttribute> attributes) {
    return attributes.stream().filter(attribute -> !attribute.name().equals("range")).toList();
  }

  private IrInstruction of(IrInstruction at) {
    if (!touches(at)) {
      return at;
    }
    List<IrValue> operands = new ArrayList<>(at.operands());
    operands.subList(0, valueOperands(at)).replaceAll(this::of);
    IrDetail detail = at.detail();
    if (detail instanceof IrDetail.Call call) {
      IrType.Signature signature = signature(call.signature());
      IrCallAttributes none = IrCallAttributes.none(at.arguments().size());
      operands.set(
          0, draft.declare(at.word() + "." + operands.get(1).type().mangled(), signature, none));
      detail = IrDetail.Call.plain(signature);
    }
    return at.withResult(at.name(), type(at.type()))
        .withOperands(operands)
        .withDetail(detail)
        .withMetadata(Map.of());
  }

  private IrValue of(IrValue value) {
    IrType type = type(value.type());
    if (type.equals(value.type())) {
      return value;
    } else if (value instanceof IrValue.Local local) {
      return new IrValue.Local(type, local.name());
    } else if (value instanceof IrValue.Elements all) {
      return IrConstants.lanes(type, i -> of(all.elements().get(i)));
    } else if (value instanceof IrValue.Splat splat) {
      return new IrValue.Splat(type, of(splat.element()));
    } else if (value instanceof IrValue.Bits number) {
      return new IrValue.Bits(
          type,
          to instanceof IrType.Floating format ? floatLike(number, format) : integerLike(number));
    }
    return value instanceof IrValue.Undef
        ? new IrValue.Undef(type)
        : value instanceof IrValue.Poison ? new IrValue.Poison(type) : new IrValue.Zero(type);
  }

  /** The top bit's position, the width and the signed limits stay what they are. */
  private BigInteger integerLike(IrValue.Bits number) {
    BigInteger belowWidth = BigInteger.valueOf(width(from)).subtract(number.bits());
    if (belowWidth.signum() >= 0 && belowWidth.bitLength() <= 1 && width(from) > 2) {
      return BigInteger.valueOf(width(to)).subtract(belowWidth);
    }
    boolean isLarge = number.signed().bitLength() == width(from) - 1;
    return isLarge && number.signed().signum() > 0 && number.bits().bitCount() == width(from) - 1
        ? lowBits(width(to) - 1)
        : isLarge ? number.signed().shiftLeft(width(to) - width(from)) : number.signed();
  }

  /** A function of the number alone, since a phi that names a block twice needs equal values. */
  private static BigInteger floatLike(IrValue.Bits number, IrType.Floating format) {
    IrType.Floating old = (IrType.Floating) number.type();
    int bias = (1 << old.bits() - old.fractionBits() - 2) - 1;
    BigInteger magnitude = number.bits().clearBit(old.bits() - 1);
    int exponent = magnitude.shiftRight(old.fractionBits()).intValue() - bias;
    double significand =
        Math.scalb(
            magnitude.and(lowBits(old.fractionBits())).setBit(old.fractionBits()).doubleValue(),
            -old.fractionBits());
    double value =
        magnitude.signum() == 0
            ? 0
            : Math.scalb(significand, Math.max(-14, Math.min(15, exponent)));
    return IrConstants.floatBits(format, number.bits().testBit(old.bits() - 1) ? -value : value);
  }
}
