package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;

/**
 * The instructions that only rearrange bits. Each is evaluated on the parts of its operands, which
 * combines it with whatever produced them; instructions appear only where bits really move.
 */
final class Artifacts {
  private Artifacts() {}

  /** Replaces {@code instruction} if it is an artifact, and says whether it was. */
  static boolean combine(Emitter e, Instruction instruction) {
    switch ((GenericOpcode) instruction.opcode()) {
      case G_ANYEXT, G_ZEXT, G_SEXT, G_TRUNC -> resize(e, instruction);
      case G_BITCAST, G_ADDRSPACE_CAST -> extract(e, instruction, 0, 0);
      case G_EXTRACT -> extract(e, instruction, 0, (int) instruction.immediate(2));
      case G_UNMERGE_VALUES -> {
        for (int i = 0; i < instruction.defCount(); i++) {
          extract(e, instruction, i, i * instruction.type(0).bits());
        }
      }
      case G_MERGE_VALUES -> merge(e, instruction);
      case G_INSERT -> {
        VirtualRegister base = toInteger(e, instruction.register(1));
        VirtualRegister piece = toInteger(e, instruction.register(2));
        define(e, instruction, 0, Slices.insert(e, base, piece, (int) instruction.immediate(3)));
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  static VirtualRegister extend(Emitter e, GenericOpcode kind, Type type, VirtualRegister value) {
    VirtualRegister[] source = e.parts(value);
    VirtualRegister[] parts = Arrays.copyOf(source, e.types().partCount(type.bits()));
    Type partType = e.types().part(type.bits());
    int top = source.length - 1;
    parts[top] = Words.extend(e, kind, partType, source[top], value.bits() - top * partType.bits());
    if (parts.length > source.length) {
      VirtualRegister fill =
          switch (kind) {
            case G_ZEXT -> e.constant(partType, 0);
            case G_SEXT -> e.signMask(parts[top]);
            default -> e.emit(G_IMPLICIT_DEF, partType);
          };
      Arrays.fill(parts, source.length, parts.length, fill);
    }
    return e.values().join(type, parts);
  }

  static VirtualRegister toInteger(Emitter e, VirtualRegister value) {
    return value.type().isPointer() ? e.emit(G_PTRTOINT, Type.scalar(value.bits()), value) : value;
  }

  /** Defines a result, which may be a pointer, by an integer of its width. */
  static void define(Emitter e, Instruction instruction, int def, VirtualRegister integer) {
    Type type = instruction.type(def);
    e.define(
        instruction.register(def), type.isPointer() ? e.emit(G_INTTOPTR, type, integer) : integer);
  }

  private static void resize(Emitter e, Instruction instruction) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    Type type = instruction.type(0);
    VirtualRegister source = instruction.register(1);
    VirtualRegister result;
    if (e.types().holds(type) && e.types().holds(source.type())) {
      VirtualRegister piece = opcode == G_TRUNC ? Slices.lowestPiece(e, source) : source;
      result = piece.type() == type ? piece : Words.combine(e, opcode, type, source);
    } else {
      result = e.resize(opcode, type, source);
    }
    if (result == null) {
      e.accept(instruction);
    } else {
      e.finish(instruction, result);
    }
  }

  private static void extract(Emitter e, Instruction instruction, int def, int offset) {
    VirtualRegister source = toInteger(e, instruction.register(instruction.defCount()));
    Type type = Type.scalar(instruction.type(def).bits());
    define(e, instruction, def, Slices.extract(e, type, source, offset));
  }

  private static void merge(Emitter e, Instruction instruction) {
    VirtualRegister[] pieces = new VirtualRegister[instruction.operandCount() - 1];
    for (int i = 0; i < pieces.length; i++) {
      pieces[i] = toInteger(e, instruction.register(i + 1));
    }
    define(e, instruction, 0, Slices.merge(e, Type.scalar(instruction.type(0).bits()), pieces));
  }
}
