package dev.miracle.selector.mir.verify;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Type;

/** The rules of opcodes that join values, split them or move lanes. */
final class VectorRules {
  private VectorRules() {}

  static void addTo(RuleTable table) {
    table.add(VectorRules::merge, G_MERGE_VALUES);
    table.add(VectorRules::unmerge, G_UNMERGE_VALUES);
    table.add(VectorRules::build, G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC);
    table.add(VectorRules::concatenate, G_CONCAT_VECTORS);
    table.add(VectorRules::splat, G_SPLAT_VECTOR);
    table.add(VectorRules::step, G_STEP_VECTOR);
    table.add(VectorRules::extractLane, G_EXTRACT_VECTOR_ELT);
    table.add(VectorRules::insertLane, G_INSERT_VECTOR_ELT);
    table.add(VectorRules::extractSubvector, G_EXTRACT_SUBVECTOR);
    table.add(VectorRules::insertSubvector, G_INSERT_SUBVECTOR);
    table.add(VectorRules::shuffle, G_SHUFFLE_VECTOR);
    table.add(VectorRules::reduce, Form.REDUCE);
    table.add(VectorRules::reduceInOrder, Form.ORDERED_REDUCE);
    table.add(VectorRules::compress, G_VECTOR_COMPRESS);
    table.add(
        s ->
            s.forbid(
                s.operand(1) instanceof IntConstant factor && factor.bigSigned().signum() == 0,
                "G_VSCALE immediate cannot be zero"),
        G_VSCALE);
  }

  /** LLVM's verifier lets scalars through, to which its lowering gives no meaning. */
  private static void compress(Subject s) {
    s.require(s.type(0).isVector(), "G_VECTOR_COMPRESS operates on vectors");
    s.requireSameLanes(0, 2);
  }

  private static void merge(Subject s) {
    s.forbid(
        s.type(0).isVector() || s.type(1).isVector(), "G_MERGE_VALUES cannot operate on vectors");
    s.require(
        s.type(0).bits() == s.type(1).bits() * (s.count() - 1L),
        "G_MERGE_VALUES result size is inconsistent");
    s.require(s.haveOneType(1, s.count()), "G_MERGE_VALUES source types do not match");
  }

  private static void unmerge(Subject s) {
    int parts = s.count() - 1;
    Type part = s.type(0);
    Type whole = s.type(parts);
    s.forbid(s.instruction().defCount() < parts, "Explicit definition marked as use");
    s.forbid(s.instruction().defCount() > parts, "Explicit operand marked as def");
    s.require(s.haveOneType(0, parts), "G_UNMERGE_VALUES destination types do not match");
    boolean fills = whole.bits() == (long) parts * part.bits();
    if (part.isVector()) {
      boolean sameLanes = whole.element() == part.element() || whole.element().isPointer();
      s.require(
          fills && whole.isVector() && sameLanes && whole.isScalable() == part.isScalable(),
          "G_UNMERGE_VALUES source operand does not match vector destination operands");
    } else if (whole.isVector()) {
      s.require(
          fills,
          "G_UNMERGE_VALUES vector source operand does not match scalar destination operands");
    } else {
      s.require(
          fills,
          "G_UNMERGE_VALUES scalar source operand does not match scalar destination operands");
    }
  }

  private static void build(Subject s) {
    if (!s.requireOfOpcode(
        s.type(0).isVector() && !s.type(1).isVector(),
        "must produce a vector from scalar operands")) {
      return;
    }
    if (s.instruction().opcode() == G_BUILD_VECTOR) {
      s.requireOfOpcode(
          s.type(0).element() == s.type(1), "result element type must match source type");
    } else {
      s.requireOfOpcode(
          s.type(1).bits() > s.type(0).element().bits(),
          "source operand types are not larger than dest elt type");
    }
    s.requireOfOpcode(s.type(0).lanes() == s.count() - 1, "must have an operand for each element");
    s.requireOfOpcode(s.haveOneType(1, s.count()), "source operand types are not homogeneous");
  }

  private static void concatenate(Subject s) {
    s.require(
        s.type(0).isVector() && s.type(1).isVector(),
        "G_CONCAT_VECTOR requires vector source and destination operands");
    s.require(s.count() >= 3, "G_CONCAT_VECTOR requires at least 2 source operands");
    s.require(
        s.haveOneType(1, s.count()), "G_CONCAT_VECTOR source operand types are not homogeneous");
    s.require(
        s.type(0).lanes() == s.type(1).lanes() * (s.count() - 1L),
        "G_CONCAT_VECTOR num dest and source elements should match");
  }

  private static void splat(Subject s) {
    if (s.require(s.type(0).isScalable(), "Destination type must be a scalable vector")
        && s.forbid(s.type(1).isVector(), "Source type must be a scalar or pointer")) {
      s.require(
          s.type(0).element().bits() <= s.type(1).bits(),
          "Element type of the destination must be the same size or smaller than the source type");
    }
  }

