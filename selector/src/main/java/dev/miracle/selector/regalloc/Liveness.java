package dev.miracle.selector.regalloc;

import dev.miracle.selector.mir.Instruction;
import java.util.Arrays;

/**
 * Finds each web's live range by walking back from its reads. Exact ranges can take quadratic time
 * and space, so a web whose walk runs long gets one segment that is sure to cover it.
 */
final class Liveness {
  /** The edges that a walk may follow, on top of one for each mention of the web. */
  private static final int WALK_LIMIT = 96;

  private final Timeline timeline;
  private final Webs webs;
  private final Mentions mentions;
  private final int firstPhiCarrier;

  // By block. A flag is set when it holds the current web plus one, so none needs clearing.
  private final int[] listed;
  private final int[] written;
  private final int[] liveIn;
  private final int[] liveOut;
  private final int[] loopsStart;
  private final int[] loopsEnd;

  private final int[] blocks;
  private int blockCount;
  private final int[] pending;
  private int pendingCount;

  private Liveness(Timeline timeline, Webs webs, int firstPhiCarrier) {
    this.timeline = timeline;
    this.webs = webs;
    this.firstPhiCarrier = firstPhiCarrier;
    mentions = new Mentions(timeline, webs);
    int size = timeline.blockCount();
    listed = new int[size];
    written = new int[size];
    liveIn = new int[size];
    liveOut = new int[size];
    loopsStart = new int[size];
    loopsEnd = new int[size];
    blocks = new int[size];
    pending = new int[size];
    findLoopSpans();
  }

  /** The ranges by web; null where an id names no web in use. */
  static LiveRange[] compute(Timeline timeline, Webs webs, int firstPhiCarrier) {
    Liveness liveness = new Liveness(timeline, webs, firstPhiCarrier);
    LiveRange[] ranges = new LiveRange[webs.limit()];
    for (int web = 0; web < ranges.length; web++) {
      if (liveness.mentions.first(web) != Mentions.END) {
        ranges[web] = liveness.walk(web) ? liveness.exactRange(web) : liveness.coveringRange(web);
      }
    }
    return ranges;
  }

  /** Cuts the layout wherever no backward edge crosses, and notes each block's piece. */
  private void findLoopSpans() {
    int first = 0;
    int last = 0;
    for (int block = 0; block < timeline.blockCount(); block++) {
      last = Math.max(last, block);
      for (int predecessor : timeline.predecessors(block)) {
        last = Math.max(last, predecessor);
      }
      if (last == block) {
        Arrays.fill(loopsStart, first, last + 1, timeline.start(first));
        Arrays.fill(loopsEnd, first, last + 1, timeline.end(last));
        first = last + 1;
      }
    }
  }

  /** Lists and flags the blocks in which the web is live, unless that takes too long. */
  private boolean walk(int web) {
    int flag = web + 1;
    int budget = WALK_LIMIT;
    blockCount = 0;
    pendingCount = 0;
    for (int at = mentions.first(web); at != Mentions.END; at = mentions.next(at)) {
      int block = timeline.blockAt(mentions.time(at));
      list(block, flag);
      if (mentions.isWrite(at)) {
        written[block] = flag;
      } else {
        needOnEntry(block, flag);
      }
      budget++;
    }
    while (pendingCount > 0) {
      int[] predecessors = timeline.predecessors(pending[--pendingCount]);
      budget -= predecessors.length;
      if (budget < 0) {
        return false;
      }
      for (int predecessor : predecessors) {
        list(predecessor, flag);
        liveOut[predecessor] = flag;
        needOnEntry(predecessor, flag);
      }
    }
    return true;
  }

  private void list(int block, int flag) {
    if (listed[block] != flag) {
      listed[block] = flag;
      blocks[blockCount++] = block;
    }
  }

  private void needOnEntry(int block, int flag) {
    if (written[block] != flag && liveIn[block] != flag) {
      liveIn[block] = flag;
      pending[pendingCount++] = block;
    }
  }

  private LiveRange exactRange(int web) {
    Arrays.sort(blocks, 0, blockCount);
    LiveRange range = new LiveRange(1);
    int at = mentions.first(web);
    for (int i = 0; i < blockCount; i++) {
      int block = blocks[i];
      int from = timeline.start(block);
      int to = from;
      int value = web;
      for (;
          at != Mentions.END && mentions.time(at) < timeline.end(block);
          at = mentions.next(at)) {
        int time = mentions.time(at);
        if (mentions.isWrite(at)) {
          if (from < to) {
            range.add(from, to, value);
          }
          from = time;
          value = valueWritten(web, timeline.instruction(Timeline.instructionAt(time)));
          to = Timeline.writeTime(Timeline.instructionAt(time)) + 1;
        } else {
          to = time + 1;
        }
      }
      to = liveOut[block] == web + 1 ? timeline.end(block) : to;
      if (from < to) {
        range.add(from, to, value);
      }
    }
    return range;
  }

  /** Until its block ends, a phi's carrier holds the same bits as the web that was copied to it. */
  private int valueWritten(int web, Instruction writer) {
    int source = web >= firstPhiCarrier ? webs.at(writer, 1) : Webs.NONE;
    boolean copiesAll =
        source != Webs.NONE && Operands.bits(writer.operand(1)) == webs.type(source).bits();
    return copiesAll ? source : web;
  }

  /** A path that leaves the span between two mentions must come back by a backward edge. */
  private LiveRange coveringRange(int web) {
    int last = mentions.first(web);
    while (mentions.next(last) != Mentions.END) {
      last = mentions.next(last);
    }
    LiveRange range = new LiveRange(1);
    range.add(
        loopsStart[timeline.blockAt(mentions.time(mentions.first(web)))],
        loopsEnd[timeline.blockAt(mentions.time(last))],
        web);
    return range;
  }
}
