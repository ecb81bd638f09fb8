package dev.miracle.oracle.run;

import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.arch.Guest;
import dev.miracle.selector.mir.UnsupportedException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs in one QEMU, which it starts when first needed and again after a death. Targets that
 * have the same guest can share it.
 *
 * <p>A batch is run quickly, with a short timeout and little cleaning between calls. A job that
 * this leaves in doubt is run again alone, with patience and care, and only that result counts.
 */
public final class Emulator implements AutoCloseable {
  /** The first tick may come at once, so two make one whole tick. */
  private static final int LEAST_TICKS = 2;

  /** For a call that is run again, since QEMU also takes time for itself. */
  private static final int SPARE_TICKS = 5;

  /**
   * A routine such as {@code fmod} is one step of the interpreter, and a long loop in the guest.
   */
  private static final int ROUTINE_COST = 32;

  private static final Duration LEAST_IN_ROUTINES = Duration.ofMillis(100);
  private static final Duration MOST_IN_ROUTINES = Duration.ofSeconds(10);

  /** QEMU translates several times this much code in a tick. */
  private static final int CODE_BYTES_PER_TICK = 2048;

  /** A job is blamed for QEMU's death when it is the only one running this many times. */
  private static final int DEATHS_TO_BLAME = 3;

  private record Sent(LoadedJob loaded, List<CallResult> calls) {}

  private final Guest choice;

  private final GuestImage image;
  private final GuestRequest request;
  private @Nullable GuestProcess process;
  private Duration earlierCpuTime = Duration.ZERO;

  public Emulator(Guest choice) {
    this(choice, false);
  }

  private Emulator(Guest choice, boolean keepsCode) {
    this.choice = choice;
    image = GuestImage.of(choice);
    request = new GuestRequest(image, keepsCode);
  }

  /** For many batches of the same small functions, which QEMU then translates only once. */
  public static Emulator keepingCode(Guest choice) {
    return new Emulator(choice, true);
  }

  /** For each job, one result an input, up to and with the first that did not return. */
  public List<List<CallResult>> run(Target target, List<GuestJob> jobs) {
    List<List<CallResult>> results =
        runWhole(target, jobs.stream().map(job -> job.part(0)).toList());
    for (int i = 0; i < jobs.size(); i++) {
      List<CallResult> calls = results.get(i);
      while (calls.size() < jobs.get(i).inputs().size()
          && calls.get(calls.size() - 1) instanceof CallResult.Returned) {
        calls.addAll(runWhole(target, List.of(jobs.get(i).part(calls.size()))).get(0));
      }
    }
    return results;
  }

  private List<List<CallResult>> runWhole(Target target, List<GuestJob> jobs) {
    List<List<CallResult>> results = new ArrayList<>(jobs.size());
    List<Sent> batch = new ArrayList<>();
    request.clear();
    for (GuestJob job : jobs) {
      List<CallResult> calls = new ArrayList<>(job.inputs().size());
      results.add(calls);
      try {
        batch.add(new Sent(request.add(target, job, quickTicks(job), false), calls));
      } catch (UnsupportedException e) {
        calls.add(new CallResult.Refused(String.valueOf(e.getMessage())));
      }
      if (request.isFull() || results.size() == jobs.size() && !batch.isEmpty()) {
        runQuickly(target, batch).forEach(sent -> runCarefully(target, sent));
        batch.clear();
        request.clear();
      }
    }
    return results;
  }

  /** Starts QEMU now, and throws an {@link EnvironmentException} if that fails. */
  public void start(Target target) {
    guest(target);
  }

  /** What all the QEMU processes so far have used. */
  public Duration cpuTime() {
    return process == null ? earlierCpuTime : earlierCpuTime.plus(process.cpuTime());
  }

  @Override
  public void close() {
    if (process != null) {
      discard(process);
    }
  }

  /** Returns the jobs that are left in doubt. */
  private List<Sent> runQuickly(Target target, List<Sent> batch) {
    List<Sent> doubtful = new ArrayList<>();
    GuestProcess guest = guest(target);
    int answered = 0;
    try {
      GuestReply reply = guest.send(request);
      for (Sent sent : batch) {
        boolean needsCleaning = reply.readJob(sent.loaded, sent.calls);
        int count = sent.calls.size();
        if (needsCleaning
            || count > 0 && sent.calls.get(count - 1) instanceof CallResult.TimedOut) {
          doubtful.add(sent);
        }
        answered++;
      }
      guest.answered();
    } catch (IOException died) {
      discard(guest);
      doubtful.addAll(batch.subList(answered, batch.size()));
    }
    return doubtful;
  }

  private void runCarefully(Target target, Sent sent) {
    request.clear();
    GuestJob job = sent.loaded.job();
    LoadedJob loaded = request.add(target, job, patientTicks(job), true);
    for (int deaths = 1; ; deaths++) {
      sent.calls.clear();
      GuestProcess guest = guest(target);
      try {
        guest.send(request).readJob(loaded, sent.calls);
        guest.answered();
        return;
      } catch (IOException died) {
        String end = discard(guest);
        if (deaths == DEATHS_TO_BLAME) {
          int last = Math.min(sent.calls.size(), job.inputs().size() - 1);
          sent.calls.subList(last, sent.calls.size()).clear();
          sent.calls.add(new CallResult.Faulted("the death of QEMU (" + end + ")"));
          return;
        }
      }
    }
  }

  private static int quickTicks(GuestJob job) {
    return LEAST_TICKS + job.code().bytes().length / CODE_BYTES_PER_TICK;
  }

  private int patientTicks(GuestJob job) {
    Duration patience = job.patience().get();
    if (job.code().relocations().stream().anyMatch(it -> image.hasRoutine(it.symbol()))) {
      Duration more =
          Collections.min(List.of(patience.multipliedBy(ROUTINE_COST), MOST_IN_ROUTINES));
      patience = patience.plus(more).plus(LEAST_IN_ROUTINES);
    }
    long ticks = patience.dividedBy(choice.tick()) + SPARE_TICKS + quickTicks(job);
    return (int) Math.min(ticks, Integer.MAX_VALUE);
  }

  private GuestProcess guest(Target target) {
    if (process == null) {
      process = GuestProcess.start(choice, image, target);
      request.sendCodeAgain();
    }
    return process;
  }

  private String discard(GuestProcess guest) {
    earlierCpuTime = cpuTime();
    process = null;
    return guest.kill();
  }
}
