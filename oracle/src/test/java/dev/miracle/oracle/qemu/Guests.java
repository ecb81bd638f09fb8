package dev.miracle.oracle.qemu;

import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.input.InputLine;
import dev.miracle.oracle.platform.Platform;
import dev.miracle.selector.mir.PhysicalRegister;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs assembly text, in one QEMU for each platform. */
final class Guests implements AutoCloseable {
  private final Map<Platform, Emulator> emulators = new EnumMap<>(Platform.class);

  /** The outputs are the first argument register and Q0. */
  static Job job(Platform platform, String code, String... inputs) {
    List<Input> parsed =
        Stream.of(inputs)
            .map(text -> InputLine.parse(text, platform.machine(), "test", 1, 1).input())
            .toList();
    List<PhysicalRegister> outputs = List.of(first(platform), q0(platform));
    return new Job(
        Assembly.of(platform, code), parsed, outputs, false, () -> Duration.ofMillis(40));
  }

  static Job patient(Job job) {
    return new Job(job.code(), job.inputs(), job.outputs(), false, () -> Duration.ofMinutes(1));
  }

  private static PhysicalRegister first(Platform platform) {
    return platform.machine().argumentRegisters(platform.machine().pointerType().bits()).get(0);
  }

  static PhysicalRegister q0(Platform platform) {
    return Objects.requireNonNull(platform.machine().register("q0"));
  }

  /** X0 or R0 after a call that returned. */
  static long result(Platform platform, Execution execution) {
    PhysicalRegister register = first(platform);
    return ((Execution.Returned) execution).registerWord(register, 0) & -1L >>> -register.bits();
  }

  List<List<Execution>> run(Platform platform, Job... jobs) {
    return emulators.computeIfAbsent(platform, it -> new Emulator(Cpu.of(it))).run(List.of(jobs));
  }

  List<Execution> run(Platform platform, String code, String... inputs) {
    return run(platform, job(platform, code, inputs)).get(0);
  }

  List<Long> results(Platform platform, String code, String... inputs) {
    return run(platform, code, inputs).stream().map(each -> result(platform, each)).toList();
  }

  Execution.Returned returned(Platform platform, String code, String input) {
    return (Execution.Returned) run(platform, code, input).get(0);
  }

  @Override
  public void close() {
    emulators.values().forEach(Emulator::close);
  }
}
