package dev.miracle.selector.aarch64.legal;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static dev.miracle.selector.mir.Type.S128;
import static dev.miracle.selector.mir.Type.S16;
import static dev.miracle.selector.mir.Type.S32;
import static dev.miracle.selector.mir.Type.S64;
import static dev.miracle.selector.mir.Type.S8;
import static dev.miracle.selector.mir.Type.vector;

import dev.miracle.selector.aarch64.isa.AArch64Opcode;
import dev.miracle.selector.aarch64.simd.SimdLegality;
import dev.miracle.selector.legalize.BitFields;
import dev.miracle.selector.legalize.CallSequence;
import dev.miracle.selector.legalize.Indexing;
import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.legalize.RegisterTypes;
import dev.miracle.selector.legalize.VectorTypes;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.RegisterMask;
import dev.miracle.selector.mir.Type;
import java.util.List;

/** AArch64's legality table: where it differs from the rows that every table ends with. */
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
    SimdLegality.addTo(table);
    table.on(G_SMULH, G_UMULH).lowerIf(at -> at.type(0).bits() <= 32);
    shifts(table);
    writeBackForms(table);
    table.on(G_GLOBAL_VALUE, G_CONSTANT_POOL, G_JUMP_TABLE, G_ADD_LOW).legal();
    table.on(G_FENCE, G_TRAP, G_DEBUGTRAP, G_UBSANTRAP).legal();
    table.on(G_BRJT).convert(1, S64).legal();
    return new Legality(table, libraryCall());
  }

  private static CallSequence libraryCall() {
    Immediate zero = Immediate.of(0);
    return new CallSequence(
        bytes -> Instruction.of(AArch64Opcode.ADJCALLSTACKDOWN, 0, bytes, zero),
        callee -> Instruction.of(AArch64Opcode.BL, 0, callee),
        new RegisterMask("csr_aarch64_aapcs"),
        bytes -> Instruction.of(AArch64Opcode.ADJCALLSTACKUP, 0, bytes, zero));
  }

  private static void shifts(Legality.Table table) {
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
    table.on(G_FSHR).legalIf(AArch64Legality::isExtr);
    table.on(G_SBFX, G_UBFX).legalIf(AArch64Legality::isBitFieldMove);
  }

  private static void writeBackForms(Legality.Table table) {
    Indexing.Reach reach =
        (offset, alignment) -> offset >= -WRITE_BACK_REACH && offset < WRITE_BACK_REACH;
    for (Indexing.Kind kind : List.of(Indexing.Kind.LOAD, Indexing.Kind.STORE)) {
      for (Indexing.Mode mode : Indexing.Mode.values()) {
        for (Type register : List.of(S32, S64)) {
          for (int bits = Byte.SIZE; bits <= register.bits(); bits *= 2) {
            table.indexed(kind, mode, register, Type.scalar(bits), reach);
          }
        }
        NEON_VECTORS.forEach(vector -> table.indexed(kind, mode, vector, vector, reach));
      }
    }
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
    return TYPES.holds(field.type(0)) && BitFields.isConstant(field);
  }

  private static boolean isConstantIn(Instruction at, int operand, long least, long most) {
    IntConstant constant = Definitions.constant(at.register(operand));
    return constant != null && constant.signed() >= least && constant.signed() <= most;
  }
}
