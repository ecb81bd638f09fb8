package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_OR;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_OR;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_SEQ_FADD;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_SEQ_FMUL;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_UMIN;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.List;

/** The intrinsics that combine or search the lanes of a vector. */
final class LaneReductions {
  private LaneReductions() {}

  static void addTo(OperationTable table) {
    for (String name :
        "add mul and or xor smin smax umin umax fmin fmax fminimum fmaximum".split(" ", -1)) {
      table.opcodes("llvm.vector.reduce.", name + "=vecreduce_" + name, LaneReductions::reduce);
    }
    table.value("llvm.vector.reduce.fadd", site -> inOrder(site, G_VECREDUCE_SEQ_FADD, "fadd"));
    table.value("llvm.vector.reduce.fmul", site -> inOrder(site, G_VECREDUCE_SEQ_FMUL, "fmul"));
    table.value(ValueUses.PARTIAL_SUM, LaneReductions::partialSum);
    table.value("llvm.cttz.elts", LaneReductions::trailingZeros);
    table.value("llvm.vector.match", LaneReductions::match);
    table.value("llvm.vector.extract.last.active", LaneReductions::lastActive);
  }

  private static List<VirtualRegister> reduce(OperationSite site, GenericOpcode opcode) {
    int flags = opcode.computesWithFloats() ? FloatOperations.flags(site) : 0;
    VirtualRegister lanes = FloatOperations.input(site, 0);
    VirtualRegister result =
        lanes.type().isVector() || !opcode.computesWithFloats()
            ? reduce(site.emit(), opcode, flags, lanes)
            : site.emit().build(opcode.base(), flags, lanes.type(), lanes, lanes);
    return List.of(FloatOperations.output(site, site.result(), result));
  }

  private static VirtualRegister reduce(
      Emitter emit, GenericOpcode opcode, int flags, VirtualRegister lanes) {
    return lanes.type().isVector()
        ? emit.build(opcode, flags, lanes.type().element(), lanes)
        : lanes;
  }

  /** Under {@code reassoc} the order is free, which that flag says of each step too. */
  private static VirtualRegister inOrder(OperationSite site, GenericOpcode opcode, String step) {
    LoweringScope scope = site.scope();
    if (scope.layout().lanes(site.operand(1).type()) > 1
        && !FloatOperations.isBfloat(site.result())
        && !scope.floatMode().mayFlush()) {
      return site.emit().build(opcode, FloatOperations.flags(site), site.type(), site.values(2));
    }
    VirtualRegister total = site.value(0);
    for (VirtualRegister lane : site.emit().lanes(site.value(1))) {
      total =
          OperationTable.value(
              step,
              site.with(
                  site.result(),
                  scope.operand(site.result(), total),
                  scope.operand(site.result(), lane)));
    }
    return total;
  }

  /**
   * Which lane gets which term is open, so lanes have a value only where their sum alone counts.
   */
  private static VirtualRegister partialSum(OperationSite site) {
    Emitter emit = site.emit();
    int count = site.type().lanes();
    VirtualRegister total = site.value(0);
    List<VirtualRegister> terms = emit.lanes(site.value(1));
    for (int first = 0; first + count <= terms.size(); first += count) {
      total = emit.binary(G_ADD, total, emit.vector(terms.subList(first, first + count)));
    }
    if (count == 1 || site.scope().uses().isOnlySummed(site.source())) {
      return total;
    }
    return emit.binary(
        G_ADD,
        emit.splat(count, reduce(emit, G_VECREDUCE_ADD, 0, total)),
        emit.unspecified(site.type()));
  }

  private static VirtualRegister trailingZeros(OperationSite site) {
    Emitter emit = site.emit();
    VirtualRegister vector = site.value(0);
    BigInteger lanes = BigInteger.valueOf(vector.type().lanes());
    if (lanes.bitLength() > site.type().bits()) {
      return emit.poison(site.type());
    }
    Type counts = Emitter.integers(vector.type(), site.type().bits());
    VirtualRegister places =
        emit.select(
            emit.compare(IntPredicate.NE, vector, 0),
            emit.steps(counts),
            emit.constant(counts, lanes));
    VirtualRegister first = reduce(emit, G_VECREDUCE_UMIN, 0, places);
    return site.constant(1) == 0 ? first : emit.excluding(first, lanes);
  }

  private static VirtualRegister match(OperationSite site) {
    Emitter emit = site.emit();
    VirtualRegister searched = site.value(0);
    VirtualRegister found = emit.constant(site.type(), 0);
    for (VirtualRegister wanted : emit.lanes(site.value(1))) {
      found =
          emit.binary(
              G_OR,
              found,
              emit.compare(IntPredicate.EQ, searched, emit.splat(site.type().lanes(), wanted)));
    }
    return emit.binary(G_AND, found, site.value(2));
  }

  /** As in a reduction, any lane of the mask that is poison makes the result so. */
  private static VirtualRegister lastActive(OperationSite site) {
    List<VirtualRegister> lanes = site.emit().lanes(site.value(0));
    List<VirtualRegister> mask = site.emit().lanes(site.value(1));
    VirtualRegister last = site.value(2);
    for (int i = 0; i < lanes.size(); i++) {
      last = site.emit().select(mask.get(i), lanes.get(i), last);
    }
    return site.emit()
        .select(reduce(site.emit(), G_VECREDUCE_OR, 0, site.value(1)), last, site.value(2));
  }
}
