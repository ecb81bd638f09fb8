package dev.miracle.selector.emit;

import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Symbol;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the variables that a file has to define. */
final class Globals {
  private Globals() {}

  /** Those that the functions name, directly or through other variables; each once. */
  static Collection<Global> reachedFrom(List<MachineFunction> functions) {
    Map<String, Global> found = new LinkedHashMap<>();
    for (MachineFunction function : functions) {
      Deque<Symbol> pending = new ArrayDeque<>(LinkUnit.symbols(function));
      function.constantPool().forEach(constant -> addTargets(constant, pending));
      while (!pending.isEmpty()) {
        Symbol symbol = pending.remove();
        Global global = symbol.external() ? null : function.global(symbol.name());
        if (global != null && found.put(global.name(), global) == null) {
          addTargets(global.data(), pending);
        }
      }
    }
    return found.values();
  }

  private static void addTargets(Data data, Deque<Symbol> pending) {
    data.slots().forEach(slot -> pending.add(slot.target()));
  }
}
