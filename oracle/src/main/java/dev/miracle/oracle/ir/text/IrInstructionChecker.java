package dev.miracle.oracle.ir.text;

import static dev.miracle.oracle.ir.text.IrTypeRules.same;
import static dev.miracle.oracle.ir.text.IrTypeRules.sameLanes;

import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks the types and the flags of one instruction or constant expression. */
final class IrInstructionChecker {
  private static final Set<IrFlag> WRAPPING = Set.of(IrFlag.NUW, IrFlag.NSW);

  private final IrInstruction at;
  private final IrType result;

  private IrInstructionChecker(IrInstruction at) {
    this.at = at;
    result = at.type();
  }

  /** Takes the type that the function {@code returns}. */
  static Optional<String> problem(IrInstruction at, IrType returns) {
    IrInstructionChecker checker = new IrInstructionChecker(at);
    String opcode = at.opcode().spelling();
    for (IrFlag flag : at.flags()) {
      if (!checker.allows(flag)) {
        return Optional.of("this " + opcode + " cannot be " + flag.spelling());
      }
    }
    int count = IrOperandRules.fixedCount(at.opcode());
    String wanted =
        count >= 0 && count != at.operands().size() ? count + " operands" : checker.unmet(returns);
    if (wanted == null) {
      return Optional.empty();
    }
    String types =
        at.operands().stream()
            .skip(at.opcode() == IrOpcode.CALL ? 1 : 0)
            .limit(Byte.SIZE)
            .map(each -> each.type().toString())
            .collect(Collectors.joining(", ", "(", ")"));
    return Optional.of(
        opcode
            + " needs "
            + wanted
            + ", but has "
            + types
            + (at.type() == IrType.Special.VOID ? "" : " and gives " + at.type()));
  }

  private boolean allows(IrFlag flag) {
    return switch (at.opcode()) {
      case ADD, SUB, MUL, SHL, TRUNC -> WRAPPING.contains(flag);
      case UDIV, SDIV, LSHR, ASHR -> flag == IrFlag.EXACT;
      case OR -> flag == IrFlag.DISJOINT;
      case ZEXT -> flag == IrFlag.NNEG;
      case UITOFP -> flag == IrFlag.NNEG || flag.isFastMath();
      case ICMP -> flag == IrFlag.SAMESIGN;
      case GETELEMENTPTR -> flag == IrFlag.INBOUNDS || flag == IrFlag.NUSW || flag == IrFlag.NUW;
      case FADD, FSUB, FMUL, FDIV, FREM, FNEG, FCMP, FPTRUNC, FPEXT, SITOFP -> flag.isFastMath();
      case SELECT, PHI -> flag.isFastMath() && holdsFloats(result);
      case CALL -> flag.compareTo(IrFlag.TAIL) >= 0 || (flag.isFastMath() && holdsFloats(result));
      case LOAD, STORE, ATOMICRMW -> flag == IrFlag.VOLATILE;
      case CMPXCHG -> flag == IrFlag.VOLATILE || flag == IrFlag.WEAK;
      case ALLOCA -> flag == IrFlag.INALLOCA || flag == IrFlag.SWIFTERROR;
      default -> false;
    };
  }

  /** What the opcode asks for and does not get; null if all is well. */
  private @Nullable String unmet(IrType returns) {
    return switch (at.opcode().kind()) {
      case INTEGER -> unless(isInteger(result) && allAre(result), "two integers of one type");
      case FLOAT -> unless(isFloat(result) && allAre(result), "two floats of one type");
      case CAST -> cast(type(0));
      case OTHER -> other();
      case MEMORY -> memory();
      case TERMINATOR -> terminator(returns);
    };
  }

  private @Nullable String cast(IrType from) {
    boolean fits = sameLanes(from, result);
    long growth = laneBits(result) - laneBits(from);
    boolean isKnown = laneBits(result) > 0 && laneBits(from) > 0;
    return switch (at.opcode()) {
      case TRUNC ->
          unless(
              fits && isInteger(from) && isInteger(result) && growth < 0,
              "a wider integer than its result");
      case ZEXT, SEXT ->
          unless(
              fits && isInteger(from) && isInteger(result) && growth > 0,
              "a narrower integer than its result");
      case FPTRUNC ->
          unless(
              fits && isFloat(from) && isFloat(result) && (growth < 0 || !isKnown),
              "a wider float than its result");
      case FPEXT ->
          unless(
              fits && isFloat(from) && isFloat(result) && (growth > 0 || !isKnown),
              "a narrower float than its result");
      case FPTOUI, FPTOSI ->
          unless(fits && isFloat(from) && isInteger(result), "a float to make an integer of");
      case UITOFP, SITOFP ->
          unless(fits && isInteger(from) && isFloat(result), "an integer to make a float of");
      case PTRTOINT, PTRTOADDR ->
          unless(fits && isPointer(from) && isInteger(result), "a pointer to make an integer of");
      case INTTOPTR ->
          unless(fits && isInteger(from) && isPointer(result), "an integer to make a pointer of");
      case ADDRSPACECAST ->
          unless(
              fits && isPointer(from) && isPointer(result) && !same(from, result),
              "a pointer of another address space");
      default ->
          unless(
              isBitcast(from, isKnown),
              "a value of the size of its result, and a pointer only for a pointer");
    };
  }

