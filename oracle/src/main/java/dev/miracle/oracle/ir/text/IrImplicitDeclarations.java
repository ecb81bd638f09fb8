package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Declares the intrinsics that a module calls without a declaration, as releases from 19 allow. */
final class IrImplicitDeclarations {
  private record Overload(String name, IrType.Signature signature) {}

  private final IrModule module;
  private final Map<String, IrFunction> added = new LinkedHashMap<>();
  private final Map<Overload, String> names = new HashMap<>();

  private IrImplicitDeclarations(IrModule module) {
    this.module = module;
  }

  static IrModule addTo(IrModule module) {
    IrImplicitDeclarations declarations = new IrImplicitDeclarations(module);
    List<IrSymbol> symbols = new ArrayList<>();
    for (IrSymbol symbol : module.symbols().values()) {
      symbols.add(symbol instanceof IrFunction function ? declarations.visit(function) : symbol);
    }
    symbols.addAll(declarations.added.values());
    return declarations.added.isEmpty() ? module : module.withSymbols(symbols);
  }

  private IrFunction visit(IrFunction function) {
    if (function.instructions().noneMatch(this::lacksDeclaration)) {
      return function;
    }
    return function.withBlocks(
        function.blocks().stream()
            .map(
                block ->
                    new IrBlock(
                        block.name(), block.instructions().stream().map(this::visit).toList()))
            .toList());
  }

  private boolean lacksDeclaration(IrInstruction call) {
    return call.callee()
        .filter(name -> name.startsWith("llvm.") && !module.symbols().containsKey(name))
        .isPresent();
  }

  private IrInstruction visit(IrInstruction call) {
    if (!lacksDeclaration(call)) {
      return call;
    }
    Overload overload =
        new Overload(call.callee().orElseThrow(), ((IrDetail.Call) call.detail()).signature());
    List<IrValue> operands = new ArrayList<>(call.operands());
    operands.set(
        0,
        new IrValue.GlobalName(
            call.operand(0).type(), names.computeIfAbsent(overload, this::declare)));
    return call.withOperands(operands);
  }

  /** One name may stand for several overloads. LLVM corrects whatever suffix tells them apart. */
  private String declare(Overload overload) {
    String name = overload.name;
    for (int i = added.size(); added.containsKey(name) || module.symbols().containsKey(name); i++) {
      name = overload.name + ".i" + i;
    }
    int count = overload.signature.parameters().size();
    List<String> parameters = IntStream.range(0, count).mapToObj(Integer::toString).toList();
    added.put(
        name,
        new IrFunction(
            name,
            List.of(),
            overload.signature,
            parameters,
            IrCallAttributes.none(count),
            List.of(),
            List.of(),
            null,
            0));
    return name;
  }
}
