package dev.miracle.selector.mir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A function with all that it reaches by name: what has to be compiled and linked to run it. */
public final class LinkUnit {
  private final List<MachineFunction> functions = new ArrayList<>(1);
  private final List<Global> globals = new ArrayList<>(0);
  private final Set<Symbol> undefined = new LinkedHashSet<>();

  private LinkUnit(MachineFunction root) {
    functions.add(root);
    Set<String> seen = new HashSet<>();
    seen.add(root.name());
    Deque<Symbol> pending = new ArrayDeque<>(symbols(root));
    while (!pending.isEmpty()) {
      Symbol symbol = pending.poll();
      String name = symbol.name();
      if (symbol.external()) {
        undefined.add(Symbol.external(name));
      } else if (seen.add(name)) {
        MachineFunction function = root.function(name);
        Global global = root.global(name);
        if (function != null) {
          functions.add(function);
          pending.addAll(symbols(function));
        } else if (global != null) {
          globals.add(global);
          global.data().slots().forEach(slot -> pending.add(slot.target()));
        } else {
          undefined.add(Symbol.global(name));
        }
      }
    }
  }

  public static LinkUnit of(MachineFunction root) {
    return new LinkUnit(root);
  }

  /** Every symbol that the instructions of {@code function} name, with repeats. */
  public static List<Symbol> symbols(MachineFunction function) {
    List<Symbol> symbols = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next) {
        for (int i = at.defCount(); i < at.explicitCount(); i++) {
          if (at.operand(i) instanceof Symbol symbol) {
            symbols.add(symbol);
          }
        }
      }
    }
    return symbols;
  }

  /** The root first. These are the module's own, so copy one before changing it. */
  public List<MachineFunction> functions() {
    return Collections.unmodifiableList(functions);
  }

  public List<Global> globals() {
    return Collections.unmodifiableList(globals);
  }

  /** What is named but not defined, such as library routines. */
  public Set<Symbol> undefined() {
    return Collections.unmodifiableSet(undefined);
  }

  /**
   * This unit, if all that its file defines for it could be read.
   *
   * @throws UnsupportedException otherwise
   */
  public LinkUnit requireReadable() {
    MirModule module = functions.get(0).module();
    for (Symbol symbol : undefined) {
      String omission = module == null ? null : module.omission(symbol.name());
      if (omission != null && !symbol.external()) {
        throw new UnsupportedException("@" + symbol.name() + ": " + omission);
      }
    }
    return this;
  }

  /**
   * A deep copy with a module of its own, fit to share a file with other units. The root is called
   * {@code name}, and all else that is defined {@code name.1}, {@code name.2} and so on.
   */
  public LinkUnit renamed(String name) {
    Map<String, String> names = new HashMap<>();
    functions.forEach(f -> names.put(f.name(), names.isEmpty() ? name : name + "." + names.size()));
    globals.forEach(global -> names.put(global.name(), name + "." + names.size()));
    MirModule module = new MirModule();
    for (Global global : globals) {
      List<Data.Slot> slots =
          global.data().slots().stream()
              .map(slot -> new Data.Slot(slot.offset(), rename(slot.target(), names)))
              .toList();
      String renamed = names.getOrDefault(global.name(), name);
      module.add(new Global(renamed, global.constant(), global.data().withSlots(slots)));
    }
    List<MachineFunction> copies = functions.stream().map(f -> rename(f, names)).toList();
    copies.forEach(module::add);
    return of(copies.get(0));
  }

  private static MachineFunction rename(MachineFunction function, Map<String, String> names) {
    MachineFunction copy = function.copy();
    copy.setName(names.getOrDefault(function.name(), function.name()));
    for (Block block : copy.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next) {
        for (int i = at.defCount(); i < at.explicitCount(); i++) {
          if (at.operand(i) instanceof Symbol symbol) {
            at.setOperand(i, rename(symbol, names));
          }
        }
      }
    }
    return copy;
  }

  private static Symbol rename(Symbol symbol, Map<String, String> names) {
    String name = symbol.external() ? null : names.get(symbol.name());
    return name == null ? symbol : new Symbol(name, false, symbol.offset(), symbol.targetFlags());
  }
}
