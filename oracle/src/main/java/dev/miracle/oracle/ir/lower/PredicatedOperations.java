package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** {@code llvm.vp.*}: an ordinary operation on the lanes that a mask and a length select. */
final class PredicatedOperations {
  static final String PREFIX = "llvm.vp.";

  private final OperationSite site;
  private final Emitter emit;

  private PredicatedOperations(OperationSite site) {
    this.site = site;
    emit = site.emit();
  }

  /** {@code name} is what follows the prefix. */
  static List<VirtualRegister> lower(String name, OperationSite site) {
    PredicatedOperations lowering = new PredicatedOperations(site);
    if (name.equals("store") || name.equals("scatter")) {
      lowering.access(name.equals("store"), 1, site.operand(0).type()).store(site.value(0));
      return List.of();
    }
    return List.of(lowering.value(name));
  }

  private VirtualRegister value(String name) {
    return switch (name) {
      case "load", "gather" ->
          access(name.equals("load"), 0, site.result()).load(emit.poison(site.type()));
      case "merge" -> merge();
      case "select" ->
          emit.select(
              below(site.type().lanes()),
              OperationTable.value(name, site),
              emit.poison(site.type()));
      default -> name.startsWith("reduce.") ? reduce(name) : laneWise(name);
    };
  }

  /** The lanes below the length, which must not exceed their number. */
  private VirtualRegister below(int lanes) {
    VirtualRegister length = site.value(site.count() - 1);
    emit.check(OwnIntrinsic.ASSUME, emit.compare(IntPredicate.ULE, length, lanes));
    return emit.compare(
        IntPredicate.ULT,
        emit.steps(Emitter.shaped(lanes, length.type())),
        emit.splat(lanes, length));
  }

  private VirtualRegister enabled(int maskOperand) {
    VirtualRegister mask = site.value(maskOperand);
    return emit.select(below(mask.type().lanes()), mask, emit.constant(mask.type(), 0));
  }

  private VirtualRegister enabled() {
    return enabled(site.count() - 2);
  }

  private MaskedOperations access(boolean isContiguous, int pointer, IrType type) {
    long natural = site.scope().layout().alignment(isContiguous ? type : type.scalar());
    return new MaskedOperations(
        site,
        isContiguous ? MaskedOperations.Layout.CONTIGUOUS : MaskedOperations.Layout.SCATTERED,
        site.value(pointer),
        enabled(),
        site.alignment(pointer, natural));
  }

  private VirtualRegister merge() {
    return FloatOperations.underFlags(
        site, site.result(), emit.select(enabled(0), site.value(1), site.value(2)));
  }

  private VirtualRegister reduce(String name) {
    IntrinsicSignatures.require("vp.reduce", site);
    String operation = name.substring(name.indexOf('.') + 1);
    String step =
        switch (operation) {
          case "fmin", "fmax" -> "llvm." + operation.substring(1) + "num";
          case "fminimum", "fmaximum" -> "llvm." + operation.substring(1);
          default -> plainName(operation);
        };
    LoweringScope scope = site.scope();
    Iterator<VirtualRegister> enabled = emit.lanes(enabled()).iterator();
    VirtualRegister total = site.value(0);
    for (VirtualRegister lane : emit.lanes(site.value(1))) {
      OperationSite next =
          site.with(
              site.result(),
              scope.operand(site.result(), total),
              scope.operand(site.result(), lane));
      total = emit.select(enabled.next(), OperationTable.lowerVariant(step, next).get(0), total);
    }
    return total;
  }

  private static String plainName(String name) {
    return OperationTable.has(name)
        ? name
        : "llvm." + (name.equals("roundtozero") ? "trunc" : name);
  }

  /** A lane that is off must not divide by zero. */
  private VirtualRegister laneWise(String name) {
    if (!OperationTable.has(plainName(name)) || name.startsWith("cttz.")) {
      throw new UnsupportedException("the intrinsic " + OperationTable.nameOf(site.source()));
    }
    if (!(site.result() instanceof IrType.Vector)
        || !site.operand(site.count() - 2).type().equals(site.result().withScalar(IrType.I1))
        || !site.operand(site.count() - 1).type().equals(IrType.I32)) {
      throw site.unsupported("with these types");
    }
    VirtualRegister enabled = enabled();
    List<IrValue> operands = new ArrayList<>(site.operands().subList(0, site.count() - 2));
    if (name.matches("[su](div|rem)")) {
      IntrinsicSignatures.require(name, site.with(operands));
      operands.set(
          1,
          site.scope()
              .operand(
                  site.result(),
                  emit.select(enabled, site.value(1), emit.constant(site.type(), 1))));
    }
    return emit.select(
        enabled,
        OperationTable.lowerVariant(plainName(name), site.with(operands)).get(0),
        emit.poison(site.type()));
  }
}
