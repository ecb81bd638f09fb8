package dev.miracle.oracle.inputs;

import dev.miracle.oracle.interpreter.InterpretedInput;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Operation;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.interpreter.SlotInspector;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Trait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * Makes inputs in pairs: a fresh draw, and a variant of it that aims at a corner of one operation.
 * Each is run, and repaired where it meets undefined behaviour or gives poison.
 */
public final class InputGenerator {
  /** The least number of inputs that a function gets. */
  public static final int COUNT = 16;

  private static final int MOST_PAIRS = 16;
  private static final int MOST_NAMED_READS = 128;
  private static final int MOST_EXTREMES = 4;
  private static final int REPAIRS = 12;
  private static final int POISON_REPAIRS = 3;

  /** After so many in a row that leave the run stopping at the same place, a new draw is better. */
  private static final int FRUITLESS_REPAIRS = 4;

  /** Fewer inputs with a defined output than this start further, plainer draws. */
  private static final int ENOUGH_DEFINED = 4;

  private static final int RETRIES = 24;
  private static final int POINTER_STEP = 16;

  /** A thorough search spends about so many steps, within the two counts that follow. */
  private static final int THOROUGH_STEPS = 1 << 15;

  private static final int FEWEST_THOROUGH = 64;
  private static final int MOST_THOROUGH = 1500;

  /** To try every value may cost so many steps. */
  private static final int EXHAUSTIVE_STEPS = 1 << 25;

  private final SlotInspector probe;
  private final UnaryOperator<Input> normalizer;
  private final int mostFruitless;
  private final InputSolver solver;
  private final SplittableRandom random;
  private final InputDraft draft;
  private final ValuePool pool;
  private final OperandGoals goals;
  private final List<Operation> decisions = new ArrayList<>();

  private final List<Operation> floatLoads = new ArrayList<>(0);
  private final List<Operation> namedReads = new ArrayList<>(0);
  private final List<Operation> extremes = new ArrayList<>(0);
  private final ExtremeCorners extremeCorners;
  private final SlotUses shapes;

  /** For each register of the draft: its slot, and where it was last seen to point. */
  private final int[] slots;

  private final long[] pointers;
  private final long[] beforeRepair;
  private final List<InterpretedInput> trials = new ArrayList<>(COUNT);
  private int definedCount;

  private InputGenerator(
      Interpreter interpreter, UnaryOperator<Input> normalizer, boolean isQuick) {
    mostFruitless = isQuick ? FRUITLESS_REPAIRS : REPAIRS;
    this.normalizer = normalizer;
    probe = interpreter.probe();
    if (isQuick) {
      probe.limitCost();
    }
    draft = new InputDraft(interpreter.inputRegisters(), probe.globalInputs());
    shapes = new SlotUses(probe);
    slots = new int[draft.registers().size()];
    Arrays.setAll(slots, i -> probe.slotOf(draft.registers().get(i)));
    pointers = new long[slots.length];
    beforeRepair = new long[slots.length];
    long seed = 0;
    for (Operation operation : probe.operations()) {
      // Only what survives printing and parsing, so that a saved case gets the same inputs.
      seed = 31 * (31 * seed + operation.opcode().name().hashCode()) + operation.immediate();
      survey(operation);
    }
    random = new SplittableRandom(seed);
    pool = new ValuePool(probe, random);
    solver = new InputSolver(probe, draft, random);
    goals = new OperandGoals(probe, solver, pool, shapes, random);
    extremeCorners = new ExtremeCorners(probe, solver, pool.floats);
  }

  /** At least {@link #COUNT} inputs with their outcomes, which depend on the function alone. */
  public static List<InterpretedInput> trials(Interpreter interpreter) {
    return trials(interpreter, UnaryOperator.identity(), InputBudget.QUICK);
  }

  /** The {@code normalizer} makes of any input one that a caller could pass. */
  public static List<InterpretedInput> trials(
      Interpreter interpreter, UnaryOperator<Input> normalizer, InputBudget budget) {
    InputGenerator generator =
        new InputGenerator(interpreter, normalizer, budget instanceof InputBudget.Quick);
    List<InterpretedInput> trials = generator.generate();
    if (budget instanceof InputBudget.AtMost limit) {
      generator.addMore(limit.count() - trials.size(), limit.count() - trials.size());
      trials.subList(Math.min(limit.count(), trials.size()), trials.size()).clear();
    } else if (budget instanceof InputBudget.Quick quick && quick.count() > trials.size()) {
      generator.addMore(quick.count() - trials.size(), 0);
    } else if (budget instanceof InputBudget.Thorough) {
      generator.addThorough(interpreter);
    }
    trials.replaceAll(generator.probe::complete);
    return trials;
  }

