package dev.miracle.oracle.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static dev.miracle.selector.mir.Type.S32;

import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.legalize.RegisterTypes;
import dev.miracle.selector.mir.Instruction;
import java.util.List;
import java.util.Set;

/** A target with 32-bit words and pointers, no library, and few operations. */
final class ShortWordTable {
  private ShortWordTable() {}

  static Legality create() {
    Legality.Table table = new Legality.Table(new RegisterTypes(List.of(S32), List.of()));
    table
        .on(
            G_CONSTANT,
            G_IMPLICIT_DEF,
            G_FREEZE,
            G_CONSTANT_FOLD_BARRIER,
            G_ADD,
            G_SUB,
            G_MUL,
            G_SDIV,
            G_UDIV,
            G_SMULH,
            G_UMULH,
            G_AND,
            G_OR,
            G_XOR,
            G_SEXT_INREG,
            G_BSWAP,
            G_BITREVERSE)
        .widen(0)
        .narrow(0)
        .legal();
    table
        .on(G_UADDO, G_SADDO, G_USUBO, G_SSUBO, G_UADDE, G_SADDE, G_USUBE, G_SSUBE)
        .widen(0)
        .narrow(0)
        .convert(1, S32)
        .legal();
    table.on(G_SHL, G_LSHR, G_ASHR, G_SELECT).convert(1, S32).widen(0).narrow(0).legal();
    table.on(G_ICMP, G_CTLZ).widen(1).narrow(1).convert(0, S32).legal();
    table.on(G_CTLZ_ZERO_UNDEF, G_CTTZ, G_CTTZ_ZERO_UNDEF, G_CTPOP).widen(1).narrow(1).lower();
    lowerTheRest(table);
    table.on(G_LOAD, G_ZEXTLOAD, G_SEXTLOAD, G_STORE).legalIf(ShortWordTable::isOneAccess).lower();
    table.on(G_PTR_ADD, G_PTRMASK, G_INTTOPTR).convert(1, S32).legal();
    table.on(G_PTRTOINT, G_BRCOND).convert(0, S32).legal();
    return new Legality(
        table,
        (builder, routine, arguments, results) -> {
          throw new AssertionError("no rule calls " + routine);
        });
  }

  private static void lowerTheRest(Legality.Table table) {
    table
        .on(
            G_SREM,
            G_UREM,
            G_SDIVREM,
            G_UDIVREM,
            G_ABS,
            G_ABDS,
            G_ABDU,
            G_SMIN,
            G_SMAX,
            G_UMIN,
            G_UMAX,
            G_UADDSAT,
            G_SADDSAT,
            G_USUBSAT,
            G_SSUBSAT,
            G_USHLSAT,
            G_SSHLSAT,
            G_SMULO,
            G_UMULO,
            G_SMULFIX,
            G_UMULFIX,
            G_SMULFIXSAT,
            G_UMULFIXSAT,
            G_SDIVFIX,
            G_UDIVFIX,
            G_SDIVFIXSAT,
            G_UDIVFIXSAT,
            G_TRUNC_SSAT_S,
            G_TRUNC_SSAT_U,
            G_TRUNC_USAT_U,
            G_SCMP,
            G_UCMP,
            G_ROTL,
            G_ROTR,
            G_FSHL,
            G_FSHR,
            G_SBFX,
            G_UBFX,
            G_INDEXED_LOAD,
            G_INDEXED_ZEXTLOAD,
            G_INDEXED_SEXTLOAD,
            G_INDEXED_STORE)
        .lower();
  }

  private static boolean isOneAccess(Instruction access) {
    return access.type(0) == S32 && Set.of(8, 16, 32).contains(access.access().type().bits());
  }
}
