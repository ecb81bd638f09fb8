package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.NumberKind;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which operands of an instruction are integers and which are floats, as LLVM's IR translator would
 * have them.
 *
 * @param fixed for each operand its kind, or null where it may have either
 * @param tied the operands that may have either kind, but all the same one
 */
record OperandKinds(List<@Nullable NumberKind> fixed, List<Integer> tied) {
  private static final String INTEGERS = "i";
  private static final String FLOATS = "f";
  private static final String TIED = "=";
  private static final String FREE = "?";

  static OperandKinds of(Instruction instruction) {
    String signature = signature(instruction);
    List<NumberKind> stated = instruction.statedKinds();
    List<@Nullable NumberKind> fixed = new ArrayList<>();
    List<Integer> tied = new ArrayList<>();
    for (int i = 0; i < instruction.operandCount(); i++) {
      NumberKind kind = null;
      if (instruction.operand(i) instanceof VirtualRegister register
          && NumberKind.INTEGER.fits(register.type())) {
        char letter = signature.charAt(Math.min(i, signature.length() - 1));
        if (!stated.isEmpty()) {
          kind = stated.get(i);
        } else if (letter == '=') {
          tied.add(i);
        } else if (letter != '?') {
          kind = letter == 'f' ? NumberKind.FLOAT : NumberKind.INTEGER;
        }
        kind = kind == null || kind.fits(register.type()) ? kind : NumberKind.INTEGER;
      }
      fixed.add(kind);
    }
    // Only integers can be cut up, joined or extended.
    if (tied.stream()
        .anyMatch(i -> laneBits(instruction, i) != laneBits(instruction, tied.get(0)))) {
      tied.forEach(i -> fixed.set(i, NumberKind.INTEGER));
      tied.clear();
    }
    return new OperandKinds(fixed, tied);
  }

  /** Whether the format of a float operand bears on the result. */
  static boolean computesWithFloats(Instruction instruction) {
    return instruction.opcode() != GenericOpcode.COPY && signature(instruction).contains(FLOATS);
  }

  private static int laneBits(Instruction instruction, int index) {
    return instruction.type(index).element().bits();
  }

  /** A letter for each operand, of which the last stands for the rest too. */
  private static String signature(Instruction instruction) {
    if (!(instruction.opcode() instanceof GenericOpcode opcode)) {
      return FREE;
    }
    if (opcode.has(OpcodeFact.TO_INTEGER)) {
      return "if";
    } else if (opcode.has(OpcodeFact.FROM_INTEGER)) {
      return "fi";
    }
    return switch (opcode) {
      case COPY -> copy(instruction);
      case PHI, G_PHI, G_IMPLICIT_DEF, G_FREEZE, G_CONSTANT_FOLD_BARRIER -> TIED;
      case G_UNMERGE_VALUES, G_EXTRACT, G_INSERT, G_EXTRACT_SUBVECTOR, G_INSERT_SUBVECTOR -> TIED;
      case G_BUILD_VECTOR, G_CONCAT_VECTORS, G_SPLAT_VECTOR, G_SHUFFLE_VECTOR, G_DUP -> TIED;
      case G_REV16, G_REV32, G_REV64, G_ZIP1, G_ZIP2, G_UZP1, G_UZP2, G_TRN1, G_TRN2 -> TIED;
      case G_SELECT -> "=i=";
      case G_EXTRACT_VECTOR_ELT, G_DUPLANE8, G_DUPLANE16, G_DUPLANE32, G_DUPLANE64 -> "==i";
      case G_INSERT_VECTOR_ELT, G_EXT -> "===i";
      case G_VECTOR_COMPRESS -> "==i=";
      case G_LOAD, G_STORE, G_INDEXED_LOAD -> mayMoveFloat(instruction, 0) ? "=i" : INTEGERS;
      case G_INDEXED_STORE -> mayMoveFloat(instruction, 1) ? "i=i" : INTEGERS;
      case G_FCMP, G_IS_FPCLASS, G_FCMEQ, G_FCMGE, G_FCMGT -> "if";
      case G_FCMEQZ, G_FCMGEZ, G_FCMGTZ, G_FCMLEZ, G_FCMLTZ -> "if";

      case G_FPOWI, G_FLDEXP, G_STRICT_FLDEXP -> "ffi";
      case G_FFREXP -> "fif";
      case G_FPTRUNC_ODD -> FLOATS;
      case G_BITCAST, IMPLICIT_DEF, SUBREG_TO_REG, INSERT_SUBREG, G_VAARG -> FREE;
      case G_INTRINSIC, G_INTRINSIC_W_SIDE_EFFECTS -> FREE;
      case G_INTRINSIC_CONVERGENT, G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS -> FREE;
      default -> opcode.computesWithFloats() ? FLOATS : INTEGERS;
    };
  }

  /** Calls pass a scalar in the registers of its kind. Later passes put any value anywhere. */
  private static String copy(Instruction copy) {
    MachineFunction function = copy.block().function();
    if (copy.explicitCount() != 2
        || function.properties().contains(MachineFunction.Property.LEGALIZED)) {
      return TIED;
    }
    for (int i = 0; i < 2; i++) {
      if (copy.operand(i) instanceof PhysicalRegister physical
          && copy.operand(1 - i) instanceof VirtualRegister value
          && value.type().isScalar()) {
        List<PhysicalRegister> floats = function.machine().floatArgumentRegisters(Double.SIZE);
        return !floats.isEmpty() && floats.get(0).bank() == physical.bank() ? FLOATS : INTEGERS;
      }
    }
    return TIED;
  }

  /** LLVM makes atomic accesses integer ones before it translates them. */
  private static boolean mayMoveFloat(Instruction instruction, int value) {
    if (instruction.accesses().size() != 1
        || !(instruction.operand(value) instanceof VirtualRegister register)) {
      return false;
    }
    MemoryAccess access = instruction.access();
    return access.type() != Type.NONE
        && access.type().bits() == register.type().bits()
        && !access.isAtomic()
        && access.range().isEmpty();
  }
}
