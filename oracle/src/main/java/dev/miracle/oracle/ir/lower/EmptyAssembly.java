package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Inline assembly without instructions, which only constrains the allocation of registers. */
final class EmptyAssembly {
  /** Before the assembler sees a comment, llc expands each {@code $} in it. */
  private static final String IN_COMMENT =
      "(?:[^$\\p{Cntrl}]|\\t|\\$\\d++|\\$\\{\\d++(?::\\w)?\\})";

  private static final Pattern NOTHING =
      Pattern.compile(
          "(?:[\\s;]++|nop\\b|(?://|@|#\\h)%s*+|/\\*(?:(?!\\*/)%s)*+\\*/)*+"
              .formatted(IN_COMMENT, IN_COMMENT));

  private static final Pattern ONLY_MEMORY = Pattern.compile("=\\*[moQ]");

  /**
   * An operand of the assembly.
   *
   * @param argument the index of the call's argument; -1 for an output that is a result
   */
  private record Operand(String constraint, int argument) {
    boolean isOutput() {
      return constraint.startsWith("=");
    }
  }

  private final OperationSite site;
  private final List<Operand> operands = new ArrayList<>();

  private EmptyAssembly(String constraints, OperationSite site) {
    this.site = site;
    int arguments = 0;
    for (String constraint : constraints.split(",", -1)) {
      if (constraint.startsWith("=") && !constraint.contains("*")) {
        operands.add(new Operand(constraint, -1));
      } else if (!constraint.startsWith("~") && !constraint.isEmpty()) {
        operands.add(new Operand(constraint, arguments++));
      }
    }
  }

  static List<VirtualRegister> lower(IrValue.InlineAssembly assembly, OperationSite site) {
    if (!NOTHING.matcher(assembly.text()).matches()) {
      throw new UnsupportedException("inline assembly");
    }
    return new EmptyAssembly(assembly.constraints(), site).outputs();
  }

  private List<VirtualRegister> outputs() {
    List<Leaf> leaves = site.scope().leaves(site.result());
    if (operands.stream().filter(each -> each.argument < 0).count() != leaves.size()) {
      throw new UnsupportedException("inline assembly whose constraints do not fit its result");
    }
    List<VirtualRegister> results = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      Operand operand = operands.get(i);
      if (operand.argument < 0) {
        results.add(valueOf(i, leaves.get(results.size()).source()));
      } else if (operand.isOutput() && !ONLY_MEMORY.matcher(operand.constraint).matches()) {
        storeOutput(i, operand.argument);
      }
    }
    return results;
  }

  /** The compiler may choose a register for an indirect output, and then stores that. */
  private void storeOutput(int output, int argument) {
    IrType type =
        site.elementType(argument)
            .filter(unused -> site.operand(argument).type() instanceof IrType.Pointer)
            .orElseThrow(() -> new UnsupportedException("inline assembly without elementtype"));
    MemoryOperations.store(
        site, valueOf(output, type), site.value(argument), site.scope().layout().alignment(type));
  }

  /** The argument that is tied to it or pinned to its register, or else whatever that held. */
  private VirtualRegister valueOf(int output, IrType type) {
    String place = operands.get(output).constraint.replaceFirst("^=\\*?", "");
    return operands.stream()
        .filter(each -> !each.isOutput() && site.operand(each.argument).type().equals(type))
        .filter(
            each ->
                each.constraint.equals(Integer.toString(output))
                    || (place.matches("\\{\\w+}") && each.constraint.equals(place)))
        .findFirst()
        .map(each -> site.value(each.argument))
        .orElseGet(() -> site.emit().unspecified(site.scope().type(type)));
  }
}
