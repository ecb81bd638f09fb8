package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static dev.miracle.selector.mir.GenericOpcode.G_ABDS;
import static dev.miracle.selector.mir.GenericOpcode.G_ABDU;
import static dev.miracle.selector.mir.GenericOpcode.G_ABS;
import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_ASHR;
import static dev.miracle.selector.mir.GenericOpcode.G_BITREVERSE;
import static dev.miracle.selector.mir.GenericOpcode.G_BR;
import static dev.miracle.selector.mir.GenericOpcode.G_BRCOND;
import static dev.miracle.selector.mir.GenericOpcode.G_BSWAP;
import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT;
import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT_FOLD_BARRIER;
import static dev.miracle.selector.mir.GenericOpcode.G_CTLZ;
import static dev.miracle.selector.mir.GenericOpcode.G_CTLZ_ZERO_UNDEF;
import static dev.miracle.selector.mir.GenericOpcode.G_CTPOP;
import static dev.miracle.selector.mir.GenericOpcode.G_CTTZ;
import static dev.miracle.selector.mir.GenericOpcode.G_CTTZ_ZERO_UNDEF;
import static dev.miracle.selector.mir.GenericOpcode.G_FRAME_INDEX;
import static dev.miracle.selector.mir.GenericOpcode.G_FREEZE;
import static dev.miracle.selector.mir.GenericOpcode.G_ICMP;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_INDEXED_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_INDEXED_SEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_INDEXED_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_INDEXED_ZEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_INTTOPTR;
import static dev.miracle.selector.mir.GenericOpcode.G_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_LSHR;
import static dev.miracle.selector.mir.GenericOpcode.G_MUL;
import static dev.miracle.selector.mir.GenericOpcode.G_OR;
import static dev.miracle.selector.mir.GenericOpcode.G_PTRMASK;
import static dev.miracle.selector.mir.GenericOpcode.G_PTRTOINT;
import static dev.miracle.selector.mir.GenericOpcode.G_PTR_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_SADDE;
import static dev.miracle.selector.mir.GenericOpcode.G_SADDO;
import static dev.miracle.selector.mir.GenericOpcode.G_SADDSAT;
import static dev.miracle.selector.mir.GenericOpcode.G_SAVGCEIL;
import static dev.miracle.selector.mir.GenericOpcode.G_SAVGFLOOR;
import static dev.miracle.selector.mir.GenericOpcode.G_SBFX;
import static dev.miracle.selector.mir.GenericOpcode.G_SCMP;
import static dev.miracle.selector.mir.GenericOpcode.G_SDIV;
import static dev.miracle.selector.mir.GenericOpcode.G_SDIVREM;
import static dev.miracle.selector.mir.GenericOpcode.G_SELECT;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT_INREG;
import static dev.miracle.selector.mir.GenericOpcode.G_SHL;
import static dev.miracle.selector.mir.GenericOpcode.G_SMAX;
import static dev.miracle.selector.mir.GenericOpcode.G_SMIN;
import static dev.miracle.selector.mir.GenericOpcode.G_SMULH;
import static dev.miracle.selector.mir.GenericOpcode.G_SREM;
import static dev.miracle.selector.mir.GenericOpcode.G_SSUBE;
import static dev.miracle.selector.mir.GenericOpcode.G_SSUBO;
import static dev.miracle.selector.mir.GenericOpcode.G_SSUBSAT;
import static dev.miracle.selector.mir.GenericOpcode.G_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_SUB;
import static dev.miracle.selector.mir.GenericOpcode.G_UADDE;
import static dev.miracle.selector.mir.GenericOpcode.G_UADDO;
import static dev.miracle.selector.mir.GenericOpcode.G_UADDSAT;
import static dev.miracle.selector.mir.GenericOpcode.G_UAVGCEIL;
import static dev.miracle.selector.mir.GenericOpcode.G_UAVGFLOOR;
import static dev.miracle.selector.mir.GenericOpcode.G_UBFX;
import static dev.miracle.selector.mir.GenericOpcode.G_UCMP;
import static dev.miracle.selector.mir.GenericOpcode.G_UDIV;
import static dev.miracle.selector.mir.GenericOpcode.G_UDIVREM;
import static dev.miracle.selector.mir.GenericOpcode.G_UMAX;
import static dev.miracle.selector.mir.GenericOpcode.G_UMIN;
import static dev.miracle.selector.mir.GenericOpcode.G_UMULH;
import static dev.miracle.selector.mir.GenericOpcode.G_UREM;
import static dev.miracle.selector.mir.GenericOpcode.G_USUBE;
import static dev.miracle.selector.mir.GenericOpcode.G_USUBO;
import static dev.miracle.selector.mir.GenericOpcode.G_USUBSAT;
import static dev.miracle.selector.mir.GenericOpcode.G_XOR;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXTLOAD;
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
