package dev.miracle.selector.regalloc;

import dev.miracle.selector.mir.Instruction;

/** Each web's reads and writes in time order, as linked lists in one pair of arrays. */
final class Mentions {
  static final int END = 0;

  private final int[] first;
  private final int[] next;
  private final int[] timeAndKind;
  private int count;

  Mentions(Timeline timeline, Webs webs) {
    int operands = 0;
    for (int i = 0; i < timeline.size(); i++) {
      operands += timeline.instruction(i).operandCount();
    }
    first = new int[webs.limit()];
    next = new int[operands + 1];
    timeAndKind = new int[operands + 1];
    for (int i = timeline.size() - 1; i >= 0; i--) {
      Instruction instruction = timeline.instruction(i);
      for (int operand = 0; operand < instruction.operandCount(); operand++) {
        int web = webs.at(instruction, operand);
        if (web != Webs.NONE) {
          boolean write = operand < instruction.defCount();
          boolean late = write && !Operands.isEarlyClobber(instruction, operand);
          prepend(web, late ? Timeline.writeTime(i) : Timeline.readTime(i), write);
        }
      }
    }
  }

  private void prepend(int web, int time, boolean write) {
    count++;
    timeAndKind[count] = time << 1 | (write ? 1 : 0);
    next[count] = first[web];
    first[web] = count;
  }

  int first(int web) {
    return first[web];
  }

  int next(int mention) {
    return next[mention];
  }

  int time(int mention) {
    return timeAndKind[mention] >> 1;
  }

  boolean isWrite(int mention) {
    return (timeAndKind[mention] & 1) != 0;
  }
}
