package dev.miracle.oracle.run;

import dev.miracle.oracle.linkage.Effects;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.mir.PhysicalRegister;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Code to call once for each input.
 *
 * @param outputs the registers to report
 * @param patience the longest that one call of correct code could take; asked only when in doubt
 */
public record GuestJob(
    MachineCode code,
    List<Input> inputs,
    List<PhysicalRegister> outputs,
    EntryConvention convention,
    Supplier<Duration> patience,
    @Nullable Script script) {
  /** For code from LLVM IR: what its stand-ins do on each input. Its globals are reported too. */
  public record Script(LinkedModule module, List<Effects> effects) {}

  public GuestJob(
      MachineCode code,
      List<Input> inputs,
      List<PhysicalRegister> outputs,
      EntryConvention convention,
      Supplier<Duration> patience) {
    this(code, inputs, outputs, convention, patience, null);
  }

  /** With at most {@code count} of the inputs. */
  GuestJob part(int from, int count) {
    int to = Math.min(inputs.size(), from + count);
    return new GuestJob(
        code,
        inputs.subList(from, to),
        outputs,
        convention,
        patience,
        script == null ? null : new Script(script.module, script.effects.subList(from, to)));
  }
}
