package dev.miracle.fuzz.bench;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.replay.Replay;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import javax.management.JMException;

/** The cost of replaying a ten times larger file: reading, interpreting, compiling and running. */
public final class ScalingBenchmark {
  private record Cost(double milliseconds, double megabytes) {}

  private static final int GROWTH = 10;
  private static final int REPEATS = 3;

  /** More values are live than there are registers, so that some spill. */
  private static final int WINDOW = 48;

  private static final List<GenericOpcode> OPERATIONS = List.of(G_ADD, G_XOR, G_SUB, G_MUL, G_ADD);

  private final Oracle oracle;
  private final Target target;
  private final Path folder;

  /** Takes an empty folder to work in. */
  public ScalingBenchmark(Oracle oracle, Target target, Path folder) {
    this.folder = folder;
    this.oracle = oracle;
    this.target = target;
  }

  /** Functions of {@code size} instructions against those of a tenth of that. */
  public List<BaselineRatio> measureMir(int size) throws IOException {
    List<BaselineRatio> figures = new ArrayList<>();
    figures.addAll(
        compare(
            "straight-line",
            size,
            "large.mir",
            n -> CaseWriter.write(new Case(target, function(n, false)))));
    figures.addAll(
        compare(
            "many blocks",
            size,
            "large.mir",
            n -> CaseWriter.write(new Case(target, function(n, true)))));
    return figures;
  }

  /** The same, and a module of many small functions. */
  public List<BaselineRatio> measureIr(int size) throws IOException {
    List<BaselineRatio> figures = new ArrayList<>();
    figures.addAll(compare("straight-line", size, "large.ll", n -> LargeIr.function(n, false)));
    figures.addAll(compare("many blocks", size, "large.ll", n -> LargeIr.function(n, true)));
    figures.addAll(compare("many functions", size, "large.ll", LargeIr::module));
    return figures;
  }

  private List<BaselineRatio> compare(String shape, int size, String name, IntFunction<String> text)
      throws IOException {
    // The large one first, so that the small one does not pay for the JIT compiler's warm-up.
    Cost large = cost(Files.writeString(folder.resolve(name), text.apply(size)));
    Cost small = cost(Files.writeString(folder.resolve(name), text.apply(size / GROWTH)));
    BiFunction<String, ToDoubleFunction<Cost>, BaselineRatio> figure =
        (unit, part) ->
            new BaselineRatio(
                shape + ", " + unit,
                size + " instructions",
                part.applyAsDouble(large),
                size / GROWTH + " instructions",
                part.applyAsDouble(small));
    return List.of(
        figure.apply("milliseconds", Cost::milliseconds),
        figure.apply("megabytes allocated", Cost::megabytes));
  }

  private Cost cost(Path file) {
    long time = Long.MAX_VALUE;
    long memory = Long.MAX_VALUE;
    for (int i = 0; i < REPEATS; i++) {
      long startTime = System.nanoTime();
      long startMemory = allocatedBytes();
      new Replay(
              oracle,
              oracle.backend().sourceFormat().readOptions().withTarget(target),
              KnownBugs.NONE,
              result -> requirePass(result.verdict()))
          .run(List.of(file));
      time = Math.min(time, System.nanoTime() - startTime);
      memory = Math.min(memory, allocatedBytes() - startMemory);
    }
    return new Cost(time / 1e6, memory / 1e6);
  }

  /** By all threads, also those that have ended. Java 17 tells that only as an attribute. */
  private static long allocatedBytes() {
    try {
      return (Long)
          ManagementFactory.getPlatformMBeanServer()
              .getAttribute(
                  ManagementFactory.getThreadMXBean().getObjectName(), "TotalThreadAllocatedBytes");
    } catch (JMException e) {
      throw new BenchmarkException("this Java does not count what all threads allocate");
    }
  }

  private static void requirePass(Verdict verdict) {
    if (verdict.kind() != Verdict.Kind.PASS) {
      throw new BenchmarkException(
          "a large function is " + verdict.kind().label() + ": " + verdict.detail());
    }
  }

  /** Each value uses the one before it, so nothing is dead. */
  private MachineFunction function(int size, boolean branches) {
    MachineFunction function = new MachineFunction("f", target.machine());
    function.properties().add(MachineFunction.Property.TRACKS_REG_LIVENESS);
    Builder builder = new Builder(function.addBlock());
    List<PhysicalRegister> arguments = target.machine().argumentRegisters(32).subList(0, 2);
    List<VirtualRegister> values = new ArrayList<>();
    for (PhysicalRegister argument : arguments) {
      builder.block().liveIns().add(argument);
      values.add(builder.build(COPY, Type.S32, argument));
    }
    Random random = new Random(0);
    VirtualRegister last = values.get(0);
    while (function.registerCount() + function.blocks().size() < size) {
      int distance = 1 + random.nextInt(Math.min(WINDOW, values.size()));
      VirtualRegister other = values.get(values.size() - distance);
      GenericOpcode operation = OPERATIONS.get(random.nextInt(OPERATIONS.size()));
      last = builder.binary(operation, last, other);
      last = branches ? orderedDifference(builder, last, other) : last;
      values.add(last);
    }
    builder.copy(arguments.get(0), last);
    builder.insert(target.machine().newReturn(arguments.subList(0, 1)));
    return function;
  }

  /** {@code left < right ? left : left - right}, in two new blocks that end in a branch each. */
  private static VirtualRegister orderedDifference(
      Builder builder, VirtualRegister left, VirtualRegister right) {
    Block head = builder.block();
    Block side = builder.function().addBlock();
    Block join = builder.function().addBlock();
    builder.branchIf(builder.compare(Type.S1, IntPredicate.ULT, left, right), join);
    head.addSuccessor(side);
    VirtualRegister difference = builder.atEnd(side).binary(G_SUB, left, right);
    builder.branch(join);
    return builder.atEnd(join).build(G_PHI, Type.S32, left, head, difference, side);
  }
}
