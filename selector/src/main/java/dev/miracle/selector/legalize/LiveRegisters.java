package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Keeps the physical registers that the input still needs across an inserted call or loop. */
final class LiveRegisters {
  private final Cursor cursor;
  private final IdentityHashMap<Instruction, List<PhysicalRegister>> liveBefore =
      new IdentityHashMap<>(2);

  LiveRegisters(Cursor cursor) {
    this.cursor = cursor;
  }

  void preserveAcross(Runnable insertion) {
    Builder builder = cursor.builder();
    List<PhysicalRegister> live = liveNow();
    List<VirtualRegister> saved = new ArrayList<>();
    for (PhysicalRegister register : live) {
      saved.add(builder.build(GenericOpcode.COPY, Type.scalar(register.bits()), register));
    }
    insertion.run();
    for (int i = 0; i < live.size(); i++) {
      builder.copy(live.get(i), saved.get(i));
    }
  }

  private List<PhysicalRegister> liveNow() {
    Instruction next = cursor.nextToTake();
    List<PhysicalRegister> live = next == null ? null : liveBefore.get(next);
    if (live != null) {
      return live;
    }
    live = List.of();
    for (Block successor : cursor.block().successors()) {
      for (PhysicalRegister register : successor.liveIns()) {
        live = with(live, register);
      }
    }
    for (Instruction at = cursor.lastToTake(); at != null; at = at.previous()) {
      live = before(at, live);
      liveBefore.put(at, live);
    }
    return live;
  }

  private static List<PhysicalRegister> before(
      Instruction instruction, List<PhysicalRegister> after) {
    List<PhysicalRegister> live = after;
    for (PhysicalRegister written : instruction.implicitDefs()) {
      live = without(live, written);
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof PhysicalRegister register) {
        live = i < instruction.defCount() ? without(live, register) : with(live, register);
      }
    }
    return live;
  }

  private static List<PhysicalRegister> with(List<PhysicalRegister> live, PhysicalRegister read) {
    if (read.role() != PhysicalRegister.Role.VALUE
        || live.stream().anyMatch(other -> startsIn(read, other) && other.bits() >= read.bits())) {
      return live;
    }
    return Stream.concat(without(live, read).stream(), Stream.of(read)).toList();
  }

  private static List<PhysicalRegister> without(
      List<PhysicalRegister> live, PhysicalRegister written) {
    return live.stream().filter(other -> !startsIn(other, written)).toList();
  }

  /** Whether {@code part} starts within {@code other}, as W0 does in X0, and S1 in D0. */
  private static boolean startsIn(PhysicalRegister part, PhysicalRegister other) {
    int distance = part.offset() - other.offset();
    return part.unit() == other.unit() && distance >= 0 && distance < other.bits();
  }
}
