package dev.miracle.fuzz.reduce.mir;

import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;

import dev.miracle.oracle.program.Case;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Cuts small functions out of a failing run. One that still fails shows that its few instructions
 * go wrong on the very values that they met, which is far cheaper to learn than by minimizing.
 */
public final class RunSlicer {
  private static final int LONGEST_RUN = 2000;
  private static final int MOST_SLICES = 12;

  private final Case subject;
  private final CurrentCase run;

  private RunSlicer(Case subject, CurrentCase run) {
    this.subject = subject;
    this.run = run;
  }

  /** Empty where the run cannot be interpreted, or is long. */
  public static Optional<RunSlicer> of(Case subject) {
    CurrentCase base = new CurrentCase(subject.function(), subject.inputs().get(0).input());
    if (base.executed.isEmpty() || base.executed.size() > LONGEST_RUN) {
      return Optional.empty();
    }
    return CleanedCase.of(base, BlockEdits.unrolling(base), true)
        .map(flat -> new RunSlicer(subject, new CurrentCase(flat.function(), flat.input())));
  }

  /** A case for each {@code wanted} set of {@code members} that share values. */
  public List<Case> around(Predicate<Instruction> members, Predicate<List<Instruction>> wanted) {
    return connected(run.instructions.stream().filter(members).toList()).stream()
        .filter(wanted)
        .limit(MOST_SLICES)
        .flatMap(kept -> CleanedCase.of(run, isolating(kept), true).stream())
        .map(slice -> subject.withFunction(slice.function()).withInput(slice.input()))
        .toList();
  }

  private List<List<Instruction>> connected(List<Instruction> members) {
    Map<VirtualRegister, List<Instruction>> touching = new HashMap<>();
    for (Instruction member : members) {
      for (VirtualRegister value : links(member)) {
        touching.computeIfAbsent(value, unused -> new ArrayList<>()).add(member);
      }
    }
    Set<Instruction> seen = new HashSet<>();
    List<List<Instruction>> sets = new ArrayList<>();
    for (Instruction start : members) {
      List<Instruction> set = new ArrayList<>();
      if (seen.add(start)) {
        set.add(start);
        sets.add(set);
      }
      for (int done = 0; done < set.size(); done++) {
        for (VirtualRegister value : links(set.get(done))) {
          touching.getOrDefault(value, List.of()).stream().filter(seen::add).forEach(set::add);
        }
      }
    }
    return sets;
  }

  private static List<VirtualRegister> links(Instruction member) {
    return Stream.concat(FunctionViews.defs(member).stream(), FunctionViews.uses(member).stream())
        .filter(value -> Definitions.constant(value) == null)
        .toList();
  }

  private Edit isolating(List<Instruction> members) {
    Set<Instruction> kept = new HashSet<>(members);
    Set<VirtualRegister> incoming = new LinkedHashSet<>();
    Set<VirtualRegister> outgoing = new LinkedHashSet<>();
    for (Instruction user : run.instructions) {
      for (VirtualRegister value : FunctionViews.uses(user)) {
        Instruction source = Objects.requireNonNull(value.definition());
        if (kept.contains(user) && !kept.contains(source) && !ValueEdits.isLeaf(source)) {
          incoming.add(value);
        } else if (!kept.contains(user) && kept.contains(source)) {
          outgoing.add(value);
        }
      }
    }
    Edit observe =
        edited -> {
          for (Instruction original : run.instructions) {
            if (!kept.contains(original) && !ValueEdits.isLeaf(original)) {
              edited.at(original, RunSlicer::removeEffect);
            }
          }
          OutputEdits.returnAll(
              edited, edited.entry(), outgoing.stream().map(edited::copyOf).toList());
        };
    return observe.andThen(ValueEdits.toArguments(run, incoming));
  }

  /** Whatever has results dies by itself once nothing reads them. */
  private static void removeEffect(Instruction other) {
    if (FunctionViews.defs(other).isEmpty()) {
      other.remove();
    } else if (!other.accesses().isEmpty() || other.is(Trait.SIDE_EFFECTS)) {
      for (VirtualRegister def : FunctionViews.defs(other)) {
        EditedCase.after(other).insert(G_IMPLICIT_DEF, 1, def);
      }
      other.remove();
    }
  }
}
