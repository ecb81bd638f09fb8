package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.CompiledBatch;
import dev.miracle.oracle.backend.InlineCompiler;
import dev.miracle.oracle.inputs.InputBudget;
import dev.miracle.oracle.judge.StageClock.Stage;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.run.InstalledGuests;
import dev.miracle.oracle.target.Target;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Has a backend compile pending cases, each among the neighbours that it states. */
final class CaseCompiler {
  private final Backend backend;
  private final StageClock clock;

  CaseCompiler(Backend backend, StageClock clock) {
    this.backend = backend;
    this.clock = clock;
  }

  /** Compiles the case now, if the backend can do that on this thread. */
  void compileInline(PendingCase pending) {
    Optional<InlineCompiler> inline = backend.inline();
    if (inline.isPresent() && pending.subject.program() instanceof MirProgram) {
      pending.compilation =
          inline.get().compileInline(pending.subject.target(), pending.subject.function());
      clock.charge(Stage.COMPILE);
    }
  }

  /** Leaves none of {@code cases} without a compilation. */
  void compile(Target target, List<PendingCase> cases) {
    IdentityHashMap<Neighbours, List<PendingCase>> byNeighbours = new IdentityHashMap<>();
    for (PendingCase pending : cases) {
      if (!pending.subject.neighbours().isEmpty()) {
        byNeighbours
            .computeIfAbsent(pending.subject.neighbours(), unused -> new ArrayList<>())
            .add(pending);
      }
    }
    byNeighbours.forEach((neighbours, variants) -> compileAmong(target, neighbours, variants));
    compileTogether(target, cases.stream().filter(pending -> pending.compilation == null).toList());
  }

  private void compileTogether(Target target, List<PendingCase> cases) {
    if (cases.isEmpty()) {
      return;
    }
    List<Program> functions = cases.stream().map(each -> each.subject.program()).toList();
    Runnable meanwhile =
        InstalledGuests.obstacle(target).isEmpty() ? () -> interpret(cases) : () -> {};
    CompiledBatch batch = backend.compileBatch(target, functions, meanwhile);
    for (int i = 0; i < cases.size(); i++) {
      cases.get(i).compilation = batch.results().get(i);
    }
    clock.add(Stage.COMPILE, batch.childCpuTime());
    clock.charge(Stage.COMPILE);
  }

  /** Variants of one case share a run, which is near enough to sift them. */
  private void compileAmong(Target target, Neighbours others, List<PendingCase> variants) {
    if (variants.size() == 1) {
      PendingCase only = variants.get(0);
      only.compilation = backend.compileAmong(target, only.subject.program(), others);
      return;
    }
    List<Program> run = new ArrayList<>(others.before());
    variants.forEach(pending -> run.add(pending.subject.program()));
    run.addAll(others.after());
    List<Compilation> results = backend.compile(target, run);
    for (int i = 0; i < variants.size(); i++) {
      variants.get(i).compilation = results.get(others.before().size() + i);
    }
  }

  private void interpret(List<PendingCase> cases) {
    clock.charge(Stage.COMPILE);
    // The results of more inputs than a search has are too large to keep for a whole batch.
    cases.stream()
        .filter(each -> each.budget.get() instanceof InputBudget.Quick)
        .forEach(PendingCase::interpret);
    clock.charge(Stage.INTERPRET);
  }
}
