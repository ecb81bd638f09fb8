package dev.miracle.selector.aarch64.simd;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static dev.miracle.selector.mir.Type.*;

import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import java.util.List;
import java.util.Set;

/** The float and vector operations that selection handles. The legalizer rewrites all others. */
public final class SimdLegality {
  private static final List<Type> SINGLE_AND_DOUBLE = List.of(S32, S64);
  private static final Type[] FLOAT_VECTORS = {vector(2, S32), vector(4, S32), vector(2, S64)};

  /** NEON has the others only by swapping the operands or inverting the result. */
  private static final Set<Operand> VECTOR_PREDICATES =
      Set.of(
          IntPredicate.EQ,
          IntPredicate.SGT,
          IntPredicate.SGE,
          IntPredicate.UGT,
          IntPredicate.UGE,
          FloatPredicate.OEQ,
          FloatPredicate.OGT,
          FloatPredicate.OGE);

  private SimdLegality() {}

  /** These rows must come before the integer ones. */
  public static void addTo(Legality.Table table) {
    floatArithmetic(table);
    conversions(table);
    integerVectors(table);
    lanes(table);
  }

  private static void floatArithmetic(Legality.Table table) {
    for (var opcode :
        List.of(
            G_FABS,
            G_FNEG,
            G_FSQRT,
            G_FCANONICALIZE,
            G_FADD,
            G_FSUB,
            G_FMUL,
            G_FDIV,
            G_FMA,
            G_FCEIL,
            G_FFLOOR,
            G_FRINT,
            G_FNEARBYINT,
            G_INTRINSIC_TRUNC,
            G_INTRINSIC_ROUND,
            G_INTRINSIC_ROUNDEVEN,
            G_FMINNUM,
            G_FMAXNUM,
            G_FMINNUM_IEEE,
            G_FMAXNUM_IEEE,
            G_FMINIMUM,
            G_FMAXIMUM,
            G_FMINIMUMNUM,
            G_FMAXIMUMNUM)) {
      table.on(opcode).legalFor(S32, S64);
      table.onVectors(opcode).legalFor(FLOAT_VECTORS);
    }
    table.on(G_FCMP).lowerIf(SimdLegality::isDecided).convert(0, S32).legalFor(1, S32, S64);
    table.onVectors(G_FCMP).legalIf(at -> hasVectorPredicate(at) && laneBits(at, 2) >= 32);
    table
        .onVectors(G_VECREDUCE_FMIN, G_VECREDUCE_FMAX, G_VECREDUCE_FMINIMUM, G_VECREDUCE_FMAXIMUM)
        .legalFor(1, FLOAT_VECTORS);
  }

  private static void conversions(Legality.Table table) {
    table.on(G_FPEXT).legalForPairs(SINGLE_AND_DOUBLE, List.of(S16, S32));
    table.on(G_FPTRUNC).legalForPairs(List.of(S16, S32), SINGLE_AND_DOUBLE);
    table.onVectors(G_FPEXT).legalIf(at -> laneBits(at, 1) >= 16 && doubles(at, 1, 0));
    table.onVectors(G_FPTRUNC).legalIf(at -> laneBits(at, 0) >= 16 && doubles(at, 0, 1));
    table
        .on(G_FPTOSI, G_FPTOUI, G_FPTOSI_SAT, G_FPTOUI_SAT, G_SITOFP, G_UITOFP)
        .legalForPairs(SINGLE_AND_DOUBLE, SINGLE_AND_DOUBLE);
    table
        .on(G_LROUND, G_LLROUND, G_INTRINSIC_LRINT, G_INTRINSIC_LLRINT)
        .legalForPairs(SINGLE_AND_DOUBLE, SINGLE_AND_DOUBLE);
    table
        .onVectors(G_FPTOSI, G_FPTOUI, G_FPTOSI_SAT, G_FPTOUI_SAT, G_SITOFP, G_UITOFP)
        .legalIf(at -> at.type(0) == at.type(1) && laneBits(at, 0) >= 32);
    table.onVectors(G_SEXT, G_ZEXT, G_ANYEXT).legalIf(at -> doubles(at, 1, 0));
    table
        .onVectors(G_TRUNC, G_TRUNC_SSAT_S, G_TRUNC_SSAT_U, G_TRUNC_USAT_U)
        .legalIf(at -> doubles(at, 0, 1));
  }

  private static void integerVectors(Legality.Table table) {
    table.onVectors(G_ADD, G_SUB, G_MUL, G_ABS, G_SADDSAT, G_UADDSAT, G_SSUBSAT, G_USUBSAT).legal();
    table.onVectors(G_AND, G_OR, G_XOR, G_SHL, G_LSHR, G_ASHR, G_SELECT).legal();
    table.onVectors(G_CTPOP, G_BSWAP, G_BITREVERSE, G_VECREDUCE_ADD).legal();
    table.onVectors(G_ICMP).legalIf(SimdLegality::hasVectorPredicate);
    table
        .onVectors(
            G_SMIN,
            G_SMAX,
            G_UMIN,
            G_UMAX,
            G_ABDS,
            G_ABDU,
            G_SMULH,
            G_UMULH,
            G_CTLZ,
            G_SAVGFLOOR,
            G_UAVGFLOOR,
            G_SAVGCEIL,
            G_UAVGCEIL,
            G_VECREDUCE_SMIN,
            G_VECREDUCE_SMAX,
            G_VECREDUCE_UMIN,
            G_VECREDUCE_UMAX)
        .legalIf(at -> laneBits(at, 1) < 64);
    // The only instruction that counts ones is a vector one.
    table
        .on(G_CTPOP)
        .convert(0, at -> at.type(SINGLE_AND_DOUBLE.contains(at.type(1)) ? 1 : 0))
        .legalFor(1, S32, S64);
  }

  private static void lanes(Legality.Table table) {
    table.onVectors(G_SHUFFLE_VECTOR, G_CONCAT_VECTORS, G_UNMERGE_VALUES).legal();
  }

  private static int laneBits(Instruction instruction, int operand) {
    return instruction.type(operand).element().bits();
  }

  private static boolean doubles(Instruction resize, int narrow, int wide) {
    return laneBits(resize, wide) == 2 * laneBits(resize, narrow);
  }

  private static boolean hasVectorPredicate(Instruction compare) {
    return VECTOR_PREDICATES.contains(compare.operand(1));
  }

  private static boolean isDecided(Instruction compare) {
    return compare.operand(1) == FloatPredicate.TRUE || compare.operand(1) == FloatPredicate.FALSE;
  }
}
