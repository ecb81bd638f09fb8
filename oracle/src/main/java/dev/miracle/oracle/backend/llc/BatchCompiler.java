package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.run.elf.ElfFile;
import dev.miracle.oracle.run.elf.ObjectFile;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.mir.UnsupportedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compiles functions of one {@link RunKind} in as few runs of llc as their failures allow.
 *
 * <p>A failure loses the whole object. The functions before the culprit are set aside for one later
 * run, and the next run takes only a few times as many as the failed one got through. So the work
 * stays linear however frequent failures are.
 */
final class BatchCompiler {
  /** A function, and in the end what became of it. */
  static final class Slot {
    private final Program program;
    private @Nullable Compilation result;

    Slot(Program program) {
      this.program = program;
    }

    Program program() {
      return program;
    }

    void settle(Compilation settled) {
      result = settled;
    }

    Compilation result() {
      return Objects.requireNonNull(result);
    }
  }

  /** A run that died or hung, at {@code culprit} if llc named one. */
  private record LostRun(List<Slot> chunk, @Nullable Slot culprit, Compilation failure) {
    /** Whether one of its functions has been charged with it. */
    boolean isExplained() {
      return culprit == null
          ? chunk.stream().anyMatch(slot -> isFailure(slot.result()))
          : !(culprit.result() instanceof Compilation.Code);
    }
  }

  /** Reading this many functions costs about as much as starting llc. */
  private static final int SMALLEST_RUN = 64;

  private static final int GROWTH = 3;

  private final LlcBackend llc;
  private final EarlierRuns earlierRuns;
  private final Target target;
  private final RunKind kind;
  private final CpuAccount cpu;
  private final List<LostRun> lostRuns = new ArrayList<>();

  BatchCompiler(
      LlcBackend llc, EarlierRuns earlierRuns, Target target, RunKind kind, CpuAccount cpu) {
    this.cpu = cpu;
    this.llc = llc;
    this.earlierRuns = earlierRuns;
    this.target = target;
    this.kind = kind;
  }

  void compile(List<Slot> slots) {
    if (slots.get(0).program instanceof IrProgram first && first.source().text() != null) {
      compileFile(first.module().definitions().get(0).name(), slots);
    } else {
      compileApart(slots);
    }
  }

  /**
   * The user's text goes to llc as it is. Only if llc dies of it is each function cut out, so that
   * one failure hides no other.
   *
   * @param firstName that of the function which stands for the file, where no other is to blame
   */
  private void compileFile(String firstName, List<Slot> slots) {
    List<Program> programs = slots.stream().map(Slot::program).toList();
    LlcInput source = LlcInput.asWritten(programs, kind, llc, target);
    RunTimeLimits limits = RunTimeLimits.ofFile(llc.options().timeout(), programs, source);
    Subprocess.Result result = cpu.charge(llc.emitObject(target, kind, programs, source, limits));
    LlcErrors errors = new LlcErrors(result);
    if (takeResults(slots, source, result, errors) || refusesFlags(slots, errors, limits)) {
      return;
    }
    Compilation failure = errors.failure(limits.each());
    Optional<String> named = errors.namedFunction();
    if (!isFailure(failure) && named.isEmpty()) {
      slots.forEach(slot -> slot.settle(failure));
      return;
    }
    List<Slot> blamed =
        slots.stream().filter(slot -> slot.program.name().equals(named.orElse(firstName))).toList();
    if (named.isPresent()) {
      blamed.forEach(slot -> slot.settle(failure));
    }
    compileApart(open(slots));
    if (slots.stream().noneMatch(slot -> isFailure(slot.result()))) {
      blamed.forEach(slot -> slot.settle(failure));
    }
  }

  private void compileApart(List<Slot> slots) {
    Map<Boolean, List<Slot>> byRisk =
        slots.stream()
            .collect(Collectors.partitioningBy(slot -> earlierRuns.crashes.admit(slot.program)));
    if (slots.size() <= 2 * SMALLEST_RUN) {
      settle(slots, /* amongRisky= */ false);
    } else {
      byRisk.forEach((risky, alike) -> settle(alike, risky));
    }
    lostRuns.sort(Comparator.comparingInt(lost -> lost.chunk().size()));
    for (LostRun lost : lostRuns) {
      if (!lost.isExplained()) {
        charge(lost);
      }
    }
  }

  /** A neighbour at which llc stops is left out, since it says nothing of {@code function}. */
  Compilation compileAmong(Program function, Neighbours others) {
    List<Slot> chunk = new ArrayList<>(others.around(function).stream().map(Slot::new).toList());
    Slot subject = chunk.get(others.before().size());
    for (LostRun lost = runWhole(chunk); lost != null; lost = runWhole(chunk)) {
      if (lost.culprit() == null || lost.culprit() == subject) {
        return lost.failure();
      }
      chunk.remove(lost.culprit());
    }
    return subject.result();
  }

