package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_BRCOND;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_PHI;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;
import static dev.miracle.selector.mir.Type.S1;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Splits masked accesses into legal ones, or else into scalar accesses that branches skip. */
final class MaskedAccesses {
  private static final int MASK = 2;

  private final Emitter e;
  private final Instruction whole;
  private final boolean loads;
  private final Type type;
  private final Type storedLane;
  private final VirtualRegister mask;

  /** What is stored, or passed through the inactive lanes of a load. */
  private final VirtualRegister value;

  private MaskedAccesses(Emitter e, Instruction whole) {
    this.e = e;
    this.whole = whole;
    loads = whole.is(Trait.LOADS);
    type = whole.type(0);
    storedLane = VectorAccesses.storedType(whole).element();
    mask = e.resize(G_ANYEXT, withLaneBits(type, 1), whole.register(MASK));
    value = whole.register(loads ? 3 : 0);
  }

  static boolean isMasked(Instruction access) {
    Form form = ((GenericOpcode) access.opcode()).form();
    return form == Form.MASKED_LOAD || form == Form.MASKED_STORE;
  }

  static void legalize(Emitter e, Instruction whole) {
    MaskedAccesses accesses = new MaskedAccesses(e, whole);
    Type register = e.types().vectors().dataHome(accesses.type);
    if (register == null || !accesses.inRegisters(register)) {
      e.liveRegisters().preserveAcross(accesses::laneByLane);
    }
  }

  private boolean inRegisters(Type register) {
    Type stored = Type.vector(register.lanes(), storedLane);
    VirtualRegister[] values = Layouts.registers(e, value, register);
    VirtualRegister[] masks = masks(e.types().vectors().maskFor(register), values.length);
    List<Instruction> pieces = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      int offset = i * stored.bytes();
      VirtualRegister address = MemoryAccesses.offset(e, whole.register(1), offset);
      Instruction piece =
          loads
              ? e.instruction(G_MASKED_LOAD, register, address, masks[i], values[i])
              : Instruction.of(G_MASKED_STORE, 0, values[i], address, masks[i]);
      piece.setAccesses(List.of(whole.access().slice(offset, stored)));
      pieces.add(piece);
    }
    if (!pieces.stream().allMatch(e.legality()::listsVectors)) {
      return false;
    }
    pieces.forEach(e::accept);
    if (loads) {
      e.finish(
          whole,
          Layouts.join(
              e,
              type,
              pieces.stream().map(piece -> piece.register(0)).toArray(VirtualRegister[]::new)));
    }
    return true;
  }

  /** The padding lanes are inactive. */
  private VirtualRegister[] masks(Type register, int count) {
    int padding = count * register.lanes() - type.lanes();
    VirtualRegister full =
        padding == 0
            ? mask
            : Shuffles.concatenate(e, List.of(mask, e.constant(Type.vector(padding, S1), 0)));
    return Layouts.registers(
        e, e.resize(G_SEXT, withLaneBits(full.type(), laneBits(register)), full), register);
  }

  private void laneByLane() {
    VirtualRegister[] active = Lanes.all(e, mask);
    VirtualRegister[] lanes = Lanes.all(e, value);
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = accessIf(active[i], i * storedLane.bytes(), lanes[i]);
    }
    if (loads) {
      e.finish(whole, Lanes.join(e, type, lanes));
    }
  }

  /** Returns the lane as it is afterwards. */
  private VirtualRegister accessIf(VirtualRegister active, int offset, VirtualRegister lane) {
    Cursor cursor = e.cursor();
    Block test = cursor.block();
    Instruction skip =
        Instruction.of(G_BRCOND, 0, e.not(e.resize(G_ZEXT, e.types().condition(), active)), test);
    e.legalize(skip);
    Block body = cursor.continueInNewBlock();
    VirtualRegister address = MemoryAccesses.offset(e, whole.register(1), offset);
    MemoryAccess access = whole.access().slice(offset, storedLane);
    VirtualRegister loaded = null;
    if (loads) {
      loaded = e.resize(G_ANYEXT, lane.type(), MemoryAccesses.emitLoad(e, address, access));
    } else {
      MemoryAccesses.emitStore(e, e.resize(G_ANYEXT, storedLane, lane), address, access);
    }
    Block after = cursor.continueInNewBlock();
    skip.setOperand(1, after);
    test.addSuccessor(after);
    if (loaded == null) {
      return lane;
    }
    VirtualRegister[] parts = e.parts(loaded).clone();
    Arrays.setAll(
        parts, i -> e.accept(G_PHI, parts[i].type(), e.parts(lane)[i], test, parts[i], body));
    return e.values().join(lane.type(), parts);
  }
}
