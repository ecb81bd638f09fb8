package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.selector.mir.MachineFunction;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * The CPU time that one run of llc gets.
 *
 * @param each for any one function of several, after llc has reported the end of another
 */
record RunTimeLimits(Duration total, Duration each) {
  // The time for each byte of text. A run of many functions can afford to be tight, since one that
  // it blames for hanging gets a second chance alone.
  private static final Duration SHARED = Duration.ofNanos(3_000);

  /** A function alone gets the time limit once more for each so many bytes. */
  private static final int BYTES_PER_LIMIT = 25_000;

  /** Of the time limit, what a function gets among others: still a hundred times the usual. */
  private static final int SHARE = 25;

  private static final Duration LEAST_SHARE = Duration.ofMillis(80);

  /** It gets the time limit once more for each so many instructions. */
  private static final int INSTRUCTIONS_PER_LIMIT = 5000;

  private static final int FILE_INSTRUCTIONS_PER_LIMIT = 500;

  static RunTimeLimits of(Duration timeout, List<Program> functions, LlcInput source) {
    boolean alone = functions.size() == 1;
    Duration perByte = alone ? timeout.dividedBy(BYTES_PER_LIMIT) : SHARED;
    Duration total = timeout.plus(perByte.multipliedBy(source.text().length()));
    long longest = functions.stream().mapToLong(RunTimeLimits::work).max().orElse(0);
    Duration share = Collections.max(List.of(LEAST_SHARE, timeout.dividedBy(SHARE)));
    Duration forSize = timeout.multipliedBy(longest).dividedBy(INSTRUCTIONS_PER_LIMIT);
    return new RunTimeLimits(total, alone ? total : share.plus(forSize));
  }

  /** No function of a user's file gets a second chance, so each has the whole limit at once. */
  static RunTimeLimits ofFile(Duration timeout, List<Program> programs, LlcInput source) {
    Duration total =
        timeout.plus(timeout.dividedBy(BYTES_PER_LIMIT).multipliedBy(source.text().length()));
    long longest = programs.stream().mapToLong(RunTimeLimits::work).max().orElse(0);
    return new RunTimeLimits(
        total, timeout.plus(timeout.multipliedBy(longest).dividedBy(FILE_INSTRUCTIONS_PER_LIMIT)));
  }

  /** Instructions, of which one on many words counts for as many as a multiplication takes. */
  private static long work(Program program) {
    if (program instanceof IrProgram ir) {
      return ir.definition().instructions().mapToLong(at -> work(at.type())).sum();
    }
    MachineFunction function = program.function();
    long work = 0;
    for (int id = 0; id < function.registerCount(); id++) {
      long words = function.register(id).bits() / Long.SIZE;
      work += words * words / 4;
    }
    return work + function.instructionCount();
  }

  private static long work(IrType type) {
    long words = type.scalar() instanceof IrType.Int integer ? integer.bits() / Long.SIZE : 0;
    return (1 + words * words / 4) * Math.max(1, type.laneCount() / 4);
  }
}
