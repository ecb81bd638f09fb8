package dev.miracle.selector.combine;

import static dev.miracle.selector.mir.GenericOpcode.G_FRAME_INDEX;
import static dev.miracle.selector.mir.GenericOpcode.G_PTR_ADD;

import dev.miracle.selector.legalize.Indexing.Mode;
import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.DeadCode;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Joins a plain or masked access and a pointer addition of its block into one indexed access, where
 * the target's table has such a form. This is Java because the addition may follow the access, and
 * a pattern only sees what comes before its root.
 */
public final class WriteBack {
  /** Every access has its address here. */
  private static final int ADDRESS = 1;

  private static final Map<GenericOpcode, GenericOpcode> INDEXED = indexedOpcodes();

  private final Legality legality;
  private final BitSet neededAsValue;
  private final BitSet usedSoFar = new BitSet();

  /** By base register: the latest access through it, and the latest addition to it. */
  private final @Nullable Instruction[] accesses;

  private final @Nullable Instruction[] additions;
  private boolean changed;

  private WriteBack(MachineFunction function, Legality legality, BitSet neededAsValue) {
    this.legality = legality;
    this.neededAsValue = neededAsValue;
    accesses = new Instruction[function.registerCount()];
    additions = new Instruction[function.registerCount()];
  }

  private static Map<GenericOpcode, GenericOpcode> indexedOpcodes() {
    Map<GenericOpcode, GenericOpcode> indexed = new EnumMap<>(GenericOpcode.class);
    for (GenericOpcode opcode : GenericOpcode.values()) {
      if (opcode.isIndexed()) {
        indexed.put(opcode.base(), opcode);
      }
    }
    return indexed;
  }

  public static void run(MachineFunction function, Legality legality) {
    BitSet needed = sumsNeededAsValues(function);
    if (needed.isEmpty()) {
      return;
    }
    WriteBack pass = new WriteBack(function, legality, needed);
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        pass.visit(instruction);
      }
    }
    if (pass.changed) {
      DeadCode.sweep(function);
    }
  }

  /** A sum that is only ever an address is better left to the accesses' own offsets. */
  private static BitSet sumsNeededAsValues(MachineFunction function) {
    BitSet needed = new BitSet();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = at.defCount(); i < at.operandCount(); i++) {
          if (at.operand(i) instanceof VirtualRegister used
              && used.definition() != null
              && used.definition().opcode() == G_PTR_ADD
              && !(i == ADDRESS && isAccess(at.opcode()))) {
            needed.set(used.id());
          }
        }
      }
    }
    return needed;
  }

  private static boolean isAccess(Opcode opcode) {
    return opcode instanceof GenericOpcode generic && INDEXED.containsKey(generic);
  }

  private void visit(Instruction at) {
    boolean isAccess = isAccess(at.opcode());
    // A phi reads its operands at the end of a predecessor, after every access there.
    for (int i = at.defCount(); i < at.operandCount() && !at.isPhi(); i++) {
      VirtualRegister used = at.virtualAt(i);
      if (used != null && !(isAccess && i == ADDRESS)) {
        usedSoFar.set(used.id());
      }
    }
    if (isAccess) {
      VirtualRegister address = at.register(ADDRESS);
      if (!join(at, address.definition(), Mode.PRE)
          && !join(at, additions[address.id()], Mode.POST)) {
        accesses[address.id()] = at;
      }
      usedSoFar.set(address.id());
    } else if (at.opcode() == G_PTR_ADD && !join(accesses[at.register(1).id()], at, Mode.POST)) {
      additions[at.register(1).id()] = at;
    }
  }

  /** The indexed access stands where the access stood, so nothing may have read the sum yet. */
  private boolean join(@Nullable Instruction access, @Nullable Instruction sum, Mode mode) {
    if (access == null
        || sum == null
        || sum.opcode() != G_PTR_ADD
        || !access.isInBlock()
        || !sum.isInBlock()
        || access.block() != sum.block()
        || !neededAsValue.get(sum.register(0).id())
        || usedSoFar.get(sum.register(0).id())
        || access.access().isAtomic()
        || Definitions.of(sum.register(1), G_FRAME_INDEX) != null) {
      return false;
    }
    IntConstant offset = Definitions.constant(sum.register(2));
    if (offset == null || !legality.allowsIndexed(access, mode, offset.signed())) {
      return false;
    }
    replace(access, sum, mode, offset.signed());
    changed = true;
    return true;
  }

  private static void replace(Instruction access, Instruction sum, Mode mode, long offset) {
    Builder builder = new Builder(access.block()).before(access);
    boolean loads = access.is(Trait.LOADS);
    List<Operand> operands = new ArrayList<>(List.of(access.operand(0)));
    operands.add(loads ? 1 : 0, sum.register(0));
    operands.add(sum.register(1));
    operands.add(builder.constant(sum.type(2), offset));
    operands.add(Immediate.of(mode == Mode.PRE ? 1 : 0));
    for (int i = ADDRESS + 1; i < access.explicitCount(); i++) {
      operands.add(access.operand(i));
    }
    GenericOpcode opcode = Objects.requireNonNull(INDEXED.get((GenericOpcode) access.opcode()));
    builder
        .insert(opcode, loads ? 2 : 1, operands.toArray(new Operand[0]))
        .setAccesses(access.accesses());
    access.remove();
    sum.remove();
  }
}
