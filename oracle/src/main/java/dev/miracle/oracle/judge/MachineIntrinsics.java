package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.CompiledBatch;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.lower.IntrinsicMeanings;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.run.CallResult;
import dev.miracle.oracle.run.Emulator;
import dev.miracle.oracle.run.EntryConvention;
import dev.miracle.oracle.run.GuestJob;
import dev.miracle.oracle.run.InstalledGuests;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.arch.Guest;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.mir.MeasuredOperation;
import dev.miracle.selector.mir.MirModule;
import dev.miracle.selector.mir.UnsupportedException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Takes the meaning of a pure intrinsic from the machine: it compiles the one call alone, with as
 * few constants as the compiler allows, and runs that for the interpreter. For any thread.
 */
final class MachineIntrinsics implements IntrinsicMeanings, AutoCloseable {
  private static final int SAMPLES = 12;
  private static final int MOST_REMEMBERED = 1 << 12;
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  /** Clang does the saturating arithmetic of 8 and 16 bits in one lane, with the others poison. */
  private static final Pattern LANE_WISE =
      Pattern.compile("llvm\\.aarch64\\.neon\\.[su]{1,2}q(?!.*lane).*");

  private final Backend backend;
  private Duration compilerTime = Duration.ZERO;
  private final Map<Guest, Emulator> emulators = new HashMap<>();
  private final Map<IntrinsicMeanings.Call, Optional<Compiled>> compiled = new HashMap<>();

  private final Map<List<Object>, Compilation> byText = new HashMap<>();

  /** By the call without its constants, the operands that have to be constant. */
  private final Map<IntrinsicMeanings.Call, Map<Integer, Boolean>> immediates = new HashMap<>();

  MachineIntrinsics(Backend backend) {
    this.backend = backend;
  }

  @Override
  public synchronized MeasuredOperation of(IntrinsicMeanings.Call call) {
    Set<Integer> fixed =
        IntStream.range(0, call.constants().size())
            .filter(i -> call.constants().get(i).isPresent())
            .boxed()
            .collect(Collectors.toCollection(TreeSet::new));
    Map<Integer, Boolean> known =
        immediates.computeIfAbsent(keeping(call, Set.of()), unused -> new HashMap<>());
    fixed.removeIf(operand -> Boolean.FALSE.equals(known.get(operand)));
    List<Integer> freed = new ArrayList<>();
    for (int operand : fixed.stream().filter(each -> !known.containsKey(each)).toList()) {
      fixed.remove(operand);
      if (compile(call, fixed).isPresent()) {
        freed.add(operand);
      } else {
        fixed.add(operand);
        known.put(operand, true);
      }
    }
    // A release build can take garbage for an operand that it expects to be a constant. That shows
    // only once all are free, since one constant can leave another operand without effect.
    Optional<Compiled> freest = compile(call, fixed);
    for (int operand : freed) {
      if (freest.filter(it -> it.dependsOn(operand)).isPresent()) {
        known.put(operand, false);
      } else {
        fixed.add(operand);
      }
    }
    return compile(call, fixed)
        .orElseThrow(
            () ->
                new UnsupportedException(
                    "the intrinsic " + call.name() + ", which cannot be compiled and run alone"));
  }

  /** The lone calls from which the target intrinsics of {@code program} have their meanings. */
  static List<Program> loneCalls(Program program) {
    MirModule module = program instanceof IrProgram ? program.function().module() : null;
    return module == null
        ? List.of()
        : module.measured().stream()
            .filter(Compiled.class::isInstance)
            .<Program>map(each -> ((Compiled) each).caller.program())
            .toList();
  }

  private static IntrinsicMeanings.Call keeping(IntrinsicMeanings.Call call, Set<Integer> fixed) {
    List<Optional<IrValue>> constants =
        IntStream.range(0, call.constants().size())
            .mapToObj(i -> call.constants().get(i).filter(unused -> fixed.contains(i)))
            .toList();
    return new IntrinsicMeanings.Call(
        call.target(), call.name(), call.signature(), constants, call.processor());
  }

  private Optional<Compiled> compile(IntrinsicMeanings.Call call, Set<Integer> fixed) {
    if (compiled.size() > MOST_REMEMBERED) {
      compiled.clear();
      byText.clear();
    }
    return compiled.computeIfAbsent(
        keeping(call, fixed),
        key -> {
          IntrinsicCaller caller = new IntrinsicCaller(key, Set.copyOf(fixed));
          return compileAtAnyLength(caller.program()) instanceof Compilation.Code code
              ? Optional.of(new Compiled(caller, code.code()))
                  .filter(it -> it.results(it.sample(0)).isPresent())
              : Optional.empty();
        });
  }

