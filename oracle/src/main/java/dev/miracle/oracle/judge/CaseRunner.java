package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.judge.StageClock.Stage;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.run.CallResult;
import dev.miracle.oracle.run.GuestJob;
import dev.miracle.oracle.run.InstalledGuests;
import dev.miracle.oracle.target.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Decides compiled cases: runs their code, and compares it with the interpreter. */
final class CaseRunner implements AutoCloseable {
  /**
   * How many functions QEMU gets at once. A batch is interpreted in such parts, once it is
   * compiled, so that its expected results die young.
   */
  private static final int RUN_SIZE = 128;

  /** What it takes to interpret IR is several times larger. */
  private static final int IR_RUN_SIZE = 16;

  /** A part ends early at this many inputs. */
  private static final int RUN_INPUTS = 8192;

  private final Emulators emulators = new Emulators();
  private final StageClock clock;
  private long executions;

  CaseRunner(StageClock clock) {
    this.clock = clock;
  }

  /** Gives a verdict to each of the cases that {@code backend} has compiled. */
  void decide(Backend backend, Target target, List<PendingCase> cases) {
    for (int next = 0; next < cases.size(); ) {
      List<PendingCase> running = new ArrayList<>();
      List<GuestJob> jobs = new ArrayList<>();
      boolean isIr = cases.get(next).subject.program() instanceof IrProgram;
      int end = Math.min(cases.size(), next + (isIr ? IR_RUN_SIZE : RUN_SIZE));
      for (int inputs = 0; next < end && inputs < RUN_INPUTS; next++) {
        PendingCase pending = cases.get(next);
        if (!(pending.compilation instanceof Compilation.Code code)) {
          pending.decide(withoutCode(Objects.requireNonNull(pending.compilation)));
        } else if (InstalledGuests.obstacle(target).isPresent()) {
          pending.decide(new Verdict.Unsupported(InstalledGuests.obstacle(target).get()));
        } else if (pending.interpret()) {
          pending.needsSve =
              pending.needsSve || LengthRuns.needSve(backend, pending.subject, code.code());
          if (pending.expectation().hasInputsToRun()) {
            running.add(pending);
            inputs += pending.expectation().inputCount();
            jobs.add(pending.expectation().job(code.code()));
          } else {
            pending.decide(pending.expectation().verdict(backend, code.code(), List.of()));
          }
        }
      }
      clock.charge(Stage.INTERPRET);
      if (!jobs.isEmpty()) {
        run(backend, target, running, jobs);
      }
    }
  }

  private void run(Backend backend, Target target, List<PendingCase> cases, List<GuestJob> jobs) {

    List<List<CallResult>> results = emulators.run(backend, target, cases, jobs);
    for (int i = 0; i < cases.size(); i++) {
      Verdict verdict =
          cases.get(i).expectation().verdict(backend, jobs.get(i).code(), results.get(i));
      if (cases.get(i).keepsWrongRuns && verdict instanceof Verdict.Miscompile) {
        cases
            .get(i)
            .expectation()
            .addWrongRuns(backend, jobs.get(i).code(), results.get(i), cases.get(i).wrongRuns);
      }
      cases.get(i).decide(LengthRuns.withLength(verdict, cases.get(i)));
      executions += verdict instanceof Verdict.Unsupported ? 0 : results.get(i).size();
    }
    clock.charge(Stage.EXECUTE);
  }

  private static Verdict withoutCode(Compilation failure) {
    if (failure instanceof Compilation.Crash crash) {
      return new Verdict.Crash(crash.pass(), crash.signature(), crash.log());
    }
    if (failure instanceof Compilation.Hang hang) {
      return new Verdict.Hang(hang.pass(), hang.limit());
    }
    return new Verdict.Unsupported(((Compilation.Unsupported) failure).reason());
  }

  long executions() {
    return executions;
  }

  Duration emulatorCpuTime() {
    return emulators.cpuTime();
  }

  @Override
  public void close() {
    emulators.close();
  }
}
