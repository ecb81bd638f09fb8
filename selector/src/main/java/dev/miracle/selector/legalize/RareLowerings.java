package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static dev.miracle.selector.mir.GenericOpcode.G_AARCH64_PREFETCH;
import static dev.miracle.selector.mir.GenericOpcode.G_AARCH64_RANGE_PREFETCH;
import static dev.miracle.selector.mir.GenericOpcode.G_ATOMIC_CMPXCHG;
import static dev.miracle.selector.mir.GenericOpcode.G_ATOMIC_CMPXCHG_WITH_SUCCESS;
import static dev.miracle.selector.mir.GenericOpcode.G_BZERO;
import static dev.miracle.selector.mir.GenericOpcode.G_DYN_STACKALLOC;
import static dev.miracle.selector.mir.GenericOpcode.G_FABS;
import static dev.miracle.selector.mir.GenericOpcode.G_FCANONICALIZE;
import static dev.miracle.selector.mir.GenericOpcode.G_FCMP;
import static dev.miracle.selector.mir.GenericOpcode.G_FCONSTANT;
import static dev.miracle.selector.mir.GenericOpcode.G_FCOPYSIGN;
import static dev.miracle.selector.mir.GenericOpcode.G_FENCE;
import static dev.miracle.selector.mir.GenericOpcode.G_FMAD;
import static dev.miracle.selector.mir.GenericOpcode.G_FMAXIMUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMAXIMUMNUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMAXNUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMAXNUM_IEEE;
import static dev.miracle.selector.mir.GenericOpcode.G_FMINIMUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMINIMUMNUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMINNUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMINNUM_IEEE;
import static dev.miracle.selector.mir.GenericOpcode.G_FMODF;
import static dev.miracle.selector.mir.GenericOpcode.G_FNEG;
import static dev.miracle.selector.mir.GenericOpcode.G_FPEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_FPTOSI;
import static dev.miracle.selector.mir.GenericOpcode.G_FPTOSI_SAT;
import static dev.miracle.selector.mir.GenericOpcode.G_FPTOUI;
import static dev.miracle.selector.mir.GenericOpcode.G_FPTOUI_SAT;
import static dev.miracle.selector.mir.GenericOpcode.G_FPTRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_FSINCOS;
import static dev.miracle.selector.mir.GenericOpcode.G_INTRINSIC_LLRINT;
import static dev.miracle.selector.mir.GenericOpcode.G_INTRINSIC_LRINT;
import static dev.miracle.selector.mir.GenericOpcode.G_IS_FPCLASS;
import static dev.miracle.selector.mir.GenericOpcode.G_LLROUND;
import static dev.miracle.selector.mir.GenericOpcode.G_LROUND;
import static dev.miracle.selector.mir.GenericOpcode.G_MEMCPY;
import static dev.miracle.selector.mir.GenericOpcode.G_MEMCPY_INLINE;
import static dev.miracle.selector.mir.GenericOpcode.G_MEMMOVE;
import static dev.miracle.selector.mir.GenericOpcode.G_MEMSET;
import static dev.miracle.selector.mir.GenericOpcode.G_PREFETCH;
import static dev.miracle.selector.mir.GenericOpcode.G_SITOFP;
import static dev.miracle.selector.mir.GenericOpcode.G_STACKRESTORE;
import static dev.miracle.selector.mir.GenericOpcode.G_STACKSAVE;
import static dev.miracle.selector.mir.GenericOpcode.G_UITOFP;

/** The lowerings beyond integer arithmetic, apart so that integer code never loads them. */
final class RareLowerings {
  static final Expansions TABLE =
      new Expansions((e, instruction) -> NeonOperations.TABLE.apply(e, instruction))
          .with(FloatArithmetic::integerConstant, G_FCONSTANT)
          .with(FloatArithmetic::compute, FloatArithmetic.COMPUTED)
          .with(FloatArithmetic::relax, FloatArithmetic.STRICT.keySet())
          .with(FloatArithmetic::negate, G_FNEG)
          .with(FloatArithmetic::absolute, G_FABS)
          .with(FloatArithmetic::copySign, G_FCOPYSIGN)
          .with(FloatArithmetic::canonicalize, G_FCANONICALIZE)
          .with(FloatArithmetic::multiplyThenAdd, G_FMAD)
          .with(FloatArithmetic::sineAndCosine, G_FSINCOS)
          .with(FloatArithmetic::fractionAndInteger, G_FMODF)
          .with(FloatComparisons::compare, G_FCMP)
          .with(FloatComparisons::classTest, G_IS_FPCLASS)
          .with(FloatComparisons::extreme, G_FMINNUM, G_FMAXNUM, G_FMINNUM_IEEE, G_FMAXNUM_IEEE)
          .with(FloatComparisons::extreme, G_FMINIMUM, G_FMAXIMUM, G_FMINIMUMNUM, G_FMAXIMUMNUM)
          .with(FloatConversions::extend, G_FPEXT)
          .with(FloatConversions::truncate, G_FPTRUNC)
          .with(FloatConversions::fromInteger, G_SITOFP, G_UITOFP)
          .with(FloatConversions::toInteger, G_FPTOSI, G_FPTOUI)
          .with(FloatConversions::toSaturatedInteger, G_FPTOSI_SAT, G_FPTOUI_SAT)
          .with(FloatConversions::roundToInteger, G_LROUND, G_LLROUND)
          .with(FloatConversions::roundToInteger, G_INTRINSIC_LRINT, G_INTRINSIC_LLRINT)
          .with(Reductions::reduce, Reductions.STEPS.keySet())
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
