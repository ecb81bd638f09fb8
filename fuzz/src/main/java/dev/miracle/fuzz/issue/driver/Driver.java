package dev.miracle.fuzz.issue.driver;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.List;
import java.util.Optional;

/**
 * A program that makes the call that failed. It prints the first difference and exits with 1, or
 * exits with 0.
 *
 * @param runtime the routines that the code calls, in C
 * @param triple the target for which to compile the sources
 * @param localSymbols those that it needs, and that the object does not export
 */
public record Driver(
    String assembly,
    String main,
    Optional<String> runtime,
    Optional<String> linkerScript,
    String triple,
    List<String> linkerFlags,
    List<String> localSymbols) {

  /**
   * Empty if the right result is not known at this fidelity, or lies where no driver sees it.
   *
   * @param function its symbol in {@code object}
   */
  public static Optional<Driver> of(
      Failure miscompile, Target processor, String function, byte[] object, Fidelity fidelity) {
    try {
      return DriverRun.of(miscompile, fidelity)
          .map(
              run ->
                  new DriverWriter(miscompile, processor, object, run, fidelity).write(function));
    } catch (UnsupportedException e) {
      return Optional.empty();
    }
  }
}
