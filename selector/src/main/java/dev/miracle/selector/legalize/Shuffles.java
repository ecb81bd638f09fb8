package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_SHUFFLE_VECTOR;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Picks lanes out of vectors, for shuffles, concatenations and subvectors alike. Each register of
 * the result is a source's, or one shuffle of two; failing that, the lanes move as scalars.
 */
final class Shuffles {
  private static final int IMPOSSIBLE = Integer.MAX_VALUE;

  /** A lane of a source, or one of its registers. */
  private record Pick(VirtualRegister source, int index) {}

  /** One register of the result, from at most two; {@code mask} is null where it is the first. */
  private record Step(List<Pick> registers, @Nullable ShuffleMask mask) {}

  private Shuffles() {}

  static VirtualRegister slice(Emitter e, VirtualRegister vector, int first, int lanes) {
    return pick(e, lanes, List.of(vector), lane -> first + lane);
  }

  static VirtualRegister concatenate(Emitter e, List<VirtualRegister> vectors) {
    int lanes = vectors.stream().mapToInt(vector -> vector.type().lanes()).sum();
    return pick(e, lanes, vectors, lane -> lane);
  }

  /** Reverses each run of {@code run} bytes, a power of two. */
  static VirtualRegister reverseBytes(Emitter e, VirtualRegister value, int run) {
    VirtualRegister bytes = Bitcasts.toBytes(e, value);
    return Bitcasts.cast(
        e, value.type(), pick(e, bytes.type().lanes(), List.of(bytes), i -> i ^ (run - 1)));
  }

  /**
   * A vector whose every lane is the one that {@code index} names in the sources laid end to end.
   */
  static VirtualRegister pick(
      Emitter e, int lanes, List<VirtualRegister> sources, IntUnaryOperator index) {
    List<Pick> available = new ArrayList<>();
    for (VirtualRegister source : sources) {
      for (int i = 0; i < source.type().lanes(); i++) {
        available.add(new Pick(source, i));
      }
    }
    @Nullable Pick[] picks = new Pick[lanes];
    Type inHand = null;
    for (int i = 0; i < lanes; i++) {
      int chosen = index.applyAsInt(i);
      if (chosen != ShuffleMask.UNDEFINED) {
        Pick pick = available.get(chosen);
        picks[i] = pick;
        inHand = inHand != null ? inHand : Layouts.currentType(e, pick.source());
      }
    }
    Type type = Type.vector(lanes, sources.get(0).type().element());
    VirtualRegister inRegisters =
        inHand == null || lanes == 1 ? null : inRegisters(e, type, picks, inHand);
    return inRegisters != null
        ? inRegisters
        : Lanes.generate(e, type, i -> scalar(e, type, picks[i]));
  }

  private static VirtualRegister scalar(Emitter e, Type type, @Nullable Pick pick) {
    return pick == null
        ? e.emit(G_IMPLICIT_DEF, type.element())
        : Lanes.get(e, pick.source(), pick.index());
  }

  private static @Nullable VirtualRegister inRegisters(
      Emitter e, Type type, @Nullable Pick[] picks, Type inHand) {
    Type register = inHand;
    List<Step> steps = plan(picks, inHand.lanes());
    Type home = e.types().vectors().dataHome(type);
    if (home != null && home != inHand && e.legality().hasVectorRules(G_SHUFFLE_VECTOR)) {
      List<Step> atHome = plan(picks, home.lanes());
      if (cost(atHome) < cost(steps)) {
        register = home;
        steps = atHome;
      }
    }
    if (cost(steps) == IMPOSSIBLE) {
      return null;
    }
    VirtualRegister[] registers = new VirtualRegister[steps.size()];
    for (int i = 0; i < registers.length; i++) {
      VirtualRegister next = carryOut(e, register, steps.get(i));
      if (next == null) {
        return null;
      }
      registers[i] = next;
    }
    return Layouts.join(e, type, registers);
  }

  private static List<Step> plan(@Nullable Pick[] picks, int lanesEach) {
    List<Step> steps = new ArrayList<>();
    for (int start = 0; start < picks.length; start += lanesEach) {
      List<Pick> registers = new ArrayList<>();
      List<Integer> mask = new ArrayList<>(Collections.nCopies(lanesEach, ShuffleMask.UNDEFINED));
      boolean moves = false;
      for (int i = 0; i < lanesEach && start + i < picks.length; i++) {
        Pick pick = picks[start + i];
        if (pick != null) {
          Pick register = new Pick(pick.source(), pick.index() / lanesEach);
          if (!registers.contains(register)) {
            registers.add(register);
          }
          mask.set(i, registers.indexOf(register) * lanesEach + pick.index() % lanesEach);
          moves |= mask.get(i) != i;
        }
      }
      steps.add(new Step(registers, moves ? new ShuffleMask(mask) : null));
    }
    return steps;
  }

  private static int cost(List<Step> steps) {
    return steps.stream().anyMatch(step -> step.registers().size() > 2)
        ? IMPOSSIBLE
        : (int) steps.stream().filter(step -> step.mask() != null).count();
  }

  private static @Nullable VirtualRegister carryOut(Emitter e, Type register, Step step) {
    VirtualRegister first = operand(e, register, step, 0);
    ShuffleMask mask = step.mask();
    if (mask == null) {
      return first;
    }
    Instruction shuffle =
        e.instruction(G_SHUFFLE_VECTOR, register, first, operand(e, register, step, 1), mask);
    return e.acceptIfListed(shuffle) ? shuffle.register(0) : null;
  }

  private static VirtualRegister operand(Emitter e, Type register, Step step, int index) {
    if (index >= step.registers().size()) {
      return e.accept(G_IMPLICIT_DEF, register);
    }
    Pick pick = step.registers().get(index);
    return Layouts.registers(e, pick.source(), register)[pick.index()];
  }
}