  private boolean isBitcast(IrType from, boolean isKnown) {
    if (from.scalar() instanceof IrType.Other || result.scalar() instanceof IrType.Other) {
      return true;
    } else if (isScalable(from) != isScalable(result)) {
      return false;
    } else if (isPointer(from)) {
      return same(from.scalar(), result.scalar()) && from.laneCount() == result.laneCount();
    }
    return isKnown && laneBits(from) * from.laneCount() == laneBits(result) * result.laneCount();
  }

  private @Nullable String other() {
    return switch (at.opcode()) {
      case FNEG -> unless(isFloat(result) && allAre(result), "a float");
      case FREEZE -> unless(allAre(result), "a value of its own type");
      case ICMP ->
          unless(
              compares() && (isInteger(type(0)) || isPointer(type(0))),
              "two integers or pointers of one type");
      case FCMP -> unless(compares() && isFloat(type(0)), "two floats of one type");
      case SELECT ->
          unless(
              (type(0).equals(IrType.I1) || type(0).equals(result.withScalar(IrType.I1)))
                  && same(type(1), result)
                  && same(type(2), result),
              "a condition of i1 and two values of one type");
      case PHI ->
          unless(
              allAre(result) && at.labels().size() == at.operands().size(),
              "a value of its own type for each block");
      case EXTRACTELEMENT ->
          unless(
              isVector(type(0)) && same(type(0).scalar(), result) && type(1) instanceof IrType.Int,
              "a vector and an index");
      case INSERTELEMENT ->
          unless(
              isVector(result)
                  && same(type(0), result)
                  && same(type(1), result.scalar())
                  && type(2) instanceof IrType.Int,
              "a vector, a lane for it and an index");
      case SHUFFLEVECTOR ->
          unless(shuffles(), "two vectors of one type and a constant mask of i32 within them");
      case EXTRACTVALUE -> unless(hasMember(result), "an aggregate with a member at its indices");
      case INSERTVALUE ->
          unless(
              same(type(0), result) && hasMember(type(1)),
              "an aggregate and a member for its indices");
      default -> unless(addresses(), "a pointer, and integers that index its source type");
    };
  }

  private boolean compares() {
    return at.detail() instanceof IrDetail.Predicate predicate
        && IrOperandRules.predicates(at.opcode()).contains(predicate.name())
        && allAre(type(0))
        && result.equals(type(0).withScalar(IrType.I1));
  }

  private boolean shuffles() {
    return isVector(type(0))
        && isVector(result)
        && same(type(0), type(1))
        && same(type(0).scalar(), result.scalar())
        && isScalable(type(0)) == isScalable(result)
        && type(2).equals(result.withScalar(IrType.I32))
        && isMask(at.operand(2), isScalable(result) ? 1 : 2L * type(0).laneCount());
  }

  private static boolean isMask(IrValue mask, long limit) {
    if (mask instanceof IrValue.Elements lanes) {
      return lanes.elements().stream().allMatch(lane -> isMask(lane, limit));
    } else if (mask instanceof IrValue.Splat splat) {
      return isMask(splat.element(), limit);
    }
    return mask instanceof IrValue.Bits lane
        ? lane.bits().longValue() < limit
        : !(mask instanceof IrValue.Local);
  }

  private boolean hasMember(IrType type) {
    return at.detail() instanceof IrDetail.Indices indices
        && IrTypeRules.memberAt(type(0), indices.path())
            .filter(member -> same(member, type))
            .isPresent();
  }

  private boolean addresses() {
    List<IrValue> operands = at.operands();
    return !operands.isEmpty()
        && isPointer(result)
        && same(IrTypeRules.addressShape(operands).withScalar(type(0).scalar()), result)
        && at.arguments().stream()
            .allMatch(
                index ->
                    isInteger(index.type())
                        && (!isVector(index.type()) || sameLanes(index.type(), result)))
        && at.detail() instanceof IrDetail.SourceType source
        && IrTypeRules.indexed(source.type(), operands).isPresent();
  }

  private @Nullable String memory() {
    if (at.opcode() == IrOpcode.CALL) {
      return at.detail() instanceof IrDetail.Call call
          ? unless(calls(call.signature()), call.signature())
          : "a signature";
    } else if (at.opcode() == IrOpcode.ALLOCA) {
      boolean hasCount =
          at.operands().isEmpty() || (at.operands().size() == 1 && type(0) instanceof IrType.Int);
      return unless(
          hasCount
              && result instanceof IrType.Pointer
              && at.detail() instanceof IrDetail.Allocation it
              && isSized(it.type()),
          "a type with a size, and an integer for a count");
    } else if (at.opcode() == IrOpcode.VA_ARG) {
      return unless(type(0) instanceof IrType.Pointer, "a pointer");
    }
    return at.detail() instanceof IrDetail.Access access ? access(access) : "an alignment";
  }

