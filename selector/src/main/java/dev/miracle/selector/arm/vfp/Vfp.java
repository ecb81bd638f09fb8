package dev.miracle.selector.arm.vfp;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static dev.miracle.selector.mir.Type.S16;
import static dev.miracle.selector.mir.Type.S32;
import static dev.miracle.selector.mir.Type.S64;

import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.arm.select.Extension;
import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.rules.RuleFile;
import java.util.List;

/**
 * Scalar floating point. The A profile computes on singles and doubles. The M profile has only
 * singles, but can round them and find their minima. Both convert halves to and from singles.
 */
public final class Vfp implements Extension {
  private final Arm machine;

  public Vfp(Arm machine) {
    this.machine = machine;
  }

  @Override
  public void addRows(Legality.Table table) {
    Type[] floats = machine.hasMve() ? new Type[] {S32} : new Type[] {S32, S64};
    table.on(G_FCONSTANT, G_FABS, G_FNEG, G_FSQRT).legalFor(floats);
    table.on(G_FADD, G_FSUB, G_FMUL, G_FDIV, G_FMA).legalFor(floats);
    table.on(G_FCMP).lowerIf(Vfp::isDecided).convert(0, S32).legalFor(1, floats);
    table.on(G_SITOFP, G_UITOFP).legalForPairs(List.of(floats), List.of(S32));
    table
        .on(G_FPTOSI, G_FPTOUI, G_FPTOSI_SAT, G_FPTOUI_SAT)
        .legalForPairs(List.of(S32), List.of(floats));
    table.on(G_FPEXT).legalForPair(S32, S16);
    table.on(G_FPTRUNC).legalForPair(S16, S32);
    if (machine.hasMve()) {
      table.on(G_FCEIL, G_FFLOOR, G_FRINT, G_FNEARBYINT).legalFor(S32);
      table.on(G_INTRINSIC_TRUNC, G_INTRINSIC_ROUND, G_INTRINSIC_ROUNDEVEN).legalFor(S32);
      table.on(G_FMINNUM, G_FMAXNUM, G_FMINNUM_IEEE, G_FMAXNUM_IEEE).legalFor(S32);
    } else {
      table.on(G_FPEXT).legalForPair(S64, S32);
      table.on(G_FPTRUNC).legalForPair(S32, S64);
    }
  }

  private static boolean isDecided(Instruction compare) {
    return compare.operand(1) == FloatPredicate.TRUE || compare.operand(1) == FloatPredicate.FALSE;
  }

  @Override
  public List<RuleFile> ruleFiles() {
    return List.of(RuleFile.resource(Vfp.class, "vfp.rules"));
  }

  @Override
  public boolean selectEarly(Instruction instruction, Builder builder) {
    return Halves.select(machine, instruction, builder);
  }
}
