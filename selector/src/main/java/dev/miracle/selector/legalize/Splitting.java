package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_FCMP;
import static dev.miracle.selector.mir.GenericOpcode.G_ICMP;
import static dev.miracle.selector.mir.GenericOpcode.G_SELECT;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Carries out a lane-wise operation register by register, where the table allows that. */
final class Splitting {
  private Splitting() {}

  /** Replaces {@code whole} if all its pieces are legal, and says whether they were. */
  static boolean apply(Emitter e, Instruction whole) {
    int lanes = lanesPerPiece(e, whole);
    if (lanes == 0) {
      return false;
    }
    VirtualRegister[][] columns = new VirtualRegister[whole.operandCount()][];
    for (int i = 0; i < columns.length; i++) {
      if (Vectors.isVector(whole.operand(i))) {
        columns[i] = column(e, whole, i, registerType(e, whole, i, lanes));
      }
    }
    List<Instruction> pieces = new ArrayList<>();
    for (int piece = 0; piece < columns[0].length; piece++) {
      Operand[] operands = new Operand[columns.length];
      for (int i = 0; i < operands.length; i++) {
        operands[i] = columns[i] == null ? whole.operand(i) : columns[i][piece];
      }
      pieces.add(Instruction.of(whole.opcode(), whole.defCount(), operands));
      pieces.get(piece).setFlags(whole.flags());
    }
    if (!pieces.stream().allMatch(e.legality()::listsVectors)) {
      return false;
    }
    pieces.forEach(e::accept);
    for (int i = 0; i < whole.defCount(); i++) {
      Type type = isMask(whole, i) ? withLaneBits(whole.type(i), 1) : whole.type(i);
      if (columns[i][0] != whole.operand(i)) {
        e.define(whole.register(i), Layouts.join(e, type, columns[i]));
      }
    }
    return true;
  }

  /** Whether the table lists an operation on operands of {@code type}, whatever their values. */
  static boolean supports(Emitter e, GenericOpcode binary, Type type) {
    Type register = e.types().vectors().fitting(type.lanes(), laneBits(type));
    if (register == null) {
      return false;
    }
    VirtualRegister any = e.function().newRegister(register);
    return e.legality().listsVectors(Instruction.of(binary, 1, any, any, any));
  }

  private static VirtualRegister[] column(Emitter e, Instruction whole, int index, Type register) {
    VirtualRegister vector = whole.register(index);
    if (index >= whole.defCount()) {
      Type type = withLaneBits(vector.type(), laneBits(register));
      return Layouts.registers(e, e.resize(G_SEXT, type, vector), register);
    }
    VirtualRegister[] results = new VirtualRegister[Layouts.count(vector.type(), register)];
    Arrays.setAll(
        results, i -> vector.type() == register ? vector : e.function().newRegister(register));
    return results;
  }

  /** The fewest lanes that suffice, else the most, with a register type for each operand. */
  private static int lanesPerPiece(Emitter e, Instruction whole) {
    if (!e.legality().hasVectorRules((GenericOpcode) whole.opcode())) {
      return 0;
    }
    int needed = whole.type(0).lanes();
    Type predicates = laneBits(whole.type(0)) == 1 ? LaneWise.registersInHand(e, whole) : null;
    if (predicates != null && laneBits(predicates) == 1 && fits(e, whole, predicates.lanes())) {
      return predicates.lanes();
    }
    int best = 0;
    for (int lanes = 2; lanes <= e.types().vectors().mostLanes() && best < needed; lanes *= 2) {
      // A padding lane could divide by zero.
      if (fits(e, whole, lanes) && (needed % lanes == 0 || !Division.divides(whole))) {
        best = lanes;
      }
    }
    return best;
  }

  private static boolean fits(Emitter e, Instruction whole, int lanes) {
    for (int i = 0; i < whole.operandCount(); i++) {
      if (whole.operand(i) instanceof VirtualRegister register
          && !(register.type().isVector()
              && e.types().vectors().holds(registerType(e, whole, i, lanes)))) {
        return false;
      }
    }
    return true;
  }

  private static Type registerType(Emitter e, Instruction whole, int index, int lanes) {
    return isMask(whole, index)
        ? e.types().vectors().maskFor(Type.vector(lanes, whole.type(2).element()))
        : Type.vector(lanes, whole.type(index).element());
  }

  private static boolean isMask(Instruction whole, int index) {
    return whole.opcode() == G_SELECT
        ? index == 1
        : index == 0 && (whole.opcode() == G_ICMP || whole.opcode() == G_FCMP);
  }
}
