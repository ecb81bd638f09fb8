package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_EXTRACT_VECTOR_ELT;
import static dev.miracle.selector.mir.GenericOpcode.G_FREEZE;
import static dev.miracle.selector.mir.GenericOpcode.G_INSERT_VECTOR_ELT;
import static dev.miracle.selector.mir.GenericOpcode.G_SHUFFLE_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_TRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The instructions that only choose and move values, their members and their lanes. */
final class ValueMoves {
  private ValueMoves() {}

  static void addTo(OperationTable table) {
    table.parts(
        "freeze",
        site ->
            site.scope().parts(site.operand(0)).stream()
                .map(part -> site.emit().build(G_FREEZE, part.type(), part))
                .toList());
    table.parts("select", ValueMoves::select);
    table.parts("extractvalue", ValueMoves::extractValue);
    table.parts("insertvalue", ValueMoves::insertValue);
    table.value("extractelement", ValueMoves::extractElement);
    table.value("insertelement", ValueMoves::insertElement);
    table.value("shufflevector", ValueMoves::shuffle);
  }

  private static List<VirtualRegister> select(OperationSite site) {
    VirtualRegister condition = site.value(0);
    List<VirtualRegister> yes = site.scope().parts(site.operand(1));
    List<VirtualRegister> no = site.scope().parts(site.operand(2));
    List<VirtualRegister> chosen = new ArrayList<>(yes.size());
    for (Leaf leaf : site.scope().leaves(site.result())) {
      int i = chosen.size();
      chosen.add(
          FloatOperations.underFlags(
              site, leaf.source(), site.emit().select(condition, yes.get(i), no.get(i))));
    }
    return chosen;
  }

  private static List<VirtualRegister> extractValue(OperationSite site) {
    List<VirtualRegister> parts = site.scope().parts(site.operand(0));
    int first = firstLeaf(site);
    return List.copyOf(parts.subList(first, first + site.scope().leaves(site.result()).size()));
  }

  private static List<VirtualRegister> insertValue(OperationSite site) {
    List<VirtualRegister> parts = new ArrayList<>(site.scope().parts(site.operand(0)));
    List<VirtualRegister> member = site.scope().parts(site.operand(1));
    Collections.copy(parts.subList(firstLeaf(site), parts.size()), member);
    return parts;
  }

  /** The number of leaves before the member that the indices name. */
  private static int firstLeaf(OperationSite site) {
    IrType type = site.operand(0).type();
    int first = 0;
    for (int index : ((IrDetail.Indices) site.source().detail()).path()) {
      if (type instanceof IrType.Struct struct) {
        for (IrType field : struct.fields().subList(0, index)) {
          first += site.scope().leaves(field).size();
        }
      } else {
        first += index * site.scope().leaves(type.member(0)).size();
      }
      type = type.member(index);
    }
    return first;
  }

  private static VirtualRegister extractElement(OperationSite site) {
    VirtualRegister vector = site.value(0);
    return vector.type().isVector()
        ? site.emit().build(G_EXTRACT_VECTOR_ELT, site.type(), vector, index(site, 1))
        : onlyLane(site, vector, 1);
  }

  private static VirtualRegister insertElement(OperationSite site) {
    return site.type().isVector()
        ? site.emit()
            .build(G_INSERT_VECTOR_ELT, site.type(), site.value(0), site.value(1), index(site, 2))
        : onlyLane(site, site.value(1), 2);
  }

  /** As wide as a pointer. One that does not fit is out of range, and so poison in any case. */
  private static VirtualRegister index(OperationSite site, int operand) {
    Type type = site.scope().indexType();
    if (site.operand(operand) instanceof IrValue.Bits constant
        && constant.bits().bitLength() < Integer.SIZE) {
      return site.emit().constant(type, constant.bits());
    }
    VirtualRegister index = site.value(operand);
    return index.bits() > type.bits()
        ? site.emit().build(G_TRUNC, Flag.NUW.mask(), type, index)
        : site.emit().resize(G_ZEXT, type.bits(), index);
  }

  private static VirtualRegister onlyLane(
      OperationSite site, VirtualRegister lane, int indexOperand) {
    if (BigInteger.ZERO.equals(ConstantLowering.integer(site.operand(indexOperand)))) {
      return lane;
    }
    Emitter emit = site.emit();
    VirtualRegister index = site.value(indexOperand);
    VirtualRegister zero =
        emit.call(
            OwnIntrinsic.RANGE,
            index.type(),
            index,
            IntConstant.of(index.bits(), 0),
            IntConstant.of(index.bits(), 1));
    return emit.select(emit.compare(IntPredicate.EQ, zero, 0), lane, lane);
  }

  private static VirtualRegister shuffle(OperationSite site) {
    List<Integer> mask = new ArrayList<>();
    for (int lane = 0; lane < site.type().lanes(); lane++) {
      BigInteger index = ConstantLowering.integer(ConstantLowering.member(site.operand(2), lane));
      mask.add(index == null ? ShuffleMask.UNDEFINED : index.intValue());
    }
    Emitter emit = site.emit();
    VirtualRegister left = site.value(0);
    VirtualRegister right = site.value(1);
    if (left.type().isVector() && site.type().isVector()) {
      return emit.build(G_SHUFFLE_VECTOR, site.type(), left, right, new ShuffleMask(mask));
    }
    List<VirtualRegister> lanes = new ArrayList<>(emit.lanes(left));
    lanes.addAll(emit.lanes(right));
    return LanePermutations.pick(site, lanes, mask.size(), mask::get);
  }
}
