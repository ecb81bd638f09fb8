package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Programs in LLVM IR as one module, for one run of a tool. The function at index 3 is called
 * {@code f3} there, and what it reaches {@code f3.NAME}.
 */
final class SharedModule {
  private static final Pattern PREFIXED =
      Pattern.compile("(?:\\.L)?f\\d++(?:\\.(.*))?", Pattern.DOTALL);

  private SharedModule() {}

  /** Whether two programs can be in one module. Only symbols are renamed. */
  static boolean canShare(IrModule one, IrModule other) {
    return one.types().equals(other.types())
        && one.metadata().equals(other.metadata())
        && one.otherLines().equals(other.otherLines());
  }

  static IrModule of(List<IrProgram> programs) {
    Map<String, IrSymbol> all = new LinkedHashMap<>();
    for (int i = 0; i < programs.size(); i++) {
      IrProgram program = programs.get(i);
      IrModule unit = IrUnit.of(program.module(), program.name());
      String root = LlcInput.name(i);
      Map<String, String> names = new HashMap<>();
      unit.symbols()
          .forEach(
              (name, symbol) ->
                  names.put(name, keepsName(symbol, all.get(name)) ? name : root + "." + name));
      names.put(program.name(), root);
      IrUnit.renamed(unit, name -> names.getOrDefault(name, name))
          .symbols()
          .forEach(all::putIfAbsent);
    }
    return programs.get(0).module().withSymbols(all.values());
  }

  /** LLVM knows intrinsics and library functions by their names. */
  private static boolean keepsName(IrSymbol symbol, @Nullable IrSymbol taken) {
    return symbol instanceof IrFunction function
        && function.isDeclaration()
        && !PREFIXED.matcher(function.name()).matches()
        && (taken == null
            || function.isIntrinsic()
            || isDeclaredAlike(function, (IrFunction) taken));
  }

  private static boolean isDeclaredAlike(IrFunction one, IrFunction other) {
    return one.signature().equals(other.signature())
        && one.attributes().equals(other.attributes())
        && one.keywords().equals(other.keywords());
  }

  /**
   * Whether a symbol of the shared module belongs to another program than that called {@code root}.
   */
  static boolean isForeign(String root, String shared) {
    return PREFIXED.matcher(shared).matches()
        && !shared.equals(root)
        && !shared.startsWith(root + ".");
  }

  /** What {@code program} itself calls a symbol of the shared module. */
  static String ownName(Program program, String shared) {
    Matcher prefixed = PREFIXED.matcher(shared);
    return prefixed.matches()
        ? Objects.requireNonNullElse(prefixed.group(1), program.name())
        : shared;
  }
}
