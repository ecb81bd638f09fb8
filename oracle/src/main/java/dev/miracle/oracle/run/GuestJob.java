package dev.miracle.oracle.run;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.mir.PhysicalRegister;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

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
    Supplier<Duration> patience) {}