  private static void step(Subject s) {
    if (!(s.operand(1) instanceof IntConstant step)) {
      s.require(false, "operand must be cimm");
    } else if (s.require(step.bigSigned().signum() > 0, "step must be > 0")
        && s.require(s.type(0).isScalable(), "Destination type must be a scalable vector")
        && s.require(s.type(0).element().isScalar(), "Destination element type must be scalar")) {
      s.require(
          step.bits() == s.type(0).element().bits(),
          "step bitwidth differs from result type element bitwidth");
    }
  }

  private static void extractLane(Subject s) {
    if (s.forbid(s.type(0).isVector(), "Destination type must be a scalar or pointer")
        && s.require(s.type(1).isVector(), "First source must be a vector")) {
      laneIndex(s, 2);
    }
  }

  private static void insertLane(Subject s) {
    if (s.require(s.type(0).isVector(), "Destination type must be a vector")
        && s.require(s.type(0) == s.type(1), "Destination type and vector type must match")
        && s.forbid(s.type(2).isVector(), "Inserted element must be a scalar or pointer")) {
      laneIndex(s, 3);
    }
  }

  /** From release 19 an index is as wide as a pointer, but earlier ones take any scalar. */
  private static void laneIndex(Subject s, int index) {
    s.require(s.type(index).isScalar(), "Index type must match VectorIdxTy");
  }

  private static void extractSubvector(Subject s) {
    Type part = s.type(0);
    Type whole = s.type(1);
    if (s.requireOfOpcode(s.isRegister(1), "first source must be a register")
        && s.requireOfOpcode(s.isImmediate(2), "index must be an immediate")
        && s.require(part.isVector(), "Destination type must be a vector")
        && s.require(whole.isVector(), "Source must be a vector")
        && areAlike(s, part, whole)
        && s.require(
            part.lanes() <= whole.lanes(), "Destination vector must be smaller than source vector")
        && s.require(
            s.immediate(2) % part.lanes() == 0,
            "Index must be a multiple of the destination vector's minimum vector length")) {
      s.require(
          s.isImmediateUpTo(2, whole.lanes() - part.lanes()),
          "Destination type and index must not cause extract to overrun the source vector");
    }
  }

  private static void insertSubvector(Subject s) {
    Type whole = s.type(0);
    Type part = s.type(2);
    if (s.requireOfOpcode(s.isRegister(1), "first source must be a register")
        && s.requireOfOpcode(s.isRegister(2), "second source must be a register")
        && s.requireOfOpcode(s.isImmediate(3), "index must be an immediate")
        && s.require(whole.isVector(), "Destination type must be a vector")
        && s.require(part.isVector(), "Second source must be a vector")
        && areAlike(s, part, whole)
        && s.require(
            part.lanes() <= whole.lanes(), "Second source must be smaller than destination vector")
        && s.require(
            s.immediate(3) % part.lanes() == 0,
            "Index must be a multiple of the second source vector's minimum vector length")) {
      s.require(
          s.isImmediateUpTo(3, whole.lanes() - part.lanes()),
          "Subvector type and index must not cause insert to overrun the vector being inserted"
              + " into");
    }
  }

  private static boolean areAlike(Subject s, Type part, Type whole) {
    return s.require(part.element() == whole.element(), "Element type of vectors must be the same")
        && s.require(
            part.isScalable() == whole.isScalable(),
            "Vector types must both be fixed or both be scalable");
  }

  private static void shuffle(Subject s) {
    if (!(s.operand(3) instanceof ShuffleMask mask)) {
      s.require(false, "Incorrect mask operand type for G_SHUFFLE_VECTOR");
      return;
    }
    s.require(s.type(1) == s.type(2), "Source operands must be the same type");
    s.requireOfOpcode(s.type(0).element() == s.type(1).element(), "cannot change element type");
    s.requireOfOpcode(s.type(1).isVector(), "must have vector src");
    s.requireOfOpcode(s.type(0).isVector(), "must have vector dst");
    s.require(mask.lanes().size() == s.type(0).lanes(), "Wrong result type for shufflemask");
    for (int lane : mask.lanes()) {
      s.require(lane < 2 * s.type(1).lanes(), "Out of bounds shuffle index");
    }
  }

  private static void reduce(Subject s) {
    s.require(s.type(0).isScalar(), "Vector reduction requires a scalar destination type");
  }

  private static void reduceInOrder(Subject s) {
    reduce(s);
    s.require(
        s.type(1).isScalar(),
        "Sequential FADD/FMUL vector reduction requires a scalar 1st operand");
    s.require(
        s.type(2).isVector(),
        "Sequential FADD/FMUL vector reduction must have a vector 2nd operand");
  }
}
