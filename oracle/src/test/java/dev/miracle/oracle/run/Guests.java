package dev.miracle.oracle.run;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.InputLine;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.PhysicalRegister;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs assembly text, in one QEMU for each target. */
final class Guests implements AutoCloseable {
  private final Map<Target, Emulator> emulators = new HashMap<>();

  /** The outputs are the first argument register and Q0. */
  static GuestJob job(Target target, String code, String... inputs) {
    List<Input> parsed =
        Stream.of(inputs)
            .map(text -> InputLine.parse(text, target.machine(), "test", 1, 1).input())
            .toList();
    List<PhysicalRegister> outputs = List.of(first(target), q0(target));
    return new GuestJob(
        Assembly.of(target, code),
        parsed,
        outputs,
        EntryConvention.PLAIN,
        () -> Duration.ofMillis(4));
  }

  static GuestJob patient(GuestJob job) {
    return new GuestJob(
        job.code(),
        job.inputs(),
        job.outputs(),
        EntryConvention.PLAIN,
        () -> Duration.ofMinutes(1));
  }

  private static PhysicalRegister first(Target target) {
    return target.machine().argumentRegisters(target.machine().pointerType().bits()).get(0);
  }

  static PhysicalRegister q0(Target target) {
    return Objects.requireNonNull(target.machine().register("q0"));
  }

  /** X0 or R0 after a call that returned. */
  static long result(Target target, CallResult execution) {
    PhysicalRegister register = first(target);
    return ((CallResult.Returned) execution).registerWord(register, 0) & -1L >>> -register.bits();
  }

  List<List<CallResult>> run(Target target, GuestJob... jobs) {
    return emulators
        .computeIfAbsent(target, it -> new Emulator(InstalledGuests.plain(it)))
        .run(target, List.of(jobs));
  }

  List<CallResult> run(Target target, String code, String... inputs) {
    return run(target, job(target, code, inputs)).get(0);
  }

  List<Long> results(Target target, String code, String... inputs) {
    return run(target, code, inputs).stream().map(each -> result(target, each)).toList();
  }

  CallResult.Returned returned(Target target, String code, String input) {
    return (CallResult.Returned) run(target, code, input).get(0);
  }

  @Override
  public void close() {
    emulators.values().forEach(Emulator::close);
  }
}