  /** As many as the cost of a defined run allows. */
  private void addThorough(Interpreter interpreter) {
    if (definedCount == 0) {
      addMore(FEWEST_THOROUGH, 0);
    }
    trials.stream()
        .filter(InputGenerator::hasDefinedOutput)
        .limit(2)
        .mapToLong(trial -> 1 + interpreter.stepsOn(trial.input()))
        .max()
        .ifPresent(
            steps ->
                addMore(
                    (int)
                        Math.max(FEWEST_THOROUGH, Math.min(MOST_THOROUGH, THOROUGH_STEPS / steps)),
                    EXHAUSTIVE_STEPS / steps));
  }

  /** Every value if there are few bits; else special values in combination, and further draws. */
  private void addMore(int count, long exhaustiveCount) {
    int end = trials.size() + count;
    Combinations values = new Combinations(probe, shapes, solver, random);
    if (values.bits() <= Combinations.EXHAUSTIVE_BITS && 1L << values.bits() <= exhaustiveCount) {
      drawDefined();
      for (long value = 0; value < 1L << values.bits(); value++) {
        values.setAll(value);
        keep(run());
      }
      end = Math.min(end, trials.size() + FEWEST_THOROUGH);
    } else {
      int depth = values.depthWithin(count * 2 / 3);
      for (int index = 0; index < values.count(depth) && trials.size() < end; index++) {
        if (index % COUNT == 0) {
          drawDefined();
        }
        values.setSpecial(depth, index);
        keep(run());
      }
    }
    for (int pair = 0; trials.size() < end; pair++) {
      keep(fresh());
      keep(aim(pair % MOST_PAIRS) ? settle() : fresh());
      values.setAnySpecial();
      keep(settle());
    }
  }

  /** Leaves a draft whose pointers lead somewhere, if a few draws find one. */
  private void drawDefined() {
    for (int attempt = 0; attempt < ENOUGH_DEFINED; attempt++) {
      draw(attempt > 0);
      if (settle().outcome() instanceof Outcome.Returned) {
        return;
      }
    }
  }

  private void survey(Operation operation) {
    if (OperandGoals.isDecision(operation)) {
      decisions.add(operation);
    }
    if (ExtremeCorners.applyTo(operation)) {
      extremes.add(operation);
    }
    if (operation.opcode().is(Trait.LOADS)
        && operation.defCount() > 0
        && shapes.isFloat(operation.def(0))) {
      floatLoads.add(operation);
    }
    if (!probe.globalInputs().isEmpty()
        && operation.defCount() > 0
        && !probe.type(operation.def(0)).element().isPointer()
        && (operation.opcode().is(Trait.LOADS)
            || (operation.opcode() == GenericOpcode.COPY
                && probe.register(operation.use(0)) != null))) {
      namedReads.add(operation);
    }
  }

  private List<InterpretedInput> generate() {
    int pairs = Math.max(COUNT / 2, Math.min(decisions.size(), MOST_PAIRS));
    for (int pair = 0; pair < pairs; pair++) {
      keep(fresh());
      keep(aim(pair) ? settle() : fresh());
    }
    aimAtExtremes();
    retry();
    if (definedCount == 0 && probe.tolerateMisalignment()) {
      retry();
    }
    return trials;
  }

  /** Few draws give a minimum or maximum the operands on which its kinds differ. */
  private void aimAtExtremes() {
    for (Operation extreme : extremes.subList(0, Math.min(extremes.size(), MOST_EXTREMES))) {
      for (int corner = 0; corner < ExtremeCorners.COUNT; corner++) {
        draw(true);
        settle();
        if (extremeCorners.reach(extreme, corner)) {
          keep(settle());
        }
      }
    }
  }

  private InterpretedInput fresh() {
    draw(false);
    InterpretedInput trial = settle();
    // Filler makes poor floats, and only a run shows where they are loaded from.
    boolean changed = false;
    for (int i = 0; i < Math.min(floatLoads.size(), MOST_PAIRS); i++) {
      changed |= goals.redraw(floatLoads.get(i).def(0));
    }
    // An initializer is but one value. Every other draw keeps it, and what stand-ins make up.
    if (!namedReads.isEmpty() && random.nextBoolean()) {
      for (Operation read : namedReads.subList(0, Math.min(namedReads.size(), MOST_NAMED_READS))) {
        long address =
            read.opcode().is(Trait.LOADS)
                ? probe.inputAddress(read.use(0))
                : probe.resultAddress(read.def(0));
        changed |= probe.globalInputs().patch(address, 1, 0) != null && goals.redraw(read.def(0));
      }
    }
    return changed ? settle() : trial;
  }

  private void retry() {
    for (int retry = 0;
        retry < RETRIES && definedCount < ENOUGH_DEFINED && !probe.isDear();
        retry++) {
      draw(true);
      InterpretedInput trial = settle();
      if (hasDefinedOutput(trial)) {
        keep(trial);
      }
    }
  }

  private void keep(InterpretedInput trial) {
    trials.add(trial);
    definedCount += hasDefinedOutput(trial) ? 1 : 0;
  }

