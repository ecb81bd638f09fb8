package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.BitSet;

/**
 * Learns which functions are likely to kill a run of llc, and how often runs are lost with them and
 * without. Kept apart in short runs, they leave the others to long and safe ones.
 */
final class CrashPredictor {
  /** Starting llc costs about as much as compiling this many functions. */
  private static final int START_UP_COST = 30;

  /** How far apart failures are taken to be until some have been seen. */
  private static final int PRESUMED_INTERVAL = 12_500;

  private static final int PRESUMED_RISKY_INTERVAL = 200;

  /** An opcode is a hazard where one in this many functions with it has lost a run. */
  private static final int HAZARD_ODDS = 400;

  /** And where that is this many times as often as for all functions. */
  private static final int EXCESS = 3;

  /** The instructions and intrinsics of LLVM IR share this many counters. */
  private static final int IR_KINDS = 1024;

  private static final int MIR_KINDS = GenericOpcode.values().length;

  private static final class Losses {
    long functions;
    long runs;

    Losses(long functions, long runs) {
      this.functions = functions;
      this.runs = runs;
    }
  }

  private final Losses safe = new Losses(PRESUMED_INTERVAL, 1);
  private final Losses risky = new Losses(PRESUMED_RISKY_INTERVAL, 1);

  // By opcode, and then by whether it yields a vector.
  private final long[] seen = new long[2 * (MIR_KINDS + IR_KINDS)];
  private final long[] lost = new long[seen.length];
  private long admitted;
  private long culprits;

  /** Counts a function on its way to llc, and says whether it is a risky one. */
  synchronized boolean admit(Program function) {
    BitSet kinds = kinds(function);
    double usual = (double) culprits / ++admitted;
    double least = Math.max(1.0 / HAZARD_ODDS, EXCESS * usual);
    boolean isRisky = false;
    for (int kind = kinds.nextSetBit(0); kind >= 0; kind = kinds.nextSetBit(kind + 1)) {
      isRisky |= lost[kind] > least * ++seen[kind];
    }
    losses(isRisky).functions++;
    return isRisky;
  }

  synchronized void countLostRun(boolean amongRisky) {
    losses(amongRisky).runs++;
  }

  synchronized void countCulprit(Program function) {
    culprits++;
    kinds(function).stream().forEach(kind -> lost[kind]++);
  }

  /** The size at which a run loses as much to starting as to failures, which take half of it. */
  synchronized int bestRunSize(boolean amongRisky) {
    Losses losses = losses(amongRisky);
    return (int) Math.sqrt(2.0 * START_UP_COST * losses.functions / losses.runs);
  }

  private Losses losses(boolean amongRisky) {
    return amongRisky ? risky : safe;
  }

  private static int kind(IrInstruction at) {
    int counter = MIR_KINDS + Math.floorMod(at.word().hashCode(), IR_KINDS);
    return 2 * counter + (at.type() instanceof IrType.Vector ? 1 : 0);
  }

  private static BitSet kinds(Program program) {
    BitSet kinds = new BitSet();
    if (program instanceof IrProgram ir) {
      ir.definition().instructions().forEach(at -> kinds.set(kind(at)));
      return kinds;
    }
    for (Block block : program.function().blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() instanceof GenericOpcode opcode) {
          boolean isVector =
              at.defCount() > 0
                  && at.operand(0) instanceof VirtualRegister result
                  && result.type().isVector();
          kinds.set(2 * opcode.ordinal() + (isVector ? 1 : 0));
        }
      }
    }
    return kinds;
  }
}
