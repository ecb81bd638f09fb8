package dev.miracle.selector.regalloc;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;

/**
 * Sets of virtual registers that get one location. A web is named by the id of its first member,
 * and is always spilled at the width of its widest, so that bits above a narrow value survive.
 */
final class Webs {
  static final int NONE = -1;

  private final MachineFunction function;
  private int[] parent = {};
  private int[] widest = {};

  Webs(MachineFunction function) {
    this.function = function;
    addNewRegisters();
  }

  /** Gives each register made since the last call a web of its own. */
  void addNewRegisters() {
    int known = parent.length;
    parent = Arrays.copyOf(parent, function.registerCount());
    widest = Arrays.copyOf(widest, parent.length);
    for (int id = known; id < parent.length; id++) {
      parent[id] = id;
      widest[id] = id;
    }
  }

  int limit() {
    return parent.length;
  }

  int of(VirtualRegister register) {
    int at = register.id();
    while (parent[at] != at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  }

  /** The web of an operand, or {@link #NONE} where it is no virtual register. */
  int at(Instruction instruction, int operand) {
    VirtualRegister register = instruction.virtualAt(operand);
    return register == null ? NONE : of(register);
  }

  void join(int web, int newcomer) {
    parent[newcomer] = web;
    if (type(newcomer).bits() > type(web).bits()) {
      widest[web] = widest[newcomer];
    }
  }

  RegisterClass type(int web) {
    return classOf(function.register(widest[web]));
  }

  static RegisterClass classOf(VirtualRegister register) {
    RegisterClass type = register.registerClass();
    if (type == null) {
      throw new UnsupportedException("a register with no class after selection");
    }
    return type;
  }
}
