package dev.miracle.oracle.input.generation;

import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Operation;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.interpreter.Probe;
import dev.miracle.oracle.interpreter.Trial;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Makes inputs in pairs: a fresh draw, and a variant of it that aims at a corner of one operation.
 * Each is run, and repaired where it meets undefined behaviour or gives poison.
 */
public final class InputGenerator {
  /** The least number of inputs that a function gets. */
  public static final int COUNT = 16;

  private static final int MOST_PAIRS = 16;
  private static final int REPAIRS = 12;
  private static final int POISON_REPAIRS = 3;

  /** Fewer inputs with a defined output than this start further, plainer draws. */
  private static final int ENOUGH_DEFINED = 4;

  private static final int RETRIES = 24;
  private static final int POINTER_STEP = 16;

  private final Probe probe;
  private final SplittableRandom random;
  private final Draft draft;
  private final ValuePool pool;
  private final Goals goals;
  private final List<Operation> decisions = new ArrayList<>();

  /** For each register of the draft: its lane width, and where it was last seen to point. */
  private final int[] laneWidths;

  private final long[] pointers;
  private final long[] beforeRepair;
  private final List<Trial> trials = new ArrayList<>(COUNT);
  private int definedCount;

  private InputGenerator(Interpreter interpreter) {
    probe = interpreter.probe();
    draft = new Draft(interpreter.inputRegisters());
    laneWidths = new int[draft.registers().size()];
    pointers = new long[laneWidths.length];
    beforeRepair = new long[laneWidths.length];
    long seed = 0;
    for (Operation operation : probe.operations()) {
      // Only what survives printing and parsing, so that a saved case gets the same inputs.
      seed = 31 * (31 * seed + operation.opcode().name().hashCode()) + operation.immediate();
      survey(operation);
    }
    random = new SplittableRandom(seed);
    pool = new ValuePool(probe, random);
    goals = new Goals(probe, new Solver(probe, draft, random), pool, random);
  }

  /** At least {@link #COUNT} inputs with their outcomes, which depend on the function alone. */
  public static List<Trial> trials(Interpreter interpreter) {
    return new InputGenerator(interpreter).generate();
  }

  private void survey(Operation operation) {
    if (Goals.isDecision(operation)) {
      decisions.add(operation);
    }
    if (operation.useCount() == 1 && operation.defCount() == 1) {
      PhysicalRegister register = probe.register(operation.use(0));
      int index = register == null ? -1 : draft.indexOf(register);
      if (index >= 0) {
        laneWidths[index] = probe.type(operation.def(0)).element().bits();
      }
    }
  }

  private List<Trial> generate() {
    int pairs = Math.max(COUNT / 2, Math.min(decisions.size(), MOST_PAIRS));
    for (int pair = 0; pair < pairs; pair++) {
      draw(false);
      keep(settle());
      if (!aim(pair)) {
        draw(false);
      }
      keep(settle());
    }
    for (int retry = 0; retry < RETRIES && definedCount < ENOUGH_DEFINED; retry++) {
      draw(true);
      Trial trial = settle();
      if (hasDefinedOutput(trial)) {
        keep(trial);
      }
    }
    return trials;
  }

  private void keep(Trial trial) {
    trials.add(trial);
    definedCount += hasDefinedOutput(trial) ? 1 : 0;
  }

  private static boolean hasDefinedOutput(Trial trial) {
    return trial.outcome() instanceof Outcome.Returned returned && returned.hasDefinedOutput();
  }

  private void draw(boolean small) {
    draft.clearMemory();
    int zeroOdds = small ? 1 + random.nextInt(4) : 0;
    for (int i = 0; i < laneWidths.length; i++) {
      int bits = draft.registers().get(i).bits();
      if (pointers[i] != 0) {
        draft.set(i, nearbyPointer(i), 0);
      } else if (small && random.nextInt(zeroOdds) == 0) {
        draft.set(i, 0, 0);
      } else {
        int lane = laneWidths[i] == 0 ? bits : laneWidths[i];
        long low = word(lane, bits, small);
        boolean extended = lane > Long.SIZE && (small || random.nextBoolean());
        draft.set(i, low, bits <= Long.SIZE || extended ? low >> 63 : word(lane, bits, small));
      }
    }
  }

  private long word(int laneWidth, int bits, boolean small) {
    long word = 0;
    for (int at = 0; at < Math.min(bits, Long.SIZE); at += laneWidth) {
      long lane = small ? 1 + pool.small() : pool.any(laneWidth);
      word |= (lane & ValuePool.mask(laneWidth)) << at;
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
  private Trial settle() {
    Trial best = run();
    Trial latest = best;
    int poisonRepairs = 0;
    for (int repair = 0; repair < REPAIRS; repair++) {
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
    if (failed == null) {
      // An endless loop, or a block with no way out: take another path.
      return !decisions.isEmpty()
          && goals.reachCorner(decisions.get(random.nextInt(decisions.size())));
    }
    for (int i = 0; i < pointers.length; i++) {
      beforeRepair[i] = draft.low(i);
    }
    if (!goals.repair(failed, false)) {
      return poison != null && goals.repair(poison, true);
    }
    for (int i = 0; i < pointers.length && Goals.isAccess(failed); i++) {
      if (draft.low(i) != beforeRepair[i] && Goals.isNearMemory(draft.low(i))) {
        pointers[i] = draft.low(i);
      }
    }
    return true;
  }

  private Trial run() {
    Input input = draft.toInput();
    return new Trial(input, probe.run(input));
  }
}
