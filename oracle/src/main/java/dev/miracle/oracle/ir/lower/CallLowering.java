package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Calls of every kind, with what their attributes and those of the callee promise. */
final class CallLowering {
  private static final String CONSTRAINED = "llvm.constrained.";
  private static final Set<String> DEFAULT_ROUNDINGS = Set.of("round.dynamic", "round.tonearest");

  private final LoweringScope scope;
  private final AbiLowering abi;

  CallLowering(LoweringScope scope, AbiLowering abi) {
    this.scope = scope;
    this.abi = abi;
  }

  List<VirtualRegister> lower(IrInstruction written) {
    IrInstruction call = withPlainCallee(written);
    IrDetail.Call detail = (IrDetail.Call) call.detail();
    IrFunction callee = call.callee().flatMap(scope.module()::function).orElse(null);
    IrCallAttributes own = detail.attributes();
    KnownAnnotations.require(own);
    IrCallAttributes declared = callee == null ? IrCallAttributes.none(0) : callee.attributes();
    String name = OperationTable.keyOf(call);
    boolean isIntrinsic = name.startsWith("llvm.");
    if (!isIntrinsic) {
      KnownAnnotations.require(declared);
    }
    if (!detail.bundles().isEmpty() && !name.equals("llvm.assume")) {
      throw new UnsupportedException("the operand bundle " + detail.bundles().get(0).tag());
    }
    List<IrValue> arguments = new ArrayList<>(call.arguments());
    IrValue returned = null;
    for (int i = 0; i < arguments.size(); i++) {
      List<IrAttribute> attributes =
          both(
              own.ofArguments().get(i),
              i < declared.ofArguments().size() ? declared.ofArguments().get(i) : List.of());
      // An intrinsic takes the alignment for that of its accesses.
      attributes.removeIf(attribute -> isIntrinsic && attribute.name().equals("align"));
      arguments.set(i, checked(arguments.get(i), attributes));
      returned = IrAttribute.has(attributes, "returned") ? arguments.get(i) : returned;
    }
    OperationSite site = new OperationSite(scope, call, call.type(), arguments);
    List<VirtualRegister> result = isIntrinsic ? intrinsic(name, site) : function(callee, site);
    if (IrAttribute.has(both(own.ofFunction(), declared.ofFunction()), "noreturn")) {
      scope.emit().check(OwnIntrinsic.ASSUME, scope.emit().constant(Type.S1, 0));
    }
    if (returned != null) {
      requireEqual(scope, scope.parts(returned), result);
    }
    return Promises.apply(scope, call.type(), result, both(own.ofResult(), declared.ofResult()));
  }

  /** For the attribute {@code returned}. */
  static void requireEqual(
      LoweringScope scope, List<VirtualRegister> argument, List<VirtualRegister> result) {
    if (!argument.stream()
        .map(VirtualRegister::type)
        .toList()
        .equals(result.stream().map(VirtualRegister::type).toList())) {
      throw new UnsupportedException("the attribute returned on an argument of another type");
    }
    for (int i = 0; i < result.size(); i++) {
      if (argument.get(i) != result.get(i)) {
        scope
            .emit()
            .check(
                OwnIntrinsic.ASSUME,
                scope.emit().compare(IntPredicate.EQ, argument.get(i), result.get(i)));
      }
    }
  }

  private static List<IrAttribute> both(List<IrAttribute> ofCall, List<IrAttribute> ofCallee) {
    List<IrAttribute> all = new ArrayList<>(ofCall);
    ofCallee.stream().filter(attribute -> !ofCall.contains(attribute)).forEach(all::add);
    return all;
  }

  /** A number stays a constant, which an intrinsic may need. */
  private IrValue checked(IrValue argument, List<IrAttribute> attributes) {
    if (attributes.stream()
        .noneMatch(
            attribute ->
                Promises.NAMES.contains(attribute.name())
                    && !(argument instanceof IrValue.Bits && attribute.name().equals("noundef")))) {
      return argument;
    }
    return scope.operand(
        argument.type(), Promises.apply(scope, argument.type(), scope.parts(argument), attributes));
  }

  /** Sees through aliases, and through the casts of typed pointers. */
  private IrInstruction withPlainCallee(IrInstruction call) {
    IrValue callee = scope.shared().withoutAlias(call.operand(0));
    if (callee instanceof IrValue.Expression cast
        && cast.operation().opcode() == IrOpcode.BITCAST) {
      callee = scope.shared().withoutAlias(cast.operation().operand(0));
    }
    List<IrValue> operands = new ArrayList<>(call.operands());
    operands.set(0, callee);
    return call.withOperands(operands);
  }

  private List<VirtualRegister> function(@Nullable IrFunction callee, OperationSite site) {
    IrInstruction call = site.source();
    if (call.operand(0) instanceof IrValue.InlineAssembly assembly) {
      return EmptyAssembly.lower(assembly, site);
    }
    OperationTable.Lowering library = callee == null ? null : LibraryCalls.find(callee, site);
    return library != null
        ? library.apply(site)
        : abi.call(call, site.operands().stream().map(scope::parts).toList());
  }

  private List<VirtualRegister> intrinsic(String name, OperationSite site) {
    IntrinsicSignatures.require(name, site);
    if (TargetIntrinsics.has(name)) {
      return TargetIntrinsics.lower(site);
    } else if (name.startsWith(CONSTRAINED)) {
      return constrained(name.substring(CONSTRAINED.length()), site);
    } else if (name.startsWith(PredicatedOperations.PREFIX)) {
      return PredicatedOperations.lower(name.substring(PredicatedOperations.PREFIX.length()), site);
    } else if (name.equals("llvm.fptrunc.round")) {
      return constrained("fptrunc", site);
    } else if (name.equals("llvm.va_start")) {
      abi.vaStart(site.value(0));
      return List.of();
    } else if (name.equals("llvm.va_copy")) {
      abi.vaCopy(site.value(0), site.value(1));
      return List.of();
    }
    return OperationTable.lower(name, site);
  }

  /** Every run has the default environment, and exceptions are no output. */
  private static List<VirtualRegister> constrained(String name, OperationSite site) {
    for (int i = 0; i < site.count(); i++) {
      if (site.operand(i) instanceof IrValue.MetadataArgument
          && site.text(i).startsWith("round.")
          && !DEFAULT_ROUNDINGS.contains(site.text(i))) {
        throw site.unsupported("with " + site.text(i));
      }
    }
    return OperationTable.lowerVariant(
        OperationTable.has("llvm." + name) ? "llvm." + name : name.replace("fcmps", "fcmp"), site);
  }
}
