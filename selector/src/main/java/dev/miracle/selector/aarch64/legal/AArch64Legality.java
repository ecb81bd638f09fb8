package dev.miracle.selector.aarch64.legal;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static dev.miracle.selector.mir.Type.S128;
import static dev.miracle.selector.mir.Type.S16;
import static dev.miracle.selector.mir.Type.S32;
import static dev.miracle.selector.mir.Type.S64;
import static dev.miracle.selector.mir.Type.S8;
import static dev.miracle.selector.mir.Type.vector;

import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.legalize.RegisterTypes;
import dev.miracle.selector.legalize.VectorTypes;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Type;
import java.util.List;

/** The legality table of AArch64's integer instructions. */
public final class AArch64Legality {
  private static final List<Type> NEON_VECTORS =
      List.of(
          vector(8, S8),
          vector(16, S8),
          vector(4, S16),
          vector(8, S16),
          vector(2, S32),
          vector(4, S32),
          vector(2, S64));

  /** W and X registers compute on integers; B, H and Q registers only carry them. */
  private static final RegisterTypes TYPES =
      new RegisterTypes(
          List.of(S32, S64), List.of(S8, S16, S128), VectorTypes.padding(NEON_VECTORS));

  /** Write-back forms take a signed 9-bit offset. */
  private static final int WRITE_BACK_REACH = 256;

  public static final Legality TABLE = build();

  private AArch64Legality() {}

  private static Legality build() {
    Legality.Table table = new Legality.Table(TYPES);
    arithmetic(table);
    bits(table);
    memoryAndControl(table);
    return new Legality(table, LibraryCall::insert);
  }

  private static void arithmetic(Legality.Table table) {
    table
        .on(G_CONSTANT, G_IMPLICIT_DEF, G_FREEZE, G_CONSTANT_FOLD_BARRIER, G_ADD, G_SUB, G_MUL)
        .widen(0)
        .narrow(0)
        .legal();
    table.on(G_SDIV).widen(0).libcall(S128, "__divti3").narrow(0).legal();
    table.on(G_UDIV).widen(0).libcall(S128, "__udivti3").narrow(0).legal();
    table.on(G_SREM).widen(0).libcall(S128, "__modti3").narrow(0).lower();
    table.on(G_UREM).widen(0).libcall(S128, "__umodti3").narrow(0).lower();
    table.on(G_SMULH, G_UMULH).lowerIf(at -> at.type(0).bits() <= 32).widen(0).narrow(0).legal();
    table
        .on(G_UADDO, G_SADDO, G_USUBO, G_SSUBO, G_UADDE, G_SADDE, G_USUBE, G_SSUBE)
        .widen(0)
        .narrow(0)
        .convert(1, S32)
        .legal();
    table.on(G_SDIVREM, G_UDIVREM, G_ABS, G_ABDS, G_ABDU).widen(0).lower();
    table.on(G_SMIN, G_SMAX, G_UMIN, G_UMAX).widen(0).lower();
    table.on(G_UADDSAT, G_SADDSAT, G_USUBSAT, G_SSUBSAT).widen(0).lower();
    table.on(G_SMULO, G_UMULO, G_SMULFIX, G_UMULFIX, G_SMULFIXSAT, G_UMULFIXSAT).lower();
    table.on(G_SDIVFIX, G_UDIVFIX, G_SDIVFIXSAT, G_UDIVFIXSAT).lower();
    table.on(G_USHLSAT, G_SSHLSAT, G_TRUNC_SSAT_S, G_TRUNC_SSAT_U, G_TRUNC_USAT_U).lower();
    table.on(G_SCMP, G_UCMP).widen(1).lower();
    table.on(G_ICMP).widen(1).narrow(1).convert(0, S32).legal();
    table.on(G_SELECT).convert(1, S32).widen(0).narrow(0).legal();
  }

