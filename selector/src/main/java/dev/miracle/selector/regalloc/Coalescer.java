package dev.miracle.selector.regalloc;

import dev.miracle.selector.mir.Instruction;

/** Joins the webs at the two ends of a copy, wherever they never hold different values at once. */
final class Coalescer {
  /** Keeps a long chain of joins linear, at the price of one copy every so often. */
  private static final int SEGMENT_LIMIT = 128;

  private Coalescer() {}

  static void run(Timeline timeline, Webs webs, LiveRange[] ranges, RegisterFile file) {
    for (int i = 0; i < timeline.size(); i++) {
      Instruction copy = timeline.instruction(i);
      if (!Operands.isPlainCopy(copy)) {
        continue;
      }
      int result = webs.at(copy, 0);
      int source = webs.at(copy, 1);
      if (result == Webs.NONE
          || source == Webs.NONE
          || result == source
          || ranges[result].size() + ranges[source].size() > SEGMENT_LIMIT
          || !file.canShare(webs.type(result), webs.type(source))) {
        continue;
      }
      LiveRange union = ranges[source].union(ranges[result]);
      if (union != null) {
        webs.join(source, result);
        ranges[source] = union;
        ranges[result] = null;
      }
    }
  }
}
