package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_ABS;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_CTLZ;
import static dev.miracle.selector.mir.GenericOpcode.G_CTLZ_ZERO_UNDEF;
import static dev.miracle.selector.mir.GenericOpcode.G_CTTZ;
import static dev.miracle.selector.mir.GenericOpcode.G_CTTZ_ZERO_UNDEF;
import static dev.miracle.selector.mir.GenericOpcode.G_ICMP;
import static dev.miracle.selector.mir.GenericOpcode.G_LSHR;
import static dev.miracle.selector.mir.GenericOpcode.G_MUL;
import static dev.miracle.selector.mir.GenericOpcode.G_OR;
import static dev.miracle.selector.mir.GenericOpcode.G_ROTL;
import static dev.miracle.selector.mir.GenericOpcode.G_SHL;
import static dev.miracle.selector.mir.GenericOpcode.G_XOR;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.List;

/** Arithmetic, comparisons and casts of integers and pointers. */
final class IntegerOperations {
  private IntegerOperations() {}

  static void addTo(OperationTable table) {
    table.opcodes(
        "",
        "add sub mul udiv sdiv urem srem shl lshr ashr and or xor trunc zext sext"
            + " ptrtoint ptrtoaddr=ptrtoint inttoptr",
        IntegerOperations::direct);
    table.opcodes(
        "llvm.",
        "smin smax umin umax ctpop bswap bitreverse fshl fshr scmp ucmp ptrmask"
            + " sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat",
        IntegerOperations::direct);
    table.opcodes(
        "llvm.",
        "sadd.with.overflow=saddo uadd.with.overflow=uaddo ssub.with.overflow=ssubo"
            + " usub.with.overflow=usubo smul.with.overflow=smulo umul.with.overflow=umulo",
        IntegerOperations::withOverflow);
    table.opcodes(
        "llvm.",
        "smul.fix umul.fix sdiv.fix udiv.fix smul.fix.sat umul.fix.sat sdiv.fix.sat"
            + " udiv.fix.sat",
        IntegerOperations::fixedPoint);
    table.value("llvm.ctlz", site -> count(site, G_CTLZ, G_CTLZ_ZERO_UNDEF));
    table.value("llvm.cttz", site -> count(site, G_CTTZ, G_CTTZ_ZERO_UNDEF));
    table.value("llvm.abs", IntegerOperations::absolute);
    table.value("llvm.clmul", IntegerOperations::carrylessProduct);
    table.value("llvm.pext", IntegerOperations::extractBits);
    table.value("llvm.pdep", IntegerOperations::depositBits);
    table.opcodes("llvm.masked.", "udiv sdiv urem srem", IntegerOperations::maskedDivision);
    table.value(
        "icmp",
        site ->
            site.emit()
                .build(
                    G_ICMP,
                    site.flags(),
                    site.type(),
                    site.predicate(IntPredicate.class),
                    site.value(0),
                    site.value(1)));
    table.value("bitcast addrspacecast", site -> site.emit().cast(site.type(), site.value(0)));
  }

  private static List<VirtualRegister> direct(OperationSite site, GenericOpcode opcode) {
    return List.of(
        site.emit()
            .build(
                opcode, site.flags(), site.type(), site.values(opcode.form().operandCount() - 1)));
  }

  private static List<VirtualRegister> withOverflow(OperationSite site, GenericOpcode opcode) {
    List<Type> types = site.scope().leaves(site.result()).stream().map(Leaf::type).toList();
    return site.emit().buildAll(opcode, 0, types, site.values(2));
  }

  private static List<VirtualRegister> fixedPoint(OperationSite site, GenericOpcode opcode) {
    long scale = site.constant(2);
    if (scale < 0 || scale > site.type().element().bits()) {
      throw site.unsupported("with the scale " + scale);
    }
    return List.of(
        site.emit().build(opcode, site.type(), site.value(0), site.value(1), new Immediate(scale)));
  }

  private static VirtualRegister count(
      OperationSite site, GenericOpcode total, GenericOpcode partial) {
    return site.emit().build(isSecondSet(site) ? partial : total, site.type(), site.value(0));
  }

  /** LLVM reads a call that lacks the flag as if it were clear. */
  private static boolean isSecondSet(OperationSite site) {
    return site.count() > 1 && site.constant(1) != 0;
  }

  private static VirtualRegister absolute(OperationSite site) {
    VirtualRegister value = site.value(0);
    BigInteger minimum = BigInteger.ONE.shiftLeft(value.type().element().bits() - 1);
    return site.emit()
        .build(
            G_ABS, site.type(), isSecondSet(site) ? site.emit().excluding(value, minimum) : value);
  }

  /** A lane that is off is poison, and cannot divide by zero. */
  private static List<VirtualRegister> maskedDivision(OperationSite site, GenericOpcode opcode) {
    Emitter emit = site.emit();
    VirtualRegister mask = site.value(2);
    VirtualRegister divisor = emit.select(mask, site.value(1), emit.constant(site.type(), 1));
    return List.of(
        emit.select(mask, emit.binary(opcode, site.value(0), divisor), emit.poison(site.type())));
  }

  private static VirtualRegister extractBits(OperationSite site) {
    Emitter emit = site.emit();
    VirtualRegister packed = emit.constant(site.type(), 0);
    for (int bit = site.type().element().bits() - 1; bit >= 0; bit--) {
      VirtualRegister isChosen = maskBit(site, bit);
      VirtualRegister next = emit.binary(G_AND, emit.binary(G_LSHR, site.value(0), bit), isChosen);
      packed = emit.binary(G_OR, emit.binary(G_ROTL, packed, isChosen), next);
    }
    return packed;
  }

  private static VirtualRegister depositBits(OperationSite site) {
    Emitter emit = site.emit();
    VirtualRegister rest = site.value(0);
    VirtualRegister spread = emit.constant(site.type(), 0);
    for (int bit = 0; bit < site.type().element().bits(); bit++) {
      VirtualRegister isChosen = maskBit(site, bit);
      spread =
          emit.binary(G_OR, spread, emit.binary(G_SHL, emit.binary(G_AND, rest, isChosen), bit));
      rest = emit.binary(G_LSHR, rest, isChosen);
    }
    return spread;
  }

  /** Of the second operand, as 0 or 1. */
  private static VirtualRegister maskBit(OperationSite site, int bit) {
    return site.emit().binary(G_AND, site.emit().binary(G_LSHR, site.value(1), bit), 1);
  }

  private static VirtualRegister carrylessProduct(OperationSite site) {
    Emitter emit = site.emit();
    VirtualRegister left = site.value(0);
    VirtualRegister right = site.value(1);
    VirtualRegister product = emit.constant(site.type(), 0);
    for (int bit = 0; bit < site.type().element().bits(); bit++) {
      VirtualRegister factor =
          emit.binary(G_AND, right, emit.constant(site.type(), BigInteger.ONE.shiftLeft(bit)));
      product = emit.binary(G_XOR, product, emit.binary(G_MUL, left, factor));
    }
    return product;
  }
}