  private static void bits(Legality.Table table) {
    table.on(G_AND, G_OR, G_XOR, G_SEXT_INREG, G_BSWAP, G_BITREVERSE).widen(0).narrow(0).legal();
    table
        .on(G_SHL, G_LSHR, G_ASHR)
        .widen(0)
        .convert(1, AArch64Legality::amountType)
        .narrow(0)
        .legal();
    table
        .on(G_ROTR)
        .lowerIf(at -> !TYPES.holds(at.type(0)))
        .convert(1, AArch64Legality::amountType)
        .legal();
    table.on(G_FSHR).legalIf(AArch64Legality::isExtr).lower();
    table.on(G_ROTL, G_FSHL).lower();
    table
        .on(G_SBFX, G_UBFX)
        .widen(0)
        .convert(1, at -> TYPES.part(at.type(0).bits()))
        .legalIf(AArch64Legality::isBitFieldMove)
        .lower();
    table.on(G_CTLZ).widen(1).narrow(1).convert(0, at -> at.type(1)).legal();
    table.on(G_CTLZ_ZERO_UNDEF, G_CTTZ, G_CTTZ_ZERO_UNDEF, G_CTPOP).widen(1).narrow(1).lower();
  }

  private static void memoryAndControl(Legality.Table table) {
    table
        .on(G_LOAD, G_ZEXTLOAD, G_SEXTLOAD, G_STORE)
        .lowerIf(at -> !isOneAccess(at, 0))
        .widen(0)
        .legal();
    table
        .on(G_INDEXED_LOAD, G_INDEXED_ZEXTLOAD, G_INDEXED_SEXTLOAD)
        .convert(2, S64)
        .lowerIf(at -> !isWriteBackAccess(at, 0))
        .widen(0)
        .legal();
    table
        .on(G_INDEXED_STORE)
        .convert(2, S64)
        .lowerIf(at -> !isWriteBackAccess(at, 1))
        .widen(1)
        .legal();
    table.on(G_PTR_ADD, G_PTRMASK, G_INTTOPTR).convert(1, S64).legal();
    table.on(G_PTRTOINT).convert(0, S64).legal();
    table.on(G_BRCOND).convert(0, S32).legal();
    table.on(G_FRAME_INDEX, G_BR).legal();
  }

  /** Selection's immediate shifts match only an {@code s64} constant. */
  private static Type amountType(Instruction shift) {
    boolean staysNarrow =
        shift.type(0) == S32
            && shift.type(2).bits() <= 32
            && Definitions.constant(shift.register(2)) == null;
    return staysNarrow ? S32 : S64;
  }

  private static boolean isExtr(Instruction funnel) {
    return TYPES.holds(funnel.type(0))
        && funnel.type(3) == S64
        && isConstantIn(funnel, 3, 0, funnel.type(0).bits() - 1L);
  }

  private static boolean isBitFieldMove(Instruction field) {
    int bits = field.type(0).bits();
    IntConstant position = Definitions.constant(field.register(2));
    return TYPES.holds(field.type(0))
        && position != null
        && position.signed() >= 0
        && isConstantIn(field, 3, 1, bits - position.signed());
  }

  private static boolean isOneAccess(Instruction instruction, int valueOperand) {
    Type value = instruction.type(valueOperand);
    int stored = instruction.access().type().bits();
    return Integer.bitCount(stored) == 1
        && stored >= (value.isPointer() ? value.bits() : Byte.SIZE)
        && stored <= value.bits()
        && value.bits() <= S64.bits();
  }

  private static boolean isWriteBackAccess(Instruction indexed, int valueOperand) {
    return isOneAccess(indexed, valueOperand)
        && isConstantIn(indexed, 3, -WRITE_BACK_REACH, WRITE_BACK_REACH - 1);
  }

  private static boolean isConstantIn(Instruction at, int operand, long least, long most) {
    IntConstant constant = Definitions.constant(at.register(operand));
    return constant != null && constant.signed() >= least && constant.signed() <= most;
  }
}