  private static boolean hasDefinedOutput(InterpretedInput trial) {
    return trial.outcome() instanceof Outcome.Returned returned && returned.hasDefinedOutput();
  }

  private void draw(boolean small) {
    draft.clearMemory();
    int zeroOdds = small ? 1 + random.nextInt(4) : 0;
    for (int i = 0; i < pointers.length; i++) {
      if (pointers[i] != 0) {
        draft.set(i, nearbyPointer(i), 0);
      } else if (small && random.nextInt(zeroOdds) == 0) {
        draft.set(i, 0, 0);
      } else {
        drawRegister(i, small);
      }
    }
  }

  private void drawRegister(int index, boolean small) {
    int slot = slots[index];
    int bits = probe.type(slot).bits();
    long low = word(slot, small);
    if (bits <= Long.SIZE) {
      draft.set(index, low, 0);
    } else if (shapes.laneWidth(slot) <= Long.SIZE) {
      draft.set(index, low, word(slot, small));
    } else if (shapes.isFloat(slot)) {
      draft.set(index, random.nextBoolean() ? 0 : pool.any(Long.SIZE), low);
    } else {
      draft.set(index, low, small || random.nextBoolean() ? low >> 63 : word(slot, false));
    }
  }

  private long word(int slot, boolean small) {
    int width = shapes.laneWidth(slot);
    long word = 0;
    for (int at = 0; at < Math.min(probe.type(slot).bits(), Long.SIZE); at += width) {
      long lane;
      if (shapes.isFloat(slot)) {
        lane = small ? pool.floats.plain(width) : pool.anyFloat(width);
      } else {
        lane = small ? 1 + pool.small() : pool.any(width);
      }
      word |= (lane & ValuePool.mask(width)) << at;
    }
    return word;
  }

  /** Now and then the place of another pointer, so that accesses alias. */
  private long nearbyPointer(int index) {
    int other = random.nextInt(2 * pointers.length);
    return other < index && pointers[other] != 0
        ? draft.low(other)
        : pointers[index] + POINTER_STEP * random.nextLong(-4, 4);
  }

  /** Takes the decisions in turn, leaving every fourth pair to any operation. */
  private boolean aim(int pair) {
    int turn = pair - pair / 4;
    if (pair % 4 != 3
        && turn < 3 * decisions.size()
        && goals.reachCorner(decisions.get(turn % decisions.size()))) {
      return true;
    }
    List<Operation> operations = probe.operations();
    for (int attempt = 0; attempt < 3 && !operations.isEmpty(); attempt++) {
      if (goals.reachCorner(operations.get(random.nextInt(operations.size())))) {
        return true;
      }
    }
    return false;
  }

  /** Runs and repairs the draft, and gives the best version met. */
  private InterpretedInput settle() {
    InterpretedInput best = run();
    InterpretedInput latest = best;
    int poisonRepairs = 0;
    int fruitless = 0;
    for (int repair = 0;
        repair < REPAIRS && fruitless < mostFruitless && !probe.isDear();
        repair++) {
      Operation failed = probe.stoppedAt();
      boolean repaired;
      if (latest.outcome() instanceof Outcome.Returned returned) {
        Operation source = probe.firstPoison();
        repaired =
            source != null
                && !returned.isFullyDefined()
                && poisonRepairs++ < POISON_REPAIRS
                && goals.repair(source, true);
      } else {
        repaired = repairFailure();
      }
      if (!repaired) {
        break;
      }
      latest = run();
      fruitless = failed == probe.stoppedAt() ? fruitless + 1 : 0;
      best = hasDefinedOutput(latest) || !hasDefinedOutput(best) ? latest : best;
    }
    return best;
  }

  private boolean repairFailure() {
    Operation failed = probe.stoppedAt();
    Operation poison = probe.firstPoison();
    if (poison != null && random.nextBoolean() && goals.repair(poison, true)) {
      return true;
    }
    // What fails late in a loop is more often cured by ending the loop.
    if (failed == null || (probe.hasLooped() && random.nextBoolean())) {
      return takeAnotherPath();
    }
    for (int i = 0; i < pointers.length; i++) {
      beforeRepair[i] = draft.low(i);
    }
    if (!goals.repair(failed, false)) {
      return (poison != null && goals.repair(poison, true)) || takeAnotherPath();
    }
    for (int i = 0; i < pointers.length && AddressGoals.isAccess(failed); i++) {
      if (draft.low(i) != beforeRepair[i] && AddressGoals.isNearMemory(draft.low(i))) {
        pointers[i] = draft.low(i);
      }
    }
    return true;
  }

  private boolean takeAnotherPath() {
    return !decisions.isEmpty()
        && goals.reachCorner(decisions.get(random.nextInt(decisions.size())));
  }

  private InterpretedInput run() {
    Input input = normalizer.apply(draft.toInput());
    return new InterpretedInput(input, probe.run(input));
  }
}
