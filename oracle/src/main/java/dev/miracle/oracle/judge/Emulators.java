package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.ListedInstruction;
import dev.miracle.oracle.backend.ListedInstruction.Validity;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.run.CallResult;
import dev.miracle.oracle.run.Cpu;
import dev.miracle.oracle.run.Emulator;
import dev.miracle.oracle.run.GuestJob;
import dev.miracle.oracle.target.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs code on a processor that fits the backend's flags.
 *
 * <p>All code runs on the target's plain processor first. What that finds illegal goes on to QEMU's
 * widest, but only if the backend meant to write it and its flags allow it. So an instruction of
 * another processor is a fault, even where QEMU could run it.
 */
final class Emulators implements AutoCloseable {
  private record Retry(int index, List<ListedInstruction> listing) {}

  private final Map<Cpu, Emulator> byCpu = new HashMap<>();

  /** As {@link Emulator#run}, for the code that {@code backend} made of {@code functions}. */
  List<List<CallResult>> run(
      Backend backend, Target target, List<Program> functions, List<GuestJob> jobs) {
    List<List<CallResult>> results = new ArrayList<>(on(Cpu.of(target)).run(jobs));
    List<Integer> trapped =
        IntStream.range(0, jobs.size())
            .filter(i -> last(results.get(i)) instanceof CallResult.IllegalInstruction)
            .boxed()
            .toList();
    if (trapped.isEmpty()) {
      return results;
    }
    List<List<ListedInstruction>> listings =
        backend.listings(target).instructions(trapped.stream().map(functions::get).toList());
    List<Retry> retries = new ArrayList<>();
    for (int i = 0; i < trapped.size(); i++) {
      List<CallResult> calls = results.get(trapped.get(i));
      Optional<ListedInstruction> disallowed = first(listings.get(i).stream(), Validity.DISALLOWED);
      if (disallowed.isPresent()) {
        String cause = "'" + disallowed.get().text() + "', which the flags do not allow";
        replaceLast(calls, new CallResult.Faulted(cause));
      } else if (trapping(listings.get(i), jobs.get(trapped.get(i)), calls)
          .anyMatch(meant -> meant.validity() != Validity.MALFORMED)) {
        retries.add(new Retry(trapped.get(i), listings.get(i)));
      }
    }
    List<List<CallResult>> again =
        on(Cpu.widest(target, backend.leastVectorBits()))
            .run(retries.stream().map(retry -> jobs.get(retry.index)).toList());
    for (int i = 0; i < retries.size(); i++) {
      Retry retry = retries.get(i);
      List<CallResult> calls = again.get(i);
      first(trapping(retry.listing, jobs.get(retry.index), calls), Validity.EXTENSION)
          .map(lacking -> "this QEMU does not emulate the instruction " + lacking.mnemonic())
          .ifPresent(reason -> replaceLast(calls, new CallResult.Refused(reason)));
      results.set(retry.index, calls);
    }
    return results;
  }

  Duration cpuTime() {
    return byCpu.values().stream().map(Emulator::cpuTime).reduce(Duration.ZERO, Duration::plus);
  }

  @Override
  public void close() {
    byCpu.values().forEach(Emulator::close);
  }

  private Emulator on(Cpu cpu) {
    return byCpu.computeIfAbsent(cpu, Emulator::new);
  }

  /** The listed instructions that have the encoding at which the last call stopped. */
  private static Stream<ListedInstruction> trapping(
      List<ListedInstruction> listing, GuestJob job, List<CallResult> calls) {
    return last(calls) instanceof CallResult.IllegalInstruction illegal
        ? listing.stream().filter(each -> each.isAt(job.code().bytes(), illegal.offset()))
        : Stream.empty();
  }

  private static Optional<ListedInstruction> first(
      Stream<ListedInstruction> instructions, Validity validity) {
    return instructions.filter(each -> each.validity() == validity).findFirst();
  }

  private static CallResult last(List<CallResult> calls) {
    return calls.get(calls.size() - 1);
  }

  private static void replaceLast(List<CallResult> calls, CallResult other) {
    calls.set(calls.size() - 1, other);
  }
}
