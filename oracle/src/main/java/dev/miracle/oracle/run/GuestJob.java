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
  private static final int MOST_INPUTS = 4096;
  private static final int MOST_PATCHES = 1 << 18;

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

  /** With as many of the inputs from this one on as the guest surely has room for. */
  GuestJob part(int from) {
    int to = from;
    int end = Math.min(inputs.size(), from + MOST_INPUTS);
    for (int patches = 0; to < end && patches < MOST_PATCHES; to++) {
      patches += inputs.get(to).patches().size();
    }
    return new GuestJob(
        code,
        inputs.subList(from, to),
        outputs,
        convention,
        patience,
        script == null ? null : new Script(script.module, script.effects.subList(from, to)));
  }
}
