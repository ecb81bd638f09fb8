package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** The tables that say how each opcode is narrowed, and how it is lowered. */
final class Expansions {
  static final Expansions NARROWINGS =
      new Expansions(Expansions::refuse)
          .with(Narrowing::constant, G_CONSTANT)
          .with(Narrowing::undefined, G_IMPLICIT_DEF)
          .with(Narrowing::unary, G_FREEZE, G_CONSTANT_FOLD_BARRIER, G_BSWAP, G_BITREVERSE)
          .with(Narrowing::bitwise, G_AND, G_OR, G_XOR)
          .with(Narrowing::select, G_SELECT)
          .with(Narrowing::signExtendInRegister, G_SEXT_INREG)
          .with(Narrowing::compare, G_ICMP)
          .with(Narrowing::addOrSubtract, G_ADD, G_SUB)
          .with(Narrowing::overflow, G_UADDO, G_SADDO, G_USUBO, G_SSUBO)
          .with(Narrowing::overflow, G_UADDE, G_SADDE, G_USUBE, G_SSUBE)
          .with(Products::narrow, G_MUL)
          .with(Products::narrowHigh, G_SMULH, G_UMULH)
          .with(Division::narrow, G_SDIV, G_UDIV, G_SREM, G_UREM)
          .with(Shifts::narrow, G_SHL, G_LSHR, G_ASHR)
          .with(BitCounts::narrowLeading, G_CTLZ, G_CTLZ_ZERO_UNDEF)
          .with(BitCounts::narrowTrailing, G_CTTZ, G_CTTZ_ZERO_UNDEF)
          .with(BitCounts::narrowPopulation, G_CTPOP);

  static final Expansions LOWERINGS =
      new Expansions((e, instruction) -> RareLowerings.TABLE.apply(e, instruction))
          .with(Arithmetic::minimum, G_SMIN, G_UMIN)
          .with(Arithmetic::maximum, G_SMAX, G_UMAX)
          .with(Arithmetic::absolute, G_ABS)
          .with(Arithmetic::absoluteDifference, G_ABDS, G_ABDU)
          .with(Arithmetic::threeWay, G_SCMP, G_UCMP)
          .with(Saturation::addOrSubtract, G_UADDSAT, G_SADDSAT, G_USUBSAT, G_SSUBSAT)
          .with(Saturation::shift, G_USHLSAT, G_SSHLSAT)
          .with(Saturation::truncate, G_TRUNC_SSAT_S, G_TRUNC_SSAT_U, G_TRUNC_USAT_U)
          .with(Products::high, G_SMULH, G_UMULH)
          .with(Products::overflow, G_SMULO, G_UMULO)
          .with(Products::fixedPoint, G_SMULFIX, G_UMULFIX, G_SMULFIXSAT, G_UMULFIXSAT)
          .with(Division::remainder, G_SREM, G_UREM, G_SDIVREM, G_UDIVREM)
          .with(Division::fixedPoint, G_SDIVFIX, G_UDIVFIX, G_SDIVFIXSAT, G_UDIVFIXSAT)
          .with(Funnels::rotate, G_ROTL, G_ROTR)
          .with(Funnels::funnel, G_FSHL, G_FSHR)
          .with(Shifts::bitField, G_SBFX, G_UBFX)
          .with(BitCounts::leading, G_CTLZ_ZERO_UNDEF)
          .with(BitCounts::trailing, G_CTTZ, G_CTTZ_ZERO_UNDEF)
          .with(BitCounts::population, G_CTPOP)
          .with(MemoryAccesses::load, G_LOAD, G_ZEXTLOAD, G_SEXTLOAD)
          .with(MemoryAccesses::store, G_STORE)
          .with(MemoryAccesses::indexedLoad, G_INDEXED_LOAD, G_INDEXED_ZEXTLOAD, G_INDEXED_SEXTLOAD)
          .with(MemoryAccesses::indexedStore, G_INDEXED_STORE)
          .with(Arithmetic::overflow, G_UADDO, G_SADDO, G_USUBO, G_SSUBO)
          .with(Arithmetic::average, G_UAVGFLOOR, G_UAVGCEIL, G_SAVGFLOOR, G_SAVGCEIL)
          .with(Shifts::signExtendInRegister, G_SEXT_INREG);

  private final BiConsumer<Emitter, Instruction> otherwise;
  private final Map<GenericOpcode, BiConsumer<Emitter, Instruction>> byOpcode =
      new EnumMap<>(GenericOpcode.class);

  Expansions(BiConsumer<Emitter, Instruction> otherwise) {
    this.otherwise = otherwise;
  }

  Expansions with(BiConsumer<Emitter, Instruction> expansion, GenericOpcode... opcodes) {
    return with(expansion, Set.of(opcodes));
  }

  Expansions with(BiConsumer<Emitter, Instruction> expansion, Set<GenericOpcode> opcodes) {
    for (GenericOpcode opcode : opcodes) {
      byOpcode.put(opcode, expansion);
    }
    return this;
  }

  void apply(Emitter e, Instruction instruction) {
    byOpcode.getOrDefault((GenericOpcode) instruction.opcode(), otherwise).accept(e, instruction);
  }

  @SuppressWarnings("DoNotCallSuggester") // Throwing is this expansion's job.
  static void refuse(Emitter e, Instruction instruction) {
    throw new UnsupportedException(instruction.opcode().name());
  }
}