  /**
   * Each function of the run compiles without the others, so it failed by their company or by
   * chance. A crash counts even if it does not come back; a hang that does not was only slow.
   */
  private void charge(LostRun lost) {
    List<Slot> chunk = lost.chunk();
    int end = lost.culprit() == null ? chunk.size() : chunk.indexOf(lost.culprit()) + 1;
    LostRun again = runCopy(chunk.subList(0, end));
    if (lost.failure() instanceof Compilation.Hang
        && (again == null || !(again.failure() instanceof Compilation.Hang))) {
      return;
    }
    // The shortest start of the run that fails ends in a function that the failure needs.
    for (int passing = 0; again != null && lost.culprit() == null && end - passing > 1; ) {
      int middle = (passing + end) / 2;
      if (runCopy(chunk.subList(0, middle)) == null) {
        passing = middle;
      } else {
        end = middle;
      }
    }
    Slot last = chunk.get(end - 1);
    if (last.result() instanceof Compilation.Code || runCopy(List.of(last)) == null) {
      last.result = lost.failure();
    }
  }

  private @Nullable LostRun runCopy(List<Slot> chunk) {
    return runWhole(chunk.stream().map(slot -> new Slot(slot.program)).toList());
  }

  /** One run in which each function has the full time limit. Null if it settles them all. */
  private @Nullable LostRun runWhole(List<Slot> chunk) {
    List<Program> functions = chunk.stream().map(slot -> slot.program).toList();
    LlcInput source = LlcInput.of(functions, kind, llc, target);
    Duration each = llc.options().timeout();
    RunTimeLimits limits =
        new RunTimeLimits(RunTimeLimits.of(each, functions, source).total(), each);
    Subprocess.Result result = cpu.charge(llc.emitObject(target, kind, functions, source, limits));
    LlcErrors errors = new LlcErrors(result);
    if (takeResults(chunk, source, result, errors)) {
      return null;
    }
    int culprit = errors.culprit(source);
    return new LostRun(chunk, culprit < 0 ? null : chunk.get(culprit), errors.failure(each));
  }

  private static boolean isFailure(Compilation result) {
    return result instanceof Compilation.Crash || result instanceof Compilation.Hang;
  }

  /** Settles the functions that llc declined, and all if it succeeded. Says whether it did. */
  private boolean takeResults(
      List<Slot> chunk, LlcInput source, Subprocess.Result result, LlcErrors errors) {
    Map<Integer, String> declined =
        new HashMap<>(kind.refusesFallback() ? errors.fallbacks(source) : Map.of());
    declined.putAll(source.omitted());
    declined.forEach((index, why) -> chunk.get(index).result = new Compilation.Unsupported(why));
    if (result.succeeded()) {
      readObject(result.stdout(), source, chunk);
    }
    return result.succeeded();
  }

  private void settle(List<Slot> slots, boolean amongRisky) {
    for (List<Slot> open = open(slots); !open.isEmpty(); open = open(open)) {
      int size = open.size();
      for (int next = 0; next < open.size(); ) {
        int best = Math.max(SMALLEST_RUN, earlierRuns.crashes.bestRunSize(amongRisky));
        int end = next + Math.min(size, evenShare(open.size() - next, best));
        List<Slot> chunk = open(open.subList(next, end));
        int stop = chunk.isEmpty() ? 0 : run(chunk, amongRisky);
        if (stop == chunk.size()) {
          next = end;
          size = Math.min(open.size(), 2 * size);
        } else if (stop < 0) {
          size = (end - next) / 2;
        } else {
          next += open.subList(next, end).indexOf(chunk.get(stop)) + 1;
          size = Math.max(SMALLEST_RUN, GROWTH * stop);
        }
      }
    }
  }

  /** Near to {@code best}, and such that no short run is left over to pay for a start. */
  private static int evenShare(int functions, int best) {
    int runs = Math.max(1, Math.round((float) functions / best));
    return (functions + runs - 1) / runs;
  }

  /** Settles what needs no run, and returns the rest. */
  private List<Slot> open(List<Slot> slots) {
    List<Slot> open = new ArrayList<>();
    for (Slot slot : slots) {
      if (slot.result == null) {
        slot.result = earlierRuns.refusal(slot.program);
      }
      if (slot.result == null) {
        open.add(slot);
      }
    }
    return open;
  }