  private Compilation compileAtAnyLength(IrProgram program) {
    Target target = program.source().target();
    return byText.computeIfAbsent(
        List.of(target.withVectorBits(0), IrPrinter.print(program.module())),
        unused -> {
          CompiledBatch batch = backend.compileBatch(target, List.of(program), () -> {});
          compilerTime = compilerTime.plus(batch.childCpuTime());
          return batch.results().get(0);
        });
  }

  /** That of the compiler and of QEMU. */
  synchronized Duration childCpuTime() {
    return emulators.values().stream().map(Emulator::cpuTime).reduce(compilerTime, Duration::plus);
  }

  private synchronized CallResult run(Guest guest, Target target, MachineCode code, Input input) {
    GuestJob job =
        new GuestJob(code, List.of(input), List.of(), EntryConvention.PLAIN, () -> PATIENCE);
    return emulators
        .computeIfAbsent(guest, Emulator::keepingCode)
        .run(target, List.of(job))
        .get(0)
        .get(0);
  }

  @Override
  public synchronized void close() {
    emulators.values().forEach(Emulator::close);
  }

  private final class Compiled implements MeasuredOperation {
    /** The search for inputs and the reduction run the same operands again and again. */
    private static final int MOST_RESULTS = 64;

    private final IntrinsicCaller caller;
    private final MachineCode code;
    private final Guest guest;
    private final Map<List<BigInteger>, Optional<List<BigInteger>>> recent =
        new ConcurrentHashMap<>();
    private final Map<Integer, Boolean> passed = new ConcurrentHashMap<>();

    Compiled(IntrinsicCaller caller, MachineCode code) {
      this.caller = caller;
      this.code = code;
      guest = InstalledGuests.widest(caller.call().target());
    }

    @Override
    public Optional<List<BigInteger>> results(List<BigInteger> operands) {
      Optional<List<BigInteger>> results = recent.get(operands);
      if (results == null) {
        results =
            run(guest, caller.call().target(), code, caller.input(operands))
                    instanceof CallResult.Returned returned
                ? Optional.of(caller.read(returned))
                : Optional.empty();
        if (recent.size() >= MOST_RESULTS) {
          recent.clear();
        }
        recent.put(List.copyOf(operands), results);
      }
      return results;
    }

    /** In every other one, the scalars are small, as counts and bounds have to be. */
    List<BigInteger> sample(int number) {
      Random random = new Random(number);
      List<IrType> types = caller.call().signature().parameters();
      return IntStream.range(0, types.size())
          .mapToObj(
              i ->
                  new BigInteger(
                      number % 2 == 1 && types.get(i) instanceof IrType.Int
                          ? Math.min(3, caller.bits(i))
                          : caller.bits(i),
                      random))
          .toList();
    }

    private List<BigInteger> with(List<BigInteger> operands, int index, BigInteger value) {
      List<BigInteger> changed = new ArrayList<>(operands);
      changed.set(index, value);
      return changed;
    }

    private BigInteger ones(int operand) {
      return BigInteger.ONE.shiftLeft(caller.bits(operand)).subtract(BigInteger.ONE);
    }

    boolean dependsOn(int operand) {
      return IntStream.range(0, SAMPLES)
          .mapToObj(this::sample)
          .anyMatch(
              sample ->
                  Stream.of(BigInteger.ZERO, ones(operand))
                      .anyMatch(
                          other -> !results(sample).equals(results(with(sample, operand, other)))));
    }

    @Override
    public boolean isLaneWise() {
      return LANE_WISE.matcher(caller.call().name()).matches();
    }

    @Override
    public boolean passesThrough(int operand) {
      Boolean passes = passed.get(operand);
      if (passes == null) {
        passes =
            caller.results().get(0).equals(caller.call().signature().parameters().get(operand))
                && dependsOn(operand)
                && IntStream.range(0, SAMPLES)
                    .mapToObj(this::sample)
                    .allMatch(sample -> isPassedOrIgnored(sample, operand));
        passed.put(operand, passes);
      }
      return passes;
    }

    private boolean isPassedOrIgnored(List<BigInteger> sample, int operand) {
      Optional<BigInteger> zeros =
          results(with(sample, operand, BigInteger.ZERO)).map(all -> all.get(0));
      Optional<BigInteger> ones =
          results(with(sample, operand, ones(operand))).map(all -> all.get(0));
      return zeros.isPresent()
          && ones.isPresent()
          && results(sample)
              .map(all -> all.get(0))
              .equals(Optional.of(zeros.get().or(ones.get().and(sample.get(operand)))));
    }
  }
}
