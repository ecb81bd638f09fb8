package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.FunctionFeatures;
import dev.miracle.fuzz.generate.WidthClass;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Counts that a worker gathers and the campaign adds up. They travel as JSON, field by field. */
public final class SearchCounts {
  /** Why a generated function was not compiled. */
  public enum Skip {
    REPEATED,
    BEYOND_BACKEND,
    LIKE_FOUND_BUG
  }

  public static final int WIDTH_CLASSES = WidthClass.values().length;

  /** Reasons quote compilers, so there is no end to them. */
  private static final int MOST_REASONS = 500;

  public long functions;
  public long executions;
  public long instructions;
  public long reachingInstructions;
  public int leastInstructions = Integer.MAX_VALUE;
  public long inputs;
  public long fullyDefinedInputs;

  /** The sum of the functions' fingerprints, which does not depend on their order. */
  public long digest;

  public long[] verdicts = new long[Verdict.Kind.values().length];
  public long[] skips = new long[Skip.values().length];

  /** Executed instructions, by opcode and then by class of width. */
  public long[] opcodes = new long[GenericOpcode.values().length * WIDTH_CLASSES];

  public Set<Integer> firedRules = new TreeSet<>();
  public SortedMap<String, Long> unsupported = new TreeMap<>();
  public SortedMap<String, Long> inconclusive = new TreeMap<>();
  public SortedMap<String, Long> cpuNanos = new TreeMap<>();

  public void count(MachineFunction function, long fingerprint, Verdict verdict) {
    int size = function.instructionCount();
    functions++;
    digest += fingerprint;
    instructions += size;
    leastInstructions = Math.min(leastInstructions, size);
    reachingInstructions += FunctionFeatures.instructionsReachingOutput(function);
    verdicts[verdict.kind().ordinal()]++;
    if (verdict instanceof Verdict.Pass pass) {
      inputs += pass.tried();
      fullyDefinedInputs += pass.fullyDefined();
      countOpcodes(function);
    } else if (verdict instanceof Verdict.Miscompile) {
      countOpcodes(function);
    } else if (verdict instanceof Verdict.Inconclusive nothing) {
      inputs += nothing.tried();
      addReason(inconclusive, withoutNumbering(verdict), 1);
    } else if (verdict instanceof Verdict.Unsupported) {
      addReason(unsupported, withoutNumbering(verdict), 1);
    }
  }

  private static String withoutNumbering(Verdict verdict) {
    return verdict.detail().replaceAll("%\\d+", "%_");
  }

  private void countOpcodes(MachineFunction function) {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() instanceof GenericOpcode opcode) {
          opcodes[opcode.ordinal() * WIDTH_CLASSES + WidthClass.ofValue(at).ordinal()]++;
        }
      }
    }
  }

  private static void addReason(Map<String, Long> reasons, String reason, long count) {
    boolean fits = reasons.size() < MOST_REASONS || reasons.containsKey(reason);
    reasons.merge(fits ? reason : "other reasons", count, Long::sum);
  }

  public void add(SearchCounts other) {
    functions += other.functions;
    executions += other.executions;
    instructions += other.instructions;
    reachingInstructions += other.reachingInstructions;
    leastInstructions = Math.min(leastInstructions, other.leastInstructions);
    inputs += other.inputs;
    fullyDefinedInputs += other.fullyDefinedInputs;
    digest += other.digest;
    add(verdicts, other.verdicts);
    add(skips, other.skips);
    add(opcodes, other.opcodes);
    firedRules.addAll(other.firedRules);
    other.unsupported.forEach((reason, count) -> addReason(unsupported, reason, count));
    other.inconclusive.forEach((reason, count) -> addReason(inconclusive, reason, count));
    other.cpuNanos.forEach((stage, nanos) -> cpuNanos.merge(stage, nanos, Long::sum));
  }

  private static void add(long[] sums, long[] more) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += more[i];
    }
  }
}
