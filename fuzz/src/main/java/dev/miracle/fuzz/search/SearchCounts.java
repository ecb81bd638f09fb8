package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.FunctionFeatures;
import dev.miracle.fuzz.generate.WidthClass;
import dev.miracle.fuzz.generate.ir.IrFeatures;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import java.util.HashMap;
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

  private static final int WIDTH_CLASSES = WidthClass.values().length;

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

  /** Executed instructions, by opcode or intrinsic and then by class of width. */
  public Map<String, long[]> opcodes = new HashMap<>();

  /** The verdicts on the edits of each file of seeds. */
  public SortedMap<String, long[]> seedVerdicts = new TreeMap<>();

  public Set<Integer> firedRules = new TreeSet<>();
  public SortedMap<String, Long> unsupported = new TreeMap<>();
  public SortedMap<String, Long> inconclusive = new TreeMap<>();
  public SortedMap<String, Long> cpuNanos = new TreeMap<>();

  public void count(GeneratedFunction function, Verdict verdict) {
    IrFeatures ir = function.ir();
    int size =
        ir == null ? function.program().function().instructionCount() : ir.operations().size();
    functions++;
    digest += function.fingerprint();
    instructions += size;
    leastInstructions = Math.min(leastInstructions, size);
    reachingInstructions +=
        ir == null
            ? FunctionFeatures.instructionsReachingOutput(function.program().function())
            : ir.instructionsReachingOutput();
    verdicts[verdict.kind().ordinal()]++;
    String seed = function.seed();
    if (seed != null) {
      seedVerdicts
          .computeIfAbsent(seed, key -> new long[verdicts.length])[verdict.kind().ordinal()]++;
    }
    if (verdict instanceof Verdict.Pass pass) {
      inputs += pass.tried();
      fullyDefinedInputs += pass.fullyDefined();
      countOpcodes(function);
    } else if (verdict instanceof Verdict.Miscompile) {
      countOpcodes(function);
    } else if (verdict instanceof Verdict.Inconclusive nothing) {
      inputs += nothing.tried();
      addReason(inconclusive, withoutNumbering(verdict), 1);
    } else if (verdict instanceof Verdict.Shared) {
      addReason(inconclusive, verdict.detail(), 1);
    } else if (verdict instanceof Verdict.Unsupported) {
      addReason(unsupported, withoutNumbering(verdict), 1);
    }
  }

  private static String withoutNumbering(Verdict verdict) {
    return verdict.detail().replaceAll(" on line \\d+", "").replaceAll("%[a-z]?\\d+", "%_");
  }

  private void countOpcodes(GeneratedFunction function) {
    IrFeatures ir = function.ir();
    if (ir != null) {
      for (IrFeatures.Operation operation : ir.operations()) {
        countOpcode(operation.word(), operation.width());
      }
      return;
    }
    for (Block block : function.program().function().blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() instanceof GenericOpcode opcode) {
          countOpcode(opcode.name(), WidthClass.of(at));
        }
      }
    }
  }

  private void countOpcode(String name, WidthClass width) {
    opcodes.computeIfAbsent(name, key -> new long[WIDTH_CLASSES])[width.ordinal()]++;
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

    add(seedVerdicts, other.seedVerdicts);
    firedRules.addAll(other.firedRules);
    other.unsupported.forEach((reason, count) -> addReason(unsupported, reason, count));
    other.inconclusive.forEach((reason, count) -> addReason(inconclusive, reason, count));
    other.cpuNanos.forEach((stage, nanos) -> cpuNanos.merge(stage, nanos, Long::sum));
  }

  private static void add(Map<String, long[]> sums, Map<String, long[]> more) {
    more.forEach((name, row) -> add(sums.computeIfAbsent(name, key -> new long[row.length]), row));
  }

  private static void add(long[] sums, long[] more) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += more[i];
    }
  }
}
