package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrVariable;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** Gives what a module only declares its storage or its stand-in. */
final class ExternalSymbols {
  /** The room of an array of unknown length, and of a type without a size. */
  private static final int OPEN_SIZE = 1024;

  private static final int LARGEST = 16 << 20;

  /** So many objects can the stand-ins of one run hand out. */
  private static final int ALLOCATIONS = 8;

  private static final int ALLOCATION_SIZE = 256;
  private static final int ALLOCATION_ALIGNMENT = 16;

  /** Object files know these by no name, or by another. */
  private static final Pattern UNNAMED = Pattern.compile("\\d+|\\x01.*|\\.L.*", Pattern.DOTALL);

  /** No callee may change it. */
  private static final String STACK_GUARD = "__stack_chk_guard";

  private ExternalSymbols() {}

  /** For a function without a body, or a variable without an initializer. */
  static void lower(ModuleScope scope, IrSymbol symbol) {
    if (symbol instanceof IrVariable variable) {
      scope.lowered().add(new Global(variable.name(), false, storage(variable, scope.layout())));
    } else if (symbol instanceof IrFunction function) {
      scope
          .lowered()
          .addStandIn(
              function.name(), IrAttribute.has(function.attributes().ofFunction(), "speculatable"));
    }
  }

  private static Data storage(IrVariable variable, DataLayout layout) {
    boolean isSized = !(variable.type() instanceof IrType.Other);
    long size =
        (isSized ? layout.allocationSize(variable.type()) : 0)
            + (isOpen(variable.type()) ? OPEN_SIZE : 0);
    if (size < 0 || size > LARGEST) {
      throw new UnsupportedException(
          "@" + variable.name() + ", which exceeds " + (LARGEST >> 20) + " MiB");
    }
    return filled(
        (int) size,
        Math.max(
            ALLOCATION_ALIGNMENT,
            Math.max(variable.alignment(), isSized ? layout.alignment(variable.type()) : 1)),
        variable.name().hashCode());
  }

  private static boolean isOpen(IrType type) {
    IrType last = type;
    while (last instanceof IrType.Struct struct && !struct.fields().isEmpty()) {
      last = struct.fields().get(struct.fields().size() - 1);
    }
    return last instanceof IrType.Other
        || last instanceof IrType.Struct
        || (last instanceof IrType.Array array && array.length() == 0);
  }

  /** No byte is zero. */
  private static Data filled(int size, long alignment, long seed) {
    byte[] bytes = new byte[size];
    Random random = new Random(seed);
    for (int i = 0; i < size; i++) {
      bytes[i] = (byte) (1 + random.nextInt(255));
    }
    return new Data(bytes, alignment, List.of());
  }

  /** Tells the module what other modules may do with a symbol, once that is lowered. */
  static void describe(ModuleScope scope, IrSymbol symbol) {
    LinkedModule module = scope.lowered();
    if (!symbol.keywords().contains("private") && !UNNAMED.matcher(symbol.name()).matches()) {
      module.addName(symbol.name());
    }
    Global global = module.global(symbol.name());
    if (symbol instanceof IrVariable variable && global != null) {
      module.addVariable(
          new LinkedModule.Variable(
              global,
              variable.constant(),
              !variable.constant() || variable.initializer() == null,
              !variable.isLocal()
                  && module.keepsName(variable.name())
                  && !variable.name().equals(STACK_GUARD)));
    } else if (symbol instanceof IrFunction function && !function.isDeclaration()) {
      if (function.signature().variadic()) {
        module.addRestriction(LinkedModule.Restriction.VARIADIC);
      }
      if (IrAttribute.has(function.attributes().ofFunction(), "shadowcallstack")) {
        module.addRestriction(LinkedModule.Restriction.SHADOW_STACK);
      }
      if (CallSites.guardsMemory(function)) {
        module.addRestriction(LinkedModule.Restriction.GUARDS_MEMORY);
      }
    }
  }

  /** Makes room for stand-ins whose results alias nothing. */
  static void addAllocations(LinkedModule module) {
    for (int i = module.allocations().size(); i < ALLOCATIONS; i++) {
      module.addAllocation(
          new Global(
              LinkedModule.OWN_PREFIX + "object." + i,
              false,
              filled(ALLOCATION_SIZE, ALLOCATION_ALIGNMENT, i)));
    }
  }
}
