package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.ListedInstruction;
import dev.miracle.oracle.backend.ListedInstruction.Validity;
import dev.miracle.oracle.backend.Listings;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.run.CallResult;
import dev.miracle.oracle.run.Emulator;
import dev.miracle.oracle.run.GuestJob;
import dev.miracle.oracle.run.InstalledGuests;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.arch.Guest;
import dev.miracle.selector.emit.MachineCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs code on a processor that fits the backend's flags and the function's attributes.
 *
 * <p>All code runs on the target's plain processor first. What that finds illegal goes on to QEMU's
 * widest, but only if the backend meant to write it and its flags allow it. So an instruction of
 * another processor is a fault, even where QEMU could run it. Code that needs SVE goes to the
 * widest at once, and is held to its flags all the same.
 */
final class Emulators implements AutoCloseable {
  private record Retry(int index, List<ListedInstruction> listing) {}

  private final Map<Guest, Emulator> byGuest = new HashMap<>();

  /** As {@link Emulator#run}, for the code that {@code backend} made of {@code cases}. */
  List<List<CallResult>> run(
      Backend backend, Target target, List<PendingCase> cases, List<GuestJob> jobs) {
    List<Program> functions = cases.stream().map(each -> each.subject.program()).toList();
    List<Target> processors =
        cases.stream()
            .map(
                each ->
                    backend
                        .processor(target, each.subject.program())
                        .withVectorBits(each.vectorBits()))
            .toList();
    List<List<CallResult>> results = new ArrayList<>(Collections.nCopies(jobs.size(), List.of()));
    List<Integer> plain = new ArrayList<>();
    List<Integer> scalable = new ArrayList<>();
    for (int i = 0; i < jobs.size(); i++) {
      Target processor = processors.get(i);
      Optional<String> obstacle = InstalledGuests.obstacle(processor);
      if (obstacle.isEmpty() && mixesFloatAbis(backend, target, functions.get(i), jobs.get(i))) {
        obstacle = Optional.of("functions with both float ABIs call the runtime library");
      }
      if (obstacle.isPresent()) {
        results.set(i, List.of(new CallResult.Refused(obstacle.get())));
      } else {
        (cases.get(i).needsSve ? scalable : plain).add(i);
      }
    }
    run(plain, processors, InstalledGuests::plain, jobs, results);
    run(scalable, processors, InstalledGuests::widest, jobs, results);
    List<Integer> trapped =
        IntStream.range(0, jobs.size())
            .filter(
                i ->
                    last(results.get(i)) instanceof CallResult.IllegalInstruction
                        || (cases.get(i).needsSve
                            && !cases.get(i).isListed
                            && !(last(results.get(i)) instanceof CallResult.Refused)))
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
        String cause = "'" + disallowed.get().text() + "'" + Verdict.Miscompile.NOT_ALLOWED;
        replaceLast(
            calls,
            isAskedFor(disallowed.get(), functions.get(trapped.get(i)), backend.listings(target))
                ? new CallResult.Refused("an intrinsic that needs a feature which the flags lack")
                : new CallResult.Faulted(cause));
      } else if (mayBeMeant(listings.get(i), jobs.get(trapped.get(i)), calls)) {
        retries.add(new Retry(trapped.get(i), listings.get(i)));
      } else {
        // Another processor may run its encoding, so the trap itself would mislead.
        first(trapping(listings.get(i), jobs.get(trapped.get(i)), calls), Validity.MALFORMED)
            .map(meant -> "'" + meant.text() + "', which the assembler rejects")
            .ifPresent(cause -> replaceLast(calls, new CallResult.Faulted(cause)));
      }
    }
    run(
        retries.stream().map(Retry::index).filter(i -> !cases.get(i).needsSve).toList(),
        processors,
        InstalledGuests::widest,
        jobs,
        results);
    for (Retry retry : retries) {
      List<CallResult> calls = results.get(retry.index);
      first(trapping(retry.listing, jobs.get(retry.index), calls), Validity.EXTENSION)
          .map(lacking -> "this QEMU does not emulate the instruction " + lacking.mnemonic())
          .ifPresent(reason -> replaceLast(calls, new CallResult.Refused(reason)));
    }
    return results;
  }

  /**
   * Whether the backend may have meant the instruction that trapped. A listing is compiled in other
   * company than the code, as with other merged globals, and can then have other registers.
   */
  private static boolean mayBeMeant(
      List<ListedInstruction> listing, GuestJob job, List<CallResult> calls) {
    List<ListedInstruction> listed = trapping(listing, job, calls).toList();
    return listed.isEmpty()
        ? last(calls) instanceof CallResult.IllegalInstruction
            && first(listing.stream(), Validity.EXTENSION).isPresent()
        : listed.stream().anyMatch(meant -> meant.validity() != Validity.MALFORMED);
  }

  /** Whether an intrinsic of {@code function} stands for this instruction of another processor. */
  private static boolean isAskedFor(
      ListedInstruction disallowed, Program function, Listings listings) {
    List<Program> alone = MachineIntrinsics.loneCalls(function);
    return !alone.isEmpty()
        && listings.instructions(alone).stream()
            .flatMap(List::stream)
            .filter(each -> each.validity() == Validity.DISALLOWED)
            .anyMatch(each -> each.mnemonic().equals(disallowed.mnemonic()));
  }

  Duration cpuTime() {
    return byGuest.values().stream().map(Emulator::cpuTime).reduce(Duration.ZERO, Duration::plus);
  }

  @Override
  public void close() {
    byGuest.values().forEach(Emulator::close);
  }

  /** Replaces the results at {@code indices}. */
  private void run(
      List<Integer> indices,
      List<Target> processors,
      Function<Target, Guest> guests,
      List<GuestJob> jobs,
      List<List<CallResult>> results) {
    Map<Target, List<Integer>> byProcessor =
        indices.stream()
            .collect(
                Collectors.groupingBy(processors::get, LinkedHashMap::new, Collectors.toList()));
    byProcessor.forEach(
        (processor, own) -> {
          Iterator<List<CallResult>> calls =
              byGuest
                  .computeIfAbsent(guests.apply(processor), Emulator::new)
                  .run(processor, own.stream().map(jobs::get).toList())
                  .iterator();
          own.forEach(index -> results.set(index, calls.next()));
        });
  }

  /** One job's routines are all linked for the float ABI of the function that it enters. */
  private static boolean mixesFloatAbis(
      Backend backend, Target target, Program function, GuestJob job) {
    if (!(function instanceof IrProgram ir)
        || job.code().relocations().stream()
            .map(MachineCode.Relocation::symbol)
            .allMatch(name -> name.startsWith(".") || name.startsWith("__aeabi_"))) {
      return false;
    }
    return IrUnit.of(ir.module(), ir.name()).symbols().values().stream()
            .filter(symbol -> symbol instanceof IrFunction each && !each.isDeclaration())
            .map(each -> backend.processor(target, new IrProgram(ir.source(), each.name())))
            .map(Target::seemsHardFloat)
            .distinct()
            .count()
        > 1;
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
