package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Inline assembly without instructions, which only constrains the allocation of registers. */
final class EmptyAssembly {
  private static final Pattern NOTHING =
      Pattern.compile("(?:\\s++|nop\\b|(?://|@|#\\s)[^\\n]*+|/\\*.*?\\*/)*+");

  private EmptyAssembly() {}

  /** A result is the argument that is tied to it, or else whatever its register held. */
  static List<VirtualRegister> lower(IrValue.InlineAssembly assembly, OperationSite site) {
    if (!NOTHING.matcher(assembly.text()).matches()) {
      throw new UnsupportedException("inline assembly");
    }
    List<Leaf> leaves = site.scope().leaves(site.result());
    List<VirtualRegister> results =
        new ArrayList<>(leaves.stream().map(leaf -> site.emit().unspecified(leaf.type())).toList());
    Map<String, Integer> resultOfOutput = new HashMap<>();
    String[] constraints = assembly.constraints().split(",", -1);
    int argument = 0;
    for (int i = 0; i < constraints.length; i++) {
      String constraint = constraints[i];
      Integer tied = resultOfOutput.get(constraint);
      if (constraint.startsWith("=") && !constraint.contains("*")) {
        resultOfOutput.put(Integer.toString(i), resultOfOutput.size());
      } else if (!constraint.startsWith("~") && !constraint.isEmpty()) {
        if (tied != null
            && tied < leaves.size()
            && leaves.get(tied).source().equals(site.operand(argument).type())) {
          results.set(tied, site.value(argument));
        }
        argument++;
      }
    }
    return results;
  }
}
