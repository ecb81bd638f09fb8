package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.G_ADDRSPACE_CAST;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_ASSERT_ALIGN;
import static dev.miracle.selector.mir.GenericOpcode.G_ASSERT_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_ASSERT_ZEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_BITCAST;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR_TRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_CONCAT_VECTORS;
import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT_FOLD_BARRIER;
import static dev.miracle.selector.mir.GenericOpcode.G_EXTRACT;
import static dev.miracle.selector.mir.GenericOpcode.G_EXTRACT_SUBVECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_EXTRACT_VECTOR_ELT;
import static dev.miracle.selector.mir.GenericOpcode.G_FREEZE;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_INDEXED_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_INDEXED_SEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_INDEXED_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_INDEXED_ZEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_INSERT;
import static dev.miracle.selector.mir.GenericOpcode.G_INSERT_SUBVECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_INSERT_VECTOR_ELT;
import static dev.miracle.selector.mir.GenericOpcode.G_INTTOPTR;
import static dev.miracle.selector.mir.GenericOpcode.G_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_PTRMASK;
import static dev.miracle.selector.mir.GenericOpcode.G_PTRTOINT;
import static dev.miracle.selector.mir.GenericOpcode.G_PTR_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_SHUFFLE_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_TRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_UNMERGE_VALUES;
import static dev.miracle.selector.mir.GenericOpcode.G_VECTOR_COMPRESS;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXTLOAD;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;

/** Sends each instruction that has a vector operand to the code for its kind. */
final class Vectors {
  private static final Expansions NOT_LANE_WISE =
      new Expansions(Vectors::laneWise)
          .with(VectorArtifacts::undefined, G_IMPLICIT_DEF)
          .with(VectorArtifacts::freeze, G_FREEZE)
          .with(
              VectorArtifacts::passOn,
              G_CONSTANT_FOLD_BARRIER,
              G_ASSERT_ZEXT,
              G_ASSERT_SEXT,
              G_ASSERT_ALIGN)
          .with(VectorArtifacts::resize, G_ANYEXT, G_ZEXT, G_SEXT, G_TRUNC)
          .with(VectorArtifacts::resize, G_PTRTOINT, G_INTTOPTR, G_ADDRSPACE_CAST)
          .with(VectorArtifacts::pointerArithmetic, G_PTR_ADD, G_PTRMASK)
          .with(VectorArtifacts::bitcast, G_BITCAST)
          .with(VectorArtifacts::build, G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC)
          .with(VectorArtifacts::concatenate, G_CONCAT_VECTORS)
          .with(VectorArtifacts::unmerge, G_UNMERGE_VALUES)
          .with(VectorArtifacts::extract, G_EXTRACT, G_EXTRACT_SUBVECTOR)
          .with(VectorArtifacts::insert, G_INSERT, G_INSERT_SUBVECTOR)
          .with(VectorArtifacts::shuffle, G_SHUFFLE_VECTOR)
          .with(LaneAccesses::extract, G_EXTRACT_VECTOR_ELT)
          .with(LaneAccesses::insert, G_INSERT_VECTOR_ELT)
          .with(LaneAccesses::compress, G_VECTOR_COMPRESS)
          .with(Reductions::reduce, Reductions.OPCODES)
          .with(VectorAccesses::load, G_LOAD, G_ZEXTLOAD, G_SEXTLOAD)
          .with(VectorAccesses::store, G_STORE)
          .with(
              VectorAccesses::indexed,
              G_INDEXED_LOAD,
              G_INDEXED_ZEXTLOAD,
              G_INDEXED_SEXTLOAD,
              G_INDEXED_STORE)
          .with(MaskedAccesses::legalize, G_MASKED_LOAD, G_MASKED_STORE);

  private Vectors() {}

  static boolean isVector(Operand operand) {
    return operand instanceof VirtualRegister register && register.type().isVector();
  }

  static boolean occurIn(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (isVector(instruction.operand(i))) {
        return true;
      }
    }
    return false;
  }

  static void legalize(Emitter e, Instruction instruction) {
    NOT_LANE_WISE.apply(e, instruction);
  }

  private static void laneWise(Emitter e, Instruction instruction) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    if (opcode.domain() != Domain.OTHER && !opcode.is(Trait.LOADS) && !opcode.is(Trait.STORES)) {
      LaneWise.legalize(e, instruction);
    } else if (!keepIfListed(e, instruction)) {
      Expansions.LOWERINGS.apply(e, instruction);
    }
  }

  /** Keeps an instruction on register types as it is, if the table lists it, and says so. */
  static boolean keepIfListed(Emitter e, Instruction instruction) {
    if (!e.legality().hasVectorRules((GenericOpcode) instruction.opcode())) {
      return false;
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof VirtualRegister operand
          && !e.types().holdsWhole(operand.type())) {
        return false;
      }
    }
    Transfers.makeOperandsWhole(e, instruction);
    return e.acceptIfListed(instruction);
  }
}
