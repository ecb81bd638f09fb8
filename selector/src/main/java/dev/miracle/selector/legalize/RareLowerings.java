package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.OpcodeFact;

/** The lowerings beyond integer arithmetic, apart so that integer code never loads them. */
final class RareLowerings {
  static final Expansions TABLE =
      new Expansions((e, instruction) -> NeonOperations.TABLE.apply(e, instruction))
          .with(FloatArithmetic::integerConstant, G_FCONSTANT)
          .with(FloatArithmetic::compute, FloatArithmetic.COMPUTED)
          .with(
              FloatArithmetic::relax, GenericOpcode.where(opcode -> opcode.has(OpcodeFact.STRICT)))
          .with(FloatArithmetic::negate, G_FNEG)
          .with(FloatArithmetic::absolute, G_FABS)
          .with(FloatArithmetic::copySign, G_FCOPYSIGN)
          .with(FloatArithmetic::canonicalize, G_FCANONICALIZE)
          .with(FloatArithmetic::multiplyThenAdd, G_FMAD)
          .with(FloatArithmetic::sineAndCosine, G_FSINCOS)
          .with(FloatArithmetic::fractionAndInteger, G_FMODF)
          .with(FloatComparisons::compare, G_FCMP)
          .with(FloatComparisons::classTest, G_IS_FPCLASS)
          .with(
              FloatComparisons::extreme,
              GenericOpcode.where(
                  opcode -> opcode.isFloatMinOrMax() && opcode.form() == Form.BINARY))
          .with(FloatConversions::extend, G_FPEXT)
          .with(FloatConversions::truncate, G_FPTRUNC)
          .with(FloatConversions::fromInteger, G_SITOFP, G_UITOFP)
          .with(FloatConversions::toInteger, G_FPTOSI, G_FPTOUI)
          .with(FloatConversions::toSaturatedInteger, G_FPTOSI_SAT, G_FPTOUI_SAT)
          .with(FloatConversions::roundToInteger, G_LROUND, G_LLROUND)
          .with(FloatConversions::roundToInteger, G_INTRINSIC_LRINT, G_INTRINSIC_LLRINT)
          .with(Reductions::reduce, Reductions.OPCODES)
          .with(Atomics::readModifyWrite, Atomics.UPDATING)
          .with(Atomics::compareExchange, G_ATOMIC_CMPXCHG, G_ATOMIC_CMPXCHG_WITH_SUCCESS)
          .with(
              (e, withoutEffect) -> {},
              G_FENCE,
              G_PREFETCH,
              G_AARCH64_PREFETCH,
              G_AARCH64_RANGE_PREFETCH)
          .with(BulkMemory::copy, G_MEMCPY, G_MEMCPY_INLINE, G_MEMMOVE)
          .with(BulkMemory::fill, G_MEMSET, G_BZERO)
          .with(DynamicStack::allocate, G_DYN_STACKALLOC)
          .with(DynamicStack::save, G_STACKSAVE)
          .with(DynamicStack::restore, G_STACKRESTORE);

  private RareLowerings() {}
}
