package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.linkage.CallSite;
import org.jspecify.annotations.Nullable;

/**
 * A call of the function whose address is the first use. Only the registers it names get across.
 */
final class Call implements Meaning {
  private final int[] arguments;
  private final int[] results;
  private final @Nullable PreparedBlock rest;
  private final @Nullable CallSite site;

  /** Whether the callee has undefined behaviour if it touches its caller's stack objects. */
  final boolean hidesCaller;

  /**
   * Without a {@code rest} of the block, it is a tail call. With a {@code site}, it may reach a
   * stand-in.
   */
  Call(
      int[] arguments,
      int[] results,
      @Nullable PreparedBlock rest,
      @Nullable CallSite site,
      boolean hidesCaller) {
    this.hidesCaller = hidesCaller;
    this.site = site;
    this.arguments = arguments;
    this.results = results;
    this.rest = rest;
  }

  @Override
  public void execute(Operation operation, ProgramRunner run) {
    SlotValues frame = run.frame;
    if (site != null && run.standIns != null) {
      String standIn = run.standIns.at(operation.a);
      if (standIn != null) {
        if (run.standIns.call(standIn, site, operation)) {
          resume(results, run);
        }
        return;
      }
    }
    boolean atStart = frame.kind[operation.a] == SlotValues.ADDRESS && frame.bits[operation.a] == 0;
    PreparedFunction callee = atStart ? run.memory.routineAt(frame.region(operation.a)) : null;
    if (callee == null) {
      run.fail(
          operation, frame.kind[operation.a] == SlotValues.GENERAL, "the callee is no function");
      return;
    }
    run.program.physical().keepOnly(arguments, frame);
    if (rest == null
        ? run.stack.replace(callee, operation)
        : run.stack.push(callee, this, operation)) {
      run.jump(callee.entry());
    }
  }

  /** Goes on in the caller, once the callee has returned the registers in {@code returned}. */
  void resume(int[] returned, ProgramRunner run) {
    run.program.physical().keepOnly(returned, run.frame);
    run.program.physical().keepOnly(results, run.frame);
    run.jump(rest);
  }
}
