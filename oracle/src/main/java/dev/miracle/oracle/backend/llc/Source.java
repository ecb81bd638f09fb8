package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.lift.IrModule;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.text.MirPrinter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of one run of llc. Functions are named by their index, so that the users' names need be
 * neither unique nor fit for a diagnostic.
 *
 * @param omitted the indices of the functions that the text lacks, with the reasons
 */
record Source(String text, Map<Integer, String> omitted) {
  private static final int LAST_RELEASE_WITH_ZERO_UNDEF = 22;
  private static final Pattern HEADER = Pattern.compile("^(?:name: +'?|define .*@)f(\\d+)\\b");

  static String name(int index) {
    return "f" + index;
  }

  static Source of(List<MachineFunction> functions, Entry entry, int major) {
    return entry == Entry.LLVM_IR ? lifted(functions, major) : printed(functions, major);
  }

  private static Source printed(List<MachineFunction> functions, int major) {
    List<MachineFunction> copies = new ArrayList<>();
    for (MachineFunction function : functions) {
      MachineFunction copy = function.copy();
      copy.setName(name(copies.size()));
      LiveIns.complete(copy);
      copies.add(copy);
    }
    String text = MirPrinter.print(copies);
    return new Source(
        major > LAST_RELEASE_WITH_ZERO_UNDEF ? text.replace("_ZERO_UNDEF ", "_ZERO_POISON ") : text,
        Map.of());
  }

  private static Source lifted(List<MachineFunction> functions, int major) {
    IrModule module = new IrModule(major);
    Map<Integer, String> omitted = new HashMap<>();
    for (int i = 0; i < functions.size(); i++) {
      try {
        module.add(functions.get(i), name(i));
      } catch (UnsupportedException e) {
        omitted.put(i, "lifting to LLVM IR: " + e.getMessage());
      }
    }
    return new Source(module.text(), omitted);
  }

  /** The index of the last function that begins at or before a line, or -1. */
  int functionAt(int line) {
    return text.lines()
        .limit(line)
        .map(HEADER::matcher)
        .filter(Matcher::find)
        .mapToInt(header -> Integer.parseInt(header.group(1)))
        .max()
        .orElse(-1);
  }
}
