package dev.miracle.selector.regalloc;

import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.StackObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/** Gives spilled webs stack slots, one slot to webs of one size whose lives do not overlap. */
final class SpillSlots {
  private SpillSlots() {}

  /** The slots by web; null for a web that is not spilled. */
  static StackObject[] assign(
      MachineFunction function,
      Webs webs,
      LiveRange[] ranges,
      Assignment assignment,
      int mostAlignment) {
    List<Integer> spilled = new ArrayList<>();
    for (int web = 0; web < ranges.length; web++) {
      if (ranges[web] != null && assignment.isSpilled(web)) {
        spilled.add(web);
      }
    }
    spilled.sort(Comparator.comparingInt(web -> ranges[web].start()));
    StackObject[] slots = new StackObject[ranges.length];
    Map<Integer, Queue<Integer>> tenantsBySize = new HashMap<>();
    for (int web : spilled) {
      int bytes = webs.type(web).bits() / Byte.SIZE;
      Queue<Integer> tenants =
          tenantsBySize.computeIfAbsent(
              bytes, size -> new PriorityQueue<>(Comparator.comparingInt(t -> ranges[t].end())));
      boolean vacant = !tenants.isEmpty() && ranges[tenants.element()].end() <= ranges[web].start();
      slots[web] =
          vacant
              ? slots[tenants.remove()]
              : function.newStackObject(bytes, Math.min(bytes, mostAlignment));
      tenants.add(web);
    }
    return slots;
  }
}