  private @Nullable String unless(boolean holds, IrType.Signature signature) {
    return holds ? null : "the arguments of " + signature;
  }

  private boolean calls(IrType.Signature signature) {
    int fixed = signature.parameters().size();
    int given = at.operands().size() - 1;
    return (signature.variadic() ? given >= fixed : given == fixed)
        && type(0) instanceof IrType.Pointer
        && same(signature.result(), result)
        && IntStream.range(0, fixed)
            .allMatch(i -> same(type(i + 1), signature.parameters().get(i)));
  }

  private @Nullable String access(IrDetail.Access access) {
    IrOpcode opcode = at.opcode();
    if (!IrOperandRules.allowsOrderings(opcode, access.orderings())) {
      return "an ordering that it can have, not " + access.orderings();
    } else if (opcode == IrOpcode.FENCE) {
      return null;
    }
    IrType moved = opcode == IrOpcode.LOAD ? result : type(opcode == IrOpcode.STORE ? 0 : 1);
    if (!(type(opcode == IrOpcode.STORE ? 1 : 0) instanceof IrType.Pointer) || !isSized(moved)) {
      return "a pointer, and a type with a size";
    } else if (access.orderings().isEmpty()) {
      return null;
    }
    long bits = laneBits(moved) * moved.laneCount();
    if (moved.isAggregate() || (bits > 0 && (bits < Byte.SIZE || Long.bitCount(bits) != 1))) {
      return "a power of two of bytes to be atomic";
    }
    return switch (opcode) {
      case ATOMICRMW ->
          unless(
              same(moved, result) && updates(String.valueOf(access.operation()), moved),
              "a value that fits its operation");
      case CMPXCHG ->
          unless(
              same(moved, type(2))
                  && !isFloat(moved)
                  && same(result, new IrType.Struct(List.of(moved, IrType.I1))),
              "two integers or pointers of one type");
      default -> unless(access.alignment() > 0, "an alignment to be atomic");
    };
  }

  private static boolean updates(String operation, IrType type) {
    return IrOperandRules.isUpdate(operation)
        && (operation.equals("xchg")
            || (operation.startsWith("f") ? isFloat(type) : isInteger(type)));
  }

  private @Nullable String terminator(IrType returns) {
    int operands = at.operands().size();
    int labels = at.labels().size();
    return switch (at.opcode()) {
      case RET ->
          returns == IrType.Special.VOID
              ? unless(operands == 0, "no value here")
              : operands == 1 && allAre(returns) ? null : "the function's " + returns;
      case BR ->
          unless(
              operands <= 1 && labels == operands + 1 && allAre(IrType.I1),
              "one block, or a condition of i1 and two");
      case SWITCH ->
          unless(
              operands > 0
                  && labels == operands
                  && type(0) instanceof IrType.Int
                  && allAre(type(0))
                  && hasDistinctCases(),
              "an integer, and distinct constants of its type");
      case INDIRECTBR -> unless(type(0) instanceof IrType.Pointer, "a pointer");
      default -> null;
    };
  }

  private boolean hasDistinctCases() {
    Set<BigInteger> seen = new HashSet<>();
    return at.arguments().stream()
        .allMatch(
            each ->
                each instanceof IrValue.Bits bits
                    ? seen.add(bits.bits())
                    : each instanceof IrValue.Zero && seen.add(BigInteger.ZERO));
  }

  private static @Nullable String unless(boolean holds, String wanted) {
    return holds ? null : wanted;
  }

  private IrType type(int operand) {
    return at.operand(operand).type();
  }

  private boolean allAre(IrType type) {
    for (IrValue operand : at.operands()) {
      if (!same(operand.type(), type)) {
        return false;
      }
    }
    return true;
  }

  /** A type that the model does not know passes for any. */
  static boolean isInteger(IrType type) {
    return type.scalar() instanceof IrType.Int || type.scalar() instanceof IrType.Other;
  }

  private static boolean isFloat(IrType type) {
    return type.scalar() instanceof IrType.Floating || type.scalar() instanceof IrType.Other;
  }

  static boolean isPointer(IrType type) {
    return type.scalar() instanceof IrType.Pointer;
  }

  private static boolean isVector(IrType type) {
    return type instanceof IrType.Vector;
  }

  private static boolean isScalable(IrType type) {
    return type instanceof IrType.Vector vector && vector.scalable();
  }

  static boolean holdsFloats(IrType type) {
    return type.isAggregate()
        ? IrTypeParser.members(type).stream().allMatch(IrInstructionChecker::holdsFloats)
        : isFloat(type);
  }

  private static boolean isSized(IrType type) {
    return !(type instanceof IrType.Special
        || type instanceof IrType.Signature
        || (type instanceof IrType.Other other && other.spelling().startsWith("%")));
  }

  /** 0 for what is neither an integer nor a float. */
  private static long laneBits(IrType type) {
    return type.scalar() instanceof IrType.Int integer
        ? integer.bits()
        : type.scalar() instanceof IrType.Floating floating ? floating.bits() : 0;
  }
}
