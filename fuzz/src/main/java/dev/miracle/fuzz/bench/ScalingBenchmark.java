package dev.miracle.fuzz.bench;

import static dev.miracle.selector.mir.GenericOpcode.*;

import com.sun.management.ThreadMXBean;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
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
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;

/** The cost of reading, verifying, interpreting, compiling and running a ten times larger case. */
public final class ScalingBenchmark {
  private record Cost(double milliseconds, double megabytes) {}

  private static final int GROWTH = 10;
  private static final int REPEATS = 3;

  /** More values are live than there are registers, so that some spill. */
  private static final int WINDOW = 48;

  private static final List<GenericOpcode> OPERATIONS = List.of(G_ADD, G_XOR, G_SUB, G_MUL, G_ADD);

  private final Oracle oracle;
  private final Target target;

  public ScalingBenchmark(Oracle oracle, Target target) {
    this.oracle = oracle;
    this.target = target;
  }

  /** Functions of {@code size} instructions against those of a tenth of that. */
  public List<BaselineRatio> measure(int size) {
    List<BaselineRatio> figures = new ArrayList<>(compare("straight-line", size, false));
    figures.addAll(compare("many blocks", size, true));
    return figures;
  }

  private List<BaselineRatio> compare(String shape, int size, boolean branches) {
    // The large one first, so that the small one does not pay for the JIT compiler's warm-up.
    Cost large = cost(function(size, branches));
    Cost small = cost(function(size / GROWTH, branches));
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

  private Cost cost(MachineFunction function) {
    String text = CaseWriter.write(new Case(target, function));
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long time = Long.MAX_VALUE;
    long memory = Long.MAX_VALUE;
    for (int i = 0; i < REPEATS; i++) {
      long startTime = System.nanoTime();
      long startMemory = threads.getCurrentThreadAllocatedBytes();
      // A submitted case is compiled on this thread, whose allocations are the ones counted.
      oracle.submit(
          CaseFile.parse("generated", text, null).cases().get(0), ScalingBenchmark::requirePass);
      oracle.flush();
      time = Math.min(time, System.nanoTime() - startTime);
      memory = Math.min(memory, threads.getCurrentThreadAllocatedBytes() - startMemory);
    }
    return new Cost(time / 1e6, memory / 1e6);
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
