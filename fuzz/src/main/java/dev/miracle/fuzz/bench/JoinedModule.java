package dev.miracle.fuzz.bench;

import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.program.IrProgram;
import java.util.ArrayList;
import java.util.List;

/** Puts the modules of generated programs into one. */
final class JoinedModule {
  private JoinedModule() {}

  /** What the symbols of the program at {@code index} start with. */
  static String prefix(int index) {
    return "p" + index + "_";
  }

  /** Only symbols are joined, and {@code opt} can add more. */
  static boolean takes(IrProgram program) {
    return program.module().metadata().isEmpty() && program.module().types().isEmpty();
  }

  static IrModule of(List<IrProgram> programs) {
    List<IrSymbol> symbols = new ArrayList<>();
    for (int i = 0; i < programs.size(); i++) {
      String prefix = prefix(i);
      symbols.addAll(
          IrUnit.renamed(
                  programs.get(i).module(), name -> name.startsWith("llvm.") ? name : prefix + name)
              .symbols()
              .values());
    }
    return IrModule.of(symbols);
  }
}
