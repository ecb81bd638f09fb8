package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_UADDSAT;
import static dev.miracle.selector.mir.GenericOpcode.G_VECTOR_COMPRESS;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** The intrinsics that count lanes or rearrange them. */
final class LanePermutations {
  static final int MOST_INTERLEAVED = 8;

  private LanePermutations() {}

  static void addTo(OperationTable table) {
    table.value("llvm.vscale", LanePermutations::scale);
    table.value("llvm.stepvector", site -> site.emit().steps(site.type()));
    table.value("llvm.get.active.lane.mask", LanePermutations::activeLanes);
    table.value("llvm.get.vector.length", LanePermutations::vectorLength);
    table.value(
        "llvm.vector.reverse", site -> permute(site, 1, lane -> site.type().lanes() - 1 - lane));
    table.value("llvm.vector.extract", LanePermutations::extract);
    table.value("llvm.vector.insert", LanePermutations::insert);
    table.value(
        "llvm.vector.splice",
        site -> splice(site, site.constant(2) + (site.constant(2) < 0 ? site.type().lanes() : 0)));
    table.value("llvm.vector.splice.left", site -> splice(site, site.constant(2)));
    table.value(
        "llvm.vector.splice.right", site -> splice(site, site.type().lanes() - site.constant(2)));
    table.value("llvm.vector.compress", LanePermutations::compress);
    for (int ways = 2; ways <= MOST_INTERLEAVED; ways++) {
      table.value("llvm.vector.interleave" + ways, LanePermutations::interleave);
      table.parts("llvm.vector.deinterleave" + ways, LanePermutations::deinterleave);
    }
  }

  /** A vector of some of {@code lanes}, with poison for each index that is out of range. */
  static VirtualRegister pick(
      OperationSite site, List<VirtualRegister> lanes, int count, IntToLongFunction source) {
    return site.emit()
        .vector(
            count,
            lane -> {
              long index = source.applyAsLong(lane);
              return index >= 0 && index < lanes.size()
                  ? lanes.get((int) index)
                  : site.emit().poison(lanes.get(0).type());
            });
  }

  /** Picks from the lanes of the first operands, laid end to end. */
  private static VirtualRegister permute(
      OperationSite site, int operands, IntToLongFunction source) {
    List<VirtualRegister> lanes = new ArrayList<>();
    for (int i = 0; i < operands; i++) {
      lanes.addAll(site.emit().lanes(site.value(i)));
    }
    return pick(site, lanes, site.type().lanes(), source);
  }

  private static VirtualRegister scale(OperationSite site) {
    BigInteger scale = BigInteger.valueOf(site.scope().layout().vscale());
    return scale.bitLength() > site.type().bits()
        ? site.emit().poison(site.type())
        : site.emit().constant(site.type(), scale);
  }

  /** Some releases make a count of zero poison. */
  private static VirtualRegister activeLanes(OperationSite site) {
    Emitter emit = site.emit();
    int lanes = site.type().lanes();
    VirtualRegister base = site.value(0);
    long most = base.bits() < Integer.SIZE ? (1L << base.bits()) - 1 : lanes;
    VirtualRegister steps =
        emit.vector(lanes, lane -> emit.constant(base.type(), Math.min(lane, most)));
    return emit.compare(
        IntPredicate.ULT,
        emit.binary(G_UADDSAT, emit.splat(lanes, base), steps),
        emit.splat(lanes, emit.excluding(site.value(1), BigInteger.ZERO)));
  }

  /** Only a count that fits in one vector has one right result. */
  private static VirtualRegister vectorLength(OperationSite site) {
    Emitter emit = site.emit();
    VirtualRegister given = site.value(0);
    VirtualRegister count = emit.resize(G_ZEXT, Math.max(Long.SIZE, given.bits()), given);
    long most = site.constant(1) * (site.constant(2) == 0 ? 1 : site.scope().layout().vscale());
    return emit.select(
        emit.compare(IntPredicate.ULE, count, most),
        emit.resize(G_ZEXT, site.type().bits(), count),
        emit.unspecified(site.type()));
  }

  /** The index counts in the same unit as the lanes of {@code part}. */
  private static long start(OperationSite site, int operand, IrType part) {
    return site.constant(operand) * (site.scope().layout().lanes(part) / part.laneCount());
  }

  private static boolean overruns(OperationSite site, long start, IrType part) {
    DataLayout layout = site.scope().layout();
    return start < 0 || start > layout.lanes(site.operand(0).type()) - layout.lanes(part);
  }

  private static VirtualRegister extract(OperationSite site) {
    long start = start(site, 1, site.result());
    return overruns(site, start, site.result())
        ? site.emit().poison(site.type())
        : permute(site, 1, lane -> start + lane);
  }

  private static VirtualRegister insert(OperationSite site) {
    IrType part = site.operand(1).type();
    long start = start(site, 2, part);
    long end = start + site.scope().layout().lanes(part);
    return overruns(site, start, part)
        ? site.emit().poison(site.type())
        : permute(
            site,
            2,
            lane -> lane >= start && lane < end ? site.type().lanes() + lane - start : lane);
  }

  private static VirtualRegister splice(OperationSite site, long start) {
    return start < 0 || start > site.type().lanes()
        ? site.emit().poison(site.type())
        : permute(site, 2, lane -> start + lane);
  }

  private static VirtualRegister compress(OperationSite site) {
    return site.type().isVector()
        ? site.emit().build(G_VECTOR_COMPRESS, site.type(), site.values(3))
        : site.emit().select(site.value(1), site.value(0), site.value(2));
  }

  private static VirtualRegister interleave(OperationSite site) {
    int ways = site.count();
    long each = site.scope().layout().lanes(site.operand(0).type());
    return permute(site, ways, lane -> lane % ways * each + lane / ways);
  }

  private static List<VirtualRegister> deinterleave(OperationSite site) {
    List<VirtualRegister> lanes = site.emit().lanes(site.value(0));
    int ways = site.scope().leaves(site.result()).size();
    if (lanes.size() % ways != 0) {
      throw site.unsupported("with these types");
    }
    return IntStream.range(0, ways)
        .mapToObj(way -> pick(site, lanes, lanes.size() / ways, lane -> (long) lane * ways + way))
        .toList();
  }
}
