package dev.miracle.selector.aarch64.simd;

import static dev.miracle.selector.aarch64.isa.Registers.GPR;
import static dev.miracle.selector.mir.GenericOpcode.G_EXTRACT_VECTOR_ELT;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;

import dev.miracle.selector.aarch64.isa.Arrangement;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Puts vectors together from their lanes or halves, and takes them apart. */
record LaneMoves(SimdBuilder out) {
  /** Where a value lies: in a general register, or in a lane of a SIMD register. */
  record Origin(VirtualRegister register, int lane) {
    /** Reads past an extraction, so that the lane moves directly. */
    static Origin of(VirtualRegister value, int laneBits) {
      Instruction extraction = Definitions.of(value, G_EXTRACT_VECTOR_ELT);
      return extraction != null && extraction.type(1).element().bits() == laneBits
          ? new Origin(Definitions.source(extraction.register(1)), laneOf(extraction, 2))
          : new Origin(Definitions.source(value), 0);
    }

    boolean isGeneral() {
      return register.bank() == GPR && !register.type().isVector();
    }
  }

  /** An index out of range gives poison, so any lane will do for it. */
  private static int laneOf(Instruction access, int operand) {
    IntConstant index = Objects.requireNonNull(Definitions.constant(access.register(operand)));
    return (int) index.unsigned() & access.type(1).lanes() - 1;
  }

  static boolean isUndefined(VirtualRegister value) {
    return Definitions.of(value, G_IMPLICIT_DEF) != null;
  }

  /** The result of a build, concatenation or merge. */
  VirtualRegister joined(Instruction join) {
    int count = join.explicitCount() - 1;
    Arrangement shape = new Arrangement(count, join.type(0).bits() / count);
    VectorConstant constants = new VectorConstant(shape);
    boolean hasConstants = false;
    List<Integer> variable = new ArrayList<>();
    for (int lane = 0; lane < count; lane++) {
      IntConstant constant = Definitions.constant(join.register(lane + 1));
      if (constant != null) {
        constants.set(lane, constant.unsigned());
        hasConstants = true;
      } else if (!isUndefined(join.register(lane + 1))) {
        variable.add(lane);
      }
    }
    List<Origin> origins =
        variable.stream()
            .map(lane -> Origin.of(join.register(lane + 1), shape.laneBits()))
            .toList();
    if (!hasConstants && origins.size() > 1 && origins.stream().allMatch(origins.get(0)::equals)) {
      return duplicated(shape, origins.get(0));
    }
    boolean startsInPlace = !hasConstants && variable.contains(0) && origins.get(0).lane() == 0;
    VirtualRegister vector =
        startsInPlace
            ? origins.get(0).register()
            : hasConstants ? constants.build(out) : out.undefined(128);
    for (int i = startsInPlace ? 1 : 0; i < variable.size(); i++) {
      vector = inserted(shape, vector, variable.get(i), origins.get(i));
    }
    return vector;
  }

  VirtualRegister duplicated(Arrangement shape, Origin origin) {
    return origin.isGeneral()
        ? out.emit("DUP{i}gpr", shape, origin.register())
        : out.emit("DUP{i}lane", shape, origin.register(), Immediate.of(origin.lane()));
  }

  /** The result of a {@code G_INSERT_VECTOR_ELT}. */
  VirtualRegister inserted(Instruction insertion) {
    Arrangement shape = Arrangement.of(insertion.type(0));
    Origin origin = Origin.of(insertion.register(2), shape.laneBits());
    return inserted(shape, insertion.register(1), laneOf(insertion, 3), origin);
  }

  VirtualRegister inserted(Arrangement shape, VirtualRegister vector, int lane, Origin origin) {
    Immediate to = Immediate.of(lane);
    return origin.isGeneral()
        ? out.emit("INSvi{bits}gpr", shape, vector, to, origin.register())
        : out.emit(
            "INSvi{bits}lane", shape, vector, to, origin.register(), Immediate.of(origin.lane()));
  }

  /** Defines the results of a {@code G_UNMERGE_VALUES}. */
  void split(Instruction unmerge) {
    Arrangement shape = new Arrangement(unmerge.defCount(), unmerge.type(0).bits());
    VirtualRegister whole = unmerge.register(unmerge.defCount());
    for (int lane = 0; lane < shape.lanes(); lane++) {
      VirtualRegister part = unmerge.register(lane);
      String move = part.bank() == GPR ? "UMOVvi{bits}" : "DUPi{bits}";
      out.define(part, lane == 0 ? whole : out.emit(move, shape, whole, Immediate.of(lane)));
    }
  }
}
