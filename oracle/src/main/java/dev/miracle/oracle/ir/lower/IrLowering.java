package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrVariable;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.mir.verify.Violation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives a function of LLVM IR its meaning, as generic MIR that follows the target's ABI. */
public final class IrLowering {
  private IrLowering() {}

  /**
   * The function called {@code name}, in a module with all that it reaches.
   *
   * @param flags those of llc, of which some loosen the meaning of floats
   * @throws UnsupportedException if that has something without a meaning here
   */
  public static LoweredFunction lower(
      IrModule module,
      String name,
      Target target,
      List<String> flags,
      IntrinsicMeanings intrinsics) {
    ModuleScope scope = new ModuleScope(module, name, target, flags, intrinsics);
    scope.symbol(name);
    Map<String, LoweredFunction> functions = new HashMap<>();
    for (IrSymbol symbol = scope.nextReached(); symbol != null; symbol = scope.nextReached()) {
      requireOrdinary(symbol);
      if (symbol instanceof IrFunction function && !function.isDeclaration()) {
        LoweredFunction lowered = FunctionLowering.lower(scope, function);
        scope.lowered().add(lowered.function());
        functions.put(function.name(), lowered);
      } else if (symbol instanceof IrVariable variable && variable.initializer() != null) {
        scope
            .lowered()
            .add(
                new Global(
                    variable.name(),
                    variable.constant(),
                    InitialData.of(scope, variable, variable.initializer())));
      } else {
        ExternalSymbols.lower(scope, symbol);
      }
      ExternalSymbols.describe(scope, symbol);
    }
    LoweredFunction root = functions.remove(name);
    if (root == null) {
      throw new UnsupportedException("a function without a body");
    }
    scope.accesses().finish(scope.lowered());
    return new LoweredFunction(root.function(), root.values(), root.blocks(), functions);
  }

  /**
   * For IR that a person wrote, whose intrinsics may have the wrong types.
   *
   * @throws UnsupportedException if the lowered {@code root}, or what it reaches, is not valid
   */
  public static void requireValid(MachineFunction root) {
    Optional<String> place = firstInvalid(root);
    if (place.isPresent()) {
      throw new UnsupportedException(place.get() + " is not valid IR");
    }
  }

  /**
   * What in the IR has led to the first fault of the lowered {@code root}, or of what it reaches.
   */
  public static Optional<String> firstInvalid(MachineFunction root) {
    for (MachineFunction function : LinkUnit.of(root).functions()) {
      List<Violation> violations = Verifier.verify(function);
      if (!violations.isEmpty()) {
        Instruction at = violations.get(0).instruction();
        return Optional.of(
            at == null ? "@" + function.name() : at.origin() + " on line " + at.line());
      }
    }
    return Optional.empty();
  }

  private static void requireOrdinary(IrSymbol symbol) {
    for (String keyword : symbol.keywords()) {
      if (keyword.equals("available_externally")) {
        throw new UnsupportedException("@" + symbol.name() + ", which is available_externally");
      }
    }
  }
}
