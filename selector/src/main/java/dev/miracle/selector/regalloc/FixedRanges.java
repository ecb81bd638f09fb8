package dev.miracle.selector.regalloc;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import java.util.List;

/** The liveness of the physical registers that a function names itself, and what calls destroy. */
final class FixedRanges {
  private final Timeline timeline;
  private final RegisterFile file;
  private final long[] reads;
  private final long[] writes;
  private final long[] liveOut;

  FixedRanges(Timeline timeline, RegisterFile file) {
    this.timeline = timeline;
    this.file = file;
    reads = new long[timeline.size()];
    writes = new long[timeline.size()];
    liveOut = new long[timeline.blockCount()];
    long[] liveIn = new long[liveOut.length];
    long[] written = new long[liveOut.length];
    for (int i = 0; i < reads.length; i++) {
      summarize(i);
      int block = timeline.blockAt(Timeline.readTime(i));
      liveIn[block] |= reads[i] & ~written[block];
      written[block] |= writes[i];
    }
    propagate(liveIn, written);
  }

  private void summarize(int index) {
    Instruction instruction = timeline.instruction(index);
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof PhysicalRegister register) {
        long[] effect = i < instruction.defCount() ? writes : reads;
        effect[index] |= file.footprint(register);
      }
    }
    List<PhysicalRegister> implicitDefs = instruction.implicitDefs();
    for (int i = 0; i < implicitDefs.size(); i++) {
      writes[index] |= file.footprint(implicitDefs.get(i));
    }
  }

  /** A block comes up again only when it has gained a piece, so at most 64 times. */
  private void propagate(long[] liveIn, long[] written) {
    int[] pending = new int[liveIn.length];
    boolean[] settled = new boolean[liveIn.length];
    int count = 0;
    for (int block = 0; block < pending.length; block++) {
      pending[count++] = block;
    }
    while (count > 0) {
      int block = pending[--count];
      settled[block] = true;
      for (int predecessor : timeline.predecessors(block)) {
        liveOut[predecessor] |= liveIn[block];
        long gained = liveIn[block] & ~written[predecessor] & ~liveIn[predecessor];
        liveIn[predecessor] |= gained;
        if (gained != 0 && settled[predecessor]) {
          settled[predecessor] = false;
          pending[count++] = predecessor;
        }
      }
    }
  }

  private long destroyed(int index) {
    return writes[index] | (timeline.instruction(index).is(Trait.CALL) ? file.callClobbers() : 0);
  }

  /** A new occupancy that holds only the moments at which registers change. */
  Occupancy changes() {
    Occupancy changes = new Occupancy(Timeline.readTime(timeline.size()));
    for (int i = 0; i < writes.length; i++) {
      changes.take(Timeline.writeTime(i), Timeline.writeTime(i) + 1, destroyed(i));
    }
    return changes;
  }

  /** A new occupancy that holds only these ranges. */
  Occupancy occupancy() {
    Occupancy occupancy = new Occupancy(Timeline.readTime(timeline.size()));
    for (int block = 0; block < liveOut.length; block++) {
      // Going backwards, each change of the live set closes one stretch of time.
      long live = liveOut[block];
      int until = timeline.end(block);
      int first = Timeline.instructionAt(timeline.start(block));
      for (int i = Timeline.instructionAt(until) - 1; i >= first; i--) {
        long destroyed = destroyed(i);
        if ((destroyed | reads[i]) != 0) {
          int time = Timeline.writeTime(i);
          occupancy.take(time, until, live);
          occupancy.take(time, time + 1, destroyed);
          live = live & ~writes[i] | reads[i];
          until = time;
        }
      }
      occupancy.take(timeline.start(block), until, live);
    }
    return occupancy;
  }
}
