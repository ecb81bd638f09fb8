package dev.miracle.selector.arm.mve;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static dev.miracle.selector.mir.Type.S1;
import static dev.miracle.selector.mir.Type.S16;
import static dev.miracle.selector.mir.Type.S32;
import static dev.miracle.selector.mir.Type.S64;
import static dev.miracle.selector.mir.Type.S8;
import static dev.miracle.selector.mir.Type.vector;

import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.legalize.VectorTypes;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import java.util.List;
import java.util.Set;

/** The vector operations that MVE's rules select. The legalizer rewrites all others. */
final class MveLegality {
  static final Type BYTES = vector(16, S8);
  static final Type HALVES = vector(8, S16);
  static final Type WORDS = vector(4, S32);

  /** These can be moved and combined bit by bit, but not computed on. */
  static final Type DOUBLEWORDS = vector(2, S64);

  static final VectorTypes TYPES =
      VectorTypes.promoting(
          List.of(BYTES, HALVES, WORDS, DOUBLEWORDS, vector(16, S1), vector(8, S1), vector(4, S1)),
          S32);

  private static final List<Type> INTEGERS = List.of(BYTES, HALVES, WORDS);
  private static final List<Type> FLOATS = List.of(HALVES, WORDS);

  /** The others need their operands swapped, or two comparisons. */
  private static final Set<Operand> FLOAT_PREDICATES =
      Set.of(
          FloatPredicate.OEQ,
          FloatPredicate.UNE,
          FloatPredicate.OGE,
          FloatPredicate.ULT,
          FloatPredicate.OGT,
          FloatPredicate.ULE);

  private MveLegality() {}

  static void addTo(Legality.Table table) {
    integers(table);
    floats(table);
    table.onVectors(G_AND, G_OR, G_XOR).legal();
    table.onVectors(G_SELECT).legalFor(BYTES, HALVES, WORDS);
    table.onVectors(G_SHUFFLE_VECTOR).legalIf(at -> Reversals.runOf(at) > 0);
  }

  private static void integers(Legality.Table table) {
    table
        .onVectors(
            G_ADD,
            G_SUB,
            G_MUL,
            G_SMULH,
            G_UMULH,
            G_SADDSAT,
            G_UADDSAT,
            G_SSUBSAT,
            G_USUBSAT,
            G_SMIN,
            G_UMIN,
            G_SMAX,
            G_UMAX,
            G_ABDS,
            G_ABDU,
            G_SAVGFLOOR,
            G_UAVGFLOOR,
            G_SAVGCEIL,
            G_UAVGCEIL,
            G_ABS,
            G_CTLZ,
            G_BITREVERSE,
            G_SHL,
            G_LSHR,
            G_ASHR)
        .legalFor(BYTES, HALVES, WORDS);
    table.onVectors(G_BSWAP).legalFor(HALVES, WORDS, DOUBLEWORDS);
    table.onVectors(G_SEXT_INREG).legalIf(MveLegality::extendsWholeBytes);
    table.onVectors(G_ICMP).legalIf(at -> INTEGERS.contains(at.type(2)) && !isUnsignedLess(at));
    table
        .onVectors(
            G_VECREDUCE_ADD, G_VECREDUCE_SMIN, G_VECREDUCE_UMIN, G_VECREDUCE_SMAX, G_VECREDUCE_UMAX)
        .legalFor(1, BYTES, HALVES, WORDS);
  }

  private static void floats(Legality.Table table) {
    table
        .onVectors(
            G_FADD,
            G_FSUB,
            G_FMUL,
            G_FMA,
            G_FMINNUM,
            G_FMAXNUM,
            G_FABS,
            G_FNEG,
            G_FFLOOR,
            G_FCEIL,
            G_FRINT,
            G_FNEARBYINT,
            G_INTRINSIC_ROUND,
            G_INTRINSIC_ROUNDEVEN,
            G_INTRINSIC_TRUNC)
        .legalFor(HALVES, WORDS);
    table
        .onVectors(G_SITOFP, G_UITOFP, G_FPTOSI, G_FPTOUI, G_FPTOSI_SAT, G_FPTOUI_SAT)
        .legalForPair(HALVES, HALVES)
        .legalForPair(WORDS, WORDS);
    table
        .onVectors(G_FCMP)
        .legalIf(at -> FLOATS.contains(at.type(2)) && FLOAT_PREDICATES.contains(at.operand(1)));
  }

  private static boolean extendsWholeBytes(Instruction extension) {
    long from = extension.immediate(2);
    return INTEGERS.contains(extension.type(0)) && (from == Byte.SIZE || from == Short.SIZE);
  }

  private static boolean isUnsignedLess(Instruction compare) {
    return compare.operand(1) == IntPredicate.ULT || compare.operand(1) == IntPredicate.ULE;
  }
}
