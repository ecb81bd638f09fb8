package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.DeadCode;
import dev.miracle.selector.mir.ForeignOpcode;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MachineFunction.Property;
import dev.miracle.selector.mir.MirModule;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Set;

/** Makes every generic instruction of a function legal. It holds no state between functions. */
public final class Legalizer {
  /** The widest scalar accepted. The code for a product grows with the square of the width. */
  public static final int MAX_BITS = 4096;

  /** The largest vector accepted. A variable index costs code in proportion to the lanes. */
  public static final int MAX_VECTOR_BITS = 16_384;

  /** The same for the count of lanes. */
  public static final int MAX_LANES = 256;

  private final Legality legality;

  public Legalizer(Legality legality) {
    this.legality = legality;
  }

  /**
   * Legalizes {@code function} in place, and drops its dead code and unreachable blocks.
   *
   * @throws UnsupportedException for an opcode or type that the table does not cover
   */
  public void run(MachineFunction function) {
    Set<Property> properties = function.properties();
    int registers = function.registerCount();
    if (!function.blocks().isEmpty() && !properties.contains(Property.SELECTED)) {
      rewrite(function);
    }
    if (function.registerCount() > registers) {
      // The new registers have no bank.
      properties.remove(Property.REG_BANK_SELECTED);
    }
    properties.add(Property.LEGALIZED);
  }

  private void rewrite(MachineFunction function) {
    Cursor cursor = new Cursor(function);
    Emitter emitter = new Emitter(legality, cursor, prepareVectors(function));
    Phis phis = new Phis(emitter);
    for (Block block : cursor.order()) {
      cursor.enter(block);
      for (Instruction at = cursor.take(); at != null; at = cursor.take()) {
        refuseUnsupported(function, at);
        if (at.opcode() == G_PHI || at.opcode() == GenericOpcode.PHI) {
          phis.split(at);
        } else {
          visit(emitter, at);
        }
      }
    }
    phis.connect();
    cursor.layOut();
    DeadCode.sweep(function);
  }

  /** Turns lanes of pointers into integers, and says whether there is any vector. */
  private static boolean prepareVectors(MachineFunction function) {
    boolean found = false;
    for (int id = 0; id < function.registerCount(); id++) {
      VirtualRegister register = function.register(id);
      if (register.type().isVector() && !register.type().isScalable()) {
        register.setType(withLaneBits(register.type(), laneBits(register)));
        found = true;
      }
    }
    return found;
  }

  private static void visit(Emitter e, Instruction instruction) {
    for (int i = instruction.defCount(); i < instruction.operandCount(); i++) {
      instruction.setOperand(i, e.values().resolveOperand(instruction.operand(i)));
    }
    if (!instruction.is(Trait.GENERIC)) {
      Transfers.visit(e, instruction);
      return;
    }
    if (IntrinsicCalls.lower(e, instruction)) {
      return;
    }
    if (instruction.is(Trait.LOADS) != instruction.is(Trait.STORES)
        && !instruction.accesses().isEmpty()
        && instruction.access().isAtomic()) {
      Atomics.dropOrdering(instruction);
    }
    MemoryAccesses.dropIdleExtension(instruction);
    if (e.isOnVectors(instruction)) {
      e.legalize(instruction);
    } else if (instruction.is(Trait.HINT)) {
      Hints.visit(e, instruction);
    } else if (!Artifacts.combine(e, instruction) && !Transfers.access(e, instruction)) {
      e.legalize(instruction);
    }
  }

  private void refuseUnsupported(MachineFunction function, Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (opcode instanceof ForeignOpcode && opcode.name().startsWith("G_")) {
      throw new UnsupportedException(opcode.name());
    }

    for (int i = 0; i < instruction.operandCount(); i++) {
      VirtualRegister register = instruction.virtualAt(i);
      if (register != null) {
        refuseUnsupported(register.type());
      } else if (instruction.operand(i) instanceof Symbol symbol
          && function.isThreadLocal(symbol)) {
        throw new UnsupportedException("@" + symbol.name() + ": " + MirModule.THREAD_LOCAL);
      }
    }
  }

  private void refuseUnsupported(Type type) {
    if (laneBits(type) > MAX_BITS) {
      throw new UnsupportedException(
          "type " + type.element() + " is wider than " + MAX_BITS + " bits");
    }
    if (type.isScalable()) {
      throw new UnsupportedException("scalable vector " + type);
    }
    if (type.lanes() > MAX_LANES || type.bits() > MAX_VECTOR_BITS) {
      throw new UnsupportedException(
          "type "
              + type
              + " has more than "
              + MAX_LANES
              + " lanes or "
              + MAX_VECTOR_BITS
              + " bits");
    }
    if (type.isPointer() && !legality.types().holds(type)) {
      throw new UnsupportedException("type " + type);
    }
  }
}
