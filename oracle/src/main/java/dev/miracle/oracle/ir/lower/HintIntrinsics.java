package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_TRAP;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;

/** The intrinsics that compute nothing: hints, traps, and questions with no fixed answer. */
final class HintIntrinsics {
  private HintIntrinsics() {}

  static void addTo(OperationTable table) {
    table.effect(
        "llvm.donothing llvm.sideeffect llvm.prefetch llvm.fake.use llvm.pseudoprobe llvm.va_end"
            + " llvm.dbg.declare llvm.dbg.value llvm.dbg.assign llvm.dbg.addr llvm.dbg.label"
            + " llvm.var.annotation llvm.codeview.annotation llvm.noalias.scope.decl"
            + " llvm.invariant.end",
        site -> {});
    table.parts(
        "llvm.expect llvm.expect.with.probability llvm.ssa.copy llvm.annotation"
            + " llvm.ptr.annotation llvm.launder.invariant.group llvm.strip.invariant.group"
            + " llvm.arithmetic.fence llvm.threadlocal.address",
        site -> site.scope().parts(site.operand(0)));
    table.value(
        "llvm.objectsize llvm.invariant.start llvm.addressofreturnaddress llvm.sponentry",
        site -> site.emit().unspecified(site.type()));
    table.value("llvm.frameaddress llvm.returnaddress", HintIntrinsics::ofOwnFrame);
    table.value(
        "llvm.is.constant",
        site ->
            site.operand(0) instanceof IrValue.Bits
                ? site.emit().constant(Type.S1, 1)
                : either(site));
    table.value(
        "llvm.allow.runtime.check llvm.allow.ubsan.check llvm.widenable.condition",
        HintIntrinsics::either);
    table.effect(
        "llvm.trap llvm.debugtrap llvm.ubsantrap",
        site -> site.scope().builder().insert(G_TRAP, 0));
    table.effect("llvm.assume", HintIntrinsics::assume);
  }

  private static VirtualRegister either(OperationSite site) {
    return site.emit().call(OwnIntrinsic.EITHER, Type.S1, new Immediate(0));
  }

  private static VirtualRegister ofOwnFrame(OperationSite site) {
    if (site.constant(0) != 0) {
      throw site.unsupported("of a caller");
    }
    return site.emit().unspecified(site.type());
  }

  /** A bundle states an attribute of its first operand, which must hold. */
  private static void assume(OperationSite site) {
    site.emit().check(OwnIntrinsic.ASSUME, site.value(0));
    for (IrDetail.Bundle bundle : ((IrDetail.Call) site.source().detail()).bundles()) {
      OperationSite stated = site.with(bundle.operands());
      switch (bundle.tag()) {
        case "ignore", "cold" -> {}
        case "nonnull", "noundef" -> require(stated, IrAttribute.of(bundle.tag()));
        case "align", "dereferenceable" ->
            require(stated, IrAttribute.of(bundle.tag(), Long.toString(stated.constant(1))));
        default -> throw site.unsupported("with the bundle " + bundle.tag());
      }
    }
  }

  private static void require(OperationSite stated, IrAttribute attribute) {
    LoweringScope scope = stated.scope();
    List<VirtualRegister> parts =
        stated.count() > 2
            ? List.of(scope.offset(stated.value(0), -stated.constant(2)))
            : scope.parts(stated.operand(0));
    Promises.apply(
        scope, stated.operand(0).type(), parts, List.of(attribute, IrAttribute.of("noundef")));
  }
}