  /**
   * Runs llc once. Returns the size of {@code chunk} if all is settled, else the index of the one
   * function that is, or -1 if llc failed without naming any.
   */
  private int run(List<Slot> chunk, boolean amongRisky) {
    List<Program> functions = chunk.stream().map(slot -> slot.program).toList();
    LlcInput source = LlcInput.of(functions, kind, llc, target);
    RunTimeLimits limits = RunTimeLimits.of(llc.options().timeout(), functions, source);
    Subprocess.Result result = cpu.charge(llc.emitObject(target, kind, functions, source, limits));
    LlcErrors errors = new LlcErrors(result);
    if (takeResults(chunk, source, result, errors) || refusesFlags(chunk, errors, limits)) {
      return chunk.size();
    }
    errors
        .unknownWord()
        .ifPresentOrElse(
            earlierRuns::learnUnknown, () -> earlierRuns.crashes.countLostRun(amongRisky));
    int culprit = chunk.size() == 1 ? 0 : errors.culprit(source);
    Compilation failure = errors.failure(limits.each());
    if (isFailure(failure)) {
      lostRuns.add(new LostRun(chunk, culprit < 0 ? null : chunk.get(culprit), failure));
    }
    if (culprit >= 0
        && chunk.get(culprit).result == null
        && !blame(chunk.get(culprit), failure, chunk.size() == 1)) {
      run(List.of(chunk.get(culprit)), amongRisky);
    }
    return culprit;
  }

  /**
   * Settles all if llc fails under the flags of a file with nothing to compile. Some options are
   * checked only as the passes are built, and a bad one looks like a crash.
   *
   * @throws EnvironmentException if the flags of the command line are enough for that
   */
  private boolean refusesFlags(List<Slot> chunk, LlcErrors errors, RunTimeLimits limits) {
    boolean hasFlags = kind.hasOwnFlags() || !llc.options().extraArguments().isEmpty();
    if (errors.badUsage().isEmpty() && !(hasFlags && errors.diedOutsidePasses())) {
      return false;
    }
    Optional<String> refusal = errors.badUsage().or(() -> refusalOfNothing(kind, limits));
    if (refusal.isEmpty()) {
      return false;
    }
    if (!kind.hasOwnFlags()
        || !llc.options().extraArguments().isEmpty()
            && refusalOfNothing(RunKind.ofCommandLine(llc), limits).isPresent()) {
      throw new EnvironmentException(
          errors
              .badUsage()
              .orElse(
                  "%s fails with no function to compile: %s; check --llc-arg"
                      .formatted(llc.options().program(), refusal.get())));
    }
    chunk.forEach(
        slot ->
            slot.settle(new Compilation.Unsupported("llc refuses the flags: " + refusal.get())));
    return true;
  }

  private Optional<String> refusalOfNothing(RunKind flags, RunTimeLimits limits) {
    LlcInput nothing = LlcInput.of(List.of(), flags, llc, target);
    Subprocess.Result result =
        cpu.charge(llc.emitObject(target, flags, List.of(), nothing, limits));
    return result.succeeded() ? Optional.empty() : Optional.of(LlcProgram.firstError(result));
  }

  /**
   * False if the function has to be tried alone: it can fall victim to an earlier one, by a
   * corrupted heap or a spent time limit.
   */
  private boolean blame(Slot slot, Compilation failure, boolean alone) {
    if (alone) {
      earlierRuns.learnFailure(failure);
    }
    boolean needsFullTime = failure instanceof Compilation.Hang && !llc.options().hasShortTimeout();
    if (alone || (earlierRuns.hasBeenSeenAlone(failure) && !needsFullTime)) {
      slot.result = failure;
      earlierRuns.crashes.countCulprit(slot.program);
    }
    return slot.result != null;
  }

  private void readObject(byte[] content, LlcInput source, List<Slot> chunk) {
    if (!ElfFile.recognizes(content)
        && kind.hasOwnFlags()
        && llc.options().extraArguments().isEmpty()) {
      chunk.forEach(
          slot ->
              slot.settle(
                  new Compilation.Unsupported("llc writes no ELF object under these flags")));
      return;
    } else if (!ElfFile.recognizes(content)) {
      throw new EnvironmentException(
          llc.options().program() + " wrote no ELF object for " + target + "; check --llc-arg");
    }
    ObjectFile object = new ObjectFile(new ElfFile(content), target);
    for (int i = 0; i < chunk.size(); i++) {
      Slot slot = chunk.get(i);
      if (slot.result == null) {
        try {
          slot.result = new Compilation.Code(code(object, source, i, slot.program));
        } catch (UnsupportedException e) {
          slot.result = new Compilation.Unsupported("llc: " + e.getMessage());
        }
      }
    }
  }

  private static MachineCode code(ObjectFile object, LlcInput source, int index, Program program) {
    String name = source.names().get(index);
    return source.keepsNames() || program instanceof MirProgram
        ? object.function(name)
        : object.function(
            name,
            symbol ->
                Optional.of(symbol)
                    .filter(own -> !SharedModule.isForeign(name, own))
                    .map(own -> SharedModule.ownName(program, own)));
  }
}
