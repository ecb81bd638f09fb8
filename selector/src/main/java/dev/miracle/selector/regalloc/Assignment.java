package dev.miracle.selector.regalloc;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each web one register for its whole life, or spills it. A spilled web borrows a register
 * for each instruction that names it. Those loans come first and may push out further webs, so a
 * function that spills takes a few rounds.
 */
final class Assignment {
  /** After this many rounds every web is spilled, which bounds the time. */
  private static final int ROUND_LIMIT = 12;

  private final Timeline timeline;
  private final Webs webs;
  private final LiveRange[] ranges;
  private final RegisterFile file;
  private final boolean[] spilled;
  private final PhysicalRegister[] homes;
  private final PhysicalRegister[] mirrored;
  private final PhysicalRegister[][] loans;

  private Assignment(Timeline timeline, Webs webs, LiveRange[] ranges, RegisterFile file) {
    this.timeline = timeline;
    this.webs = webs;
    this.ranges = ranges;
    this.file = file;
    spilled = new boolean[ranges.length];
    homes = new PhysicalRegister[ranges.length];
    mirrored = new PhysicalRegister[ranges.length];
    loans = new PhysicalRegister[timeline.size()][];
  }

  static Assignment find(Timeline timeline, Webs webs, LiveRange[] ranges, RegisterFile file) {
    Assignment assignment = new Assignment(timeline, webs, ranges, file);
    assignment.solve(new FixedRanges(timeline, file));
    return assignment;
  }

  boolean isSpilled(int web) {
    return spilled[web];
  }

  /** The register, as wide as its web, that holds a virtual operand at its instruction. */
  PhysicalRegister register(int instruction, int operand) {
    int web = webs.at(timeline.instruction(instruction), operand);
    return spilled[web] ? loans[instruction][operand] : homes[web];
  }

  private void solve(FixedRanges fixed) {
    findMirrors(fixed.changes());
    // Order of birth packs tightest; but when some must go, let it be the long-lived.
    if (place(order(false), startRound(fixed))) {
      return;
    }
    Arrays.fill(spilled, false);
    int[] shortestFirst = order(true);
    for (int round = 0; ; round++) {
      if (round == ROUND_LIMIT) {
        Arrays.fill(spilled, true);
      }
      Occupancy occupancy = startRound(fixed);
      for (int i = 0; i < timeline.size(); i++) {
        lend(i, occupancy);
      }
      if (place(shortestFirst, occupancy)) {
        return;
      }
    }
  }

  /**
   * A mirror is a web whose one write copies a physical register that then stays as it is. It can
   * live there, even while the function or another mirror reads that register too.
   */
  private void findMirrors(Occupancy changes) {
    boolean[] written = new boolean[ranges.length];
    for (int i = 0; i < timeline.size(); i++) {
      Instruction instruction = timeline.instruction(i);
      for (int def = 0; def < instruction.defCount(); def++) {
        int web = webs.at(instruction, def);
        if (web != Webs.NONE) {
          mirrored[web] = written[web] ? null : unchangedSource(instruction, web, changes);
          written[web] = true;
        }
      }
    }
  }

  private @Nullable PhysicalRegister unchangedSource(
      Instruction writer, int web, Occupancy changes) {
    return Operands.isPlainCopy(writer) && writer.operand(1) instanceof PhysicalRegister source
        ? firstFree(web, changes.taken(ranges[web]) | ~file.footprint(source))
        : null;
  }

  private Occupancy startRound(FixedRanges fixed) {
    Occupancy occupancy = fixed.occupancy();
    Arrays.fill(homes, null);
    for (int web = 0; web < homes.length; web++) {
      if (mirrored[web] != null && !spilled[web]) {
        settle(web, mirrored[web], occupancy);
      }
    }
    return occupancy;
  }

  private int[] order(boolean byLength) {
    long[] keys = new long[ranges.length];
    int count = 0;
    for (int web = 0; web < ranges.length; web++) {
      LiveRange range = ranges[web];
      if (range != null) {
        keys[count++] = (long) (byLength ? roughLength(range) : range.start()) << 32 | web;
      }
    }
    Arrays.sort(keys, 0, count);
    int[] order = new int[count];
    for (int i = 0; i < count; i++) {
      order[i] = (int) keys[i];
    }
    return order;
  }

  /** Few different lengths make few sweeps through a large function, which its cache can follow. */
  private static int roughLength(LiveRange range) {
    int length = range.end() - range.start();
    int highest = Integer.highestOneBit(length);
    return length & (highest | highest >> 1);
  }

  /** Places every web that is not spilled, spills those that do not fit, and says if all did. */
  private boolean place(int[] order, Occupancy occupancy) {

    for (int i = 0; i < timeline.size(); i++) {
      Instruction instruction = timeline.instruction(i);
      if (Operands.isPlainCopy(instruction)) {
        followHint(instruction, 0, 1, occupancy);
        followHint(instruction, 1, 0, occupancy);
      }
    }
    boolean allFit = true;
    for (int web : order) {
      if (!spilled[web] && homes[web] == null) {
        PhysicalRegister home = firstFree(web, occupancy.taken(ranges[web]));
        if (home == null) {
          spilled[web] = true;
          allFit = false;
        } else {
          settle(web, home, occupancy);
        }
      }
    }
    return allFit;
  }

  /** A web that is copied from or to a physical register lives there, if it can. */
  private void followHint(Instruction copy, int virtual, int physical, Occupancy occupancy) {
    int web = webs.at(copy, virtual);
    if (web == Webs.NONE
        || spilled[web]
        || homes[web] != null
        || !(copy.operand(physical) instanceof PhysicalRegister hint)) {
      return;
    }
    PhysicalRegister home = firstFree(web, occupancy.taken(ranges[web]) | ~file.footprint(hint));
    if (home != null) {
      settle(web, home, occupancy);
    }
  }

  private void settle(int web, PhysicalRegister home, Occupancy occupancy) {
    homes[web] = home;
    occupancy.take(ranges[web], file.footprint(home));
  }

  private @Nullable PhysicalRegister firstFree(int web, long taken) {
    List<PhysicalRegister> candidates = file.allocationOrder(webs.type(web));
    for (int i = 0; i < candidates.size(); i++) {
      if ((file.footprint(candidates.get(i)) & taken) == 0) {
        return candidates.get(i);
      }
    }
    return null;
  }

  /** Lends one register to each spilled web of an instruction, whose defs come first. */
  private void lend(int index, Occupancy occupancy) {
    Instruction instruction = timeline.instruction(index);
    PhysicalRegister[] lent = null;
    for (int operand = 0; operand < instruction.operandCount(); operand++) {
      int web = webs.at(instruction, operand);
      if (web == Webs.NONE || !spilled[web] || (lent != null && lent[operand] != null)) {
        continue;
      }
      int until = Timeline.writeTime(index) + (operand < instruction.defCount() ? 1 : 0);
      PhysicalRegister loan = firstFree(web, occupancy.taken(Timeline.readTime(index), until));
      if (loan == null) {
        throw new UnsupportedException("the function's physical registers leave none to allocate");
      }
      occupancy.take(Timeline.readTime(index), until, file.footprint(loan));
      lent = lent == null ? new PhysicalRegister[instruction.operandCount()] : lent;
      for (int other = operand; other < lent.length; other++) {
        if (webs.at(instruction, other) == web) {
          lent[other] = loan;
        }
      }
      loans[index] = lent;
    }
  }
}
