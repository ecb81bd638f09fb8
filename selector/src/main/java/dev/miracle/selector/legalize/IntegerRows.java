package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static dev.miracle.selector.mir.Type.S128;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Type;

/**
 * The rows that end every table: a machine with the usual integer operations on its register types,
 * accesses of 1, 2, 4 ... bytes up to a word, and a library that divides double words.
 */
final class IntegerRows {
  private IntegerRows() {}

  static void addTo(Legality.Table table, RegisterTypes types) {
    arithmetic(table, types);
    bits(table, types);
    memoryAndControl(table, types);
  }

  private static void arithmetic(Legality.Table table, RegisterTypes types) {
    Type twoWords = Type.scalar(2 * types.word().bits());
    String mode = twoWords == S128 ? "ti3" : "di3";
    table.on(G_SDIV).libcall(twoWords, "__div" + mode);
    table.on(G_UDIV).libcall(twoWords, "__udiv" + mode);
    table.on(G_SREM).libcall(twoWords, "__mod" + mode);
    table.on(G_UREM).libcall(twoWords, "__umod" + mode);
    table
        .on(G_CONSTANT, G_IMPLICIT_DEF, G_FREEZE, G_CONSTANT_FOLD_BARRIER)
        .widen(0)
        .narrow(0)
        .legal();
    table.on(G_ADD, G_SUB, G_MUL, G_SDIV, G_UDIV, G_SMULH, G_UMULH).widen(0).narrow(0).legal();
    table.on(G_SREM, G_UREM).widen(0).narrow(0).lower();
    table
        .on(G_UADDO, G_SADDO, G_USUBO, G_SSUBO, G_UADDE, G_SADDE, G_USUBE, G_SSUBE)
        .widen(0)
        .narrow(0)
        .convert(1, types.condition())
        .legal();
    table.on(G_SDIVREM, G_UDIVREM, G_ABS, G_ABDS, G_ABDU).widen(0).lower();
    table.on(G_SMIN, G_SMAX, G_UMIN, G_UMAX).widen(0).lower();
    table.on(G_UADDSAT, G_SADDSAT, G_USUBSAT, G_SSUBSAT).widen(0).lower();
    table.on(G_UAVGFLOOR, G_UAVGCEIL, G_SAVGFLOOR, G_SAVGCEIL).widen(0).lower();
    table.on(G_SCMP, G_UCMP).widen(1).lower();
    table.on(G_ICMP).widen(1).narrow(1).convert(0, types.condition()).legal();
    table.on(G_SELECT).convert(1, types.condition()).widen(0).narrow(0).legal();
  }

  private static void bits(Legality.Table table, RegisterTypes types) {
    table.on(G_AND, G_OR, G_XOR, G_SEXT_INREG, G_BSWAP, G_BITREVERSE).widen(0).narrow(0).legal();
    table.on(G_SHL, G_LSHR, G_ASHR).widen(0).convert(1, types.word()).narrow(0).legal();
    table.on(G_SBFX, G_UBFX).widen(0).convert(1, at -> types.part(at.type(0).bits())).lower();
    table.on(G_CTLZ).widen(1).narrow(1).convert(0, at -> at.type(1)).legal();
    table.on(G_CTLZ_ZERO_UNDEF, G_CTTZ, G_CTTZ_ZERO_UNDEF, G_CTPOP).widen(1).narrow(1).lower();
  }

  private static void memoryAndControl(Legality.Table table, RegisterTypes types) {
    Type word = types.word();
    table
        .on(G_LOAD, G_ZEXTLOAD, G_SEXTLOAD, G_STORE)
        .lowerIf(at -> !isOneAccess(at, word))
        .widen(0)
        .legal();
    table
        .on(G_INDEXED_LOAD, G_INDEXED_ZEXTLOAD, G_INDEXED_SEXTLOAD, G_INDEXED_STORE)
        .convert(2, word)
        .lowerIf(at -> !isOneAccess(at, word) || !table.listsWriteBack(at));
    table.on(G_INDEXED_LOAD, G_INDEXED_ZEXTLOAD, G_INDEXED_SEXTLOAD).widen(0).legal();
    table.on(G_INDEXED_STORE).widen(1).legal();
    table.on(G_PTR_ADD, G_PTRMASK, G_INTTOPTR).convert(1, word).legal();
    table.on(G_PTRTOINT).convert(0, word).legal();
    table.on(G_BRCOND).convert(0, types.condition()).legal();
    table.on(G_FRAME_INDEX, G_BR).legal();
  }

  private static boolean isOneAccess(Instruction access, Type word) {
    Type value = Indexing.valueType(access);
    int stored = access.access().type().bits();
    return Integer.bitCount(stored) == 1
        && stored >= (value.isPointer() ? value.bits() : Byte.SIZE)
        && stored <= value.bits()
        && value.bits() <= word.bits();
  }
}
