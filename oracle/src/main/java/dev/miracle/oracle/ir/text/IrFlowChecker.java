package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the names, the blocks, the phis and the dominance in a function's body. */
final class IrFlowChecker {
  /** A parameter comes before the first instruction of the entry. */
  private record Definition(IrType type, int block, int index) {}

  private final IrFunction function;
  private final ObjIntConsumer<String> problems;
  private final Map<String, Definition> values = new HashMap<>();
  private final Map<String, Integer> blocks = new HashMap<>();
  private final List<List<Integer>> successors = new ArrayList<>();
  private final List<List<Integer>> predecessors = new ArrayList<>();
  private @Nullable IrDominance dominance;

  /** Each of the {@code problems} gets a cause and a line. */
  IrFlowChecker(IrFunction function, ObjIntConsumer<String> problems) {
    this.function = function;
    this.problems = problems;
  }

  void check() {
    for (int i = 0; i < function.parameterNames().size(); i++) {
      define(
          function.parameterNames().get(i),
          new Definition(function.parameter(i).type(), 0, -1),
          function.line());
    }
    for (int i = 0; i < function.blocks().size(); i++) {
      defineAll(i);
    }
    for (int i = 0; i < function.blocks().size(); i++) {
      link(i);
    }
    for (int i = 0; i < function.blocks().size(); i++) {
      checkUses(i);
    }
  }

  private static String local(String name) {
    return "%" + IrNames.spelled(name);
  }

  private void define(String name, Definition definition, int line) {
    if (values.putIfAbsent(name, definition) != null) {
      problems.accept(local(name) + " is defined twice", line);
    }
  }

  private void defineAll(int number) {
    IrBlock block = function.blocks().get(number);
    List<IrInstruction> body = block.instructions();
    int line = body.isEmpty() ? function.line() : body.get(0).line();
    define(block.name(), new Definition(IrType.Special.LABEL, 0, -1), line);
    blocks.put(block.name(), number);
    successors.add(new ArrayList<>());
    predecessors.add(new ArrayList<>());
    if (body.isEmpty() || block.terminator().opcode().kind() != IrOpcode.Kind.TERMINATOR) {
      problems.accept(local(block.name()) + " has no terminator", line);
    }
    for (int i = 0; i < body.size(); i++) {
      IrInstruction at = body.get(i);
      if (at.name() != null) {
        define(at.name(), new Definition(at.type(), number, i), at.line());
      }
      if ((at.name() == null) != (at.type() == IrType.Special.VOID)) {
        problems.accept("an instruction has a name exactly if it has a result", at.line());
      } else if (at.opcode() == IrOpcode.PHI && i > 0 && body.get(i - 1).opcode() != IrOpcode.PHI) {
        problems.accept("a phi must come before the other instructions of its block", at.line());
      } else if (at.opcode().kind() == IrOpcode.Kind.TERMINATOR && i < body.size() - 1) {
        problems.accept("a terminator must end its block", at.line());
      } else if (at.has(IrFlag.MUSTTAIL) && !returnsAfter(body, i)) {
        problems.accept("a musttail call must come just before a ret", at.line());
      } else if (at.has(IrFlag.MUSTTAIL) && !fitsCaller(at)) {
        problems.accept(
            "a musttail call must have the convention and the types of its caller", at.line());
      }
    }
  }

  /** Where the callee pops its arguments, they may differ. Any two pointers count as alike. */
  private boolean fitsCaller(IrInstruction at) {
    if (!(at.detail() instanceof IrDetail.Call call)
        || at.callee().orElse("").startsWith("llvm.")) {
      return true;
    }
    String convention = function.attributes().convention();
    IrType.Signature own = function.signature();
    boolean isNumbered =
        Stream.of(convention, call.attributes().convention())
            .anyMatch(each -> each.startsWith("cc"));
    return (isNumbered || convention.equals(call.attributes().convention()))
        && own.variadic() == call.signature().variadic()
        && opaque(List.of(own.result())).equals(opaque(List.of(at.type())))
        && (isNumbered
            || convention.endsWith("tailcc")
            || opaque(own.parameters()).equals(opaque(call.signature().parameters())));
  }

  private static List<IrType> opaque(List<IrType> types) {
    return types.stream().map(type -> type instanceof IrType.Pointer ? IrType.PTR : type).toList();
  }

  private static boolean returnsAfter(List<IrInstruction> body, int index) {
    int next =
        index + 1 < body.size() && body.get(index + 1).opcode() == IrOpcode.BITCAST
            ? index + 2
            : index + 1;
    while (next < body.size() && body.get(next).callee().orElse("").startsWith("llvm.dbg.")) {
      next++;
    }
    return next < body.size() && body.get(next).opcode() == IrOpcode.RET;
  }

  private void link(int number) {
    for (IrInstruction at : function.blocks().get(number).instructions()) {
      for (String label : at.labels()) {
        Integer other = blocks.get(label);
        if (other == null) {
          problems.accept(local(label) + " is no block of this function", at.line());
        } else if (at.opcode() != IrOpcode.PHI) {
          successors.get(number).add(other);
          predecessors.get(other).add(number);
          if (other == 0) {
            problems.accept(local(label) + " is the entry, to which nothing may branch", at.line());
          }
        }
      }
    }
  }

  private void checkUses(int number) {
    List<IrInstruction> body = function.blocks().get(number).instructions();
    for (int i = 0; i < body.size(); i++) {
      IrInstruction at = body.get(i);
      if (at.opcode() == IrOpcode.PHI) {
        checkPhi(at, number);
        continue;
      }
      for (IrValue operand : IrChecker.operands(at)) {
        checkUse(operand, number, i, at.line());
      }
    }
  }

  private void checkPhi(IrInstruction phi, int number) {
    if (phi.labels().size() != phi.operands().size()
        || !blocks.keySet().containsAll(phi.labels())) {
      return;
    }
    Map<Integer, Integer> edges = new LinkedHashMap<>();
    predecessors.get(number).forEach(block -> edges.merge(block, 1, Integer::sum));
    Map<Integer, IrValue> incoming = new HashMap<>();
    for (int i = 0; i < phi.labels().size(); i++) {
      int block = Objects.requireNonNull(blocks.get(phi.labels().get(i)));
      checkUse(phi.operand(i), block, Integer.MAX_VALUE, phi.line());
      edges.merge(block, -1, Integer::sum);
      IrValue earlier = incoming.put(block, phi.operand(i));
      if (earlier != null && differ(earlier, phi.operand(i))) {
        problems.accept("the phi has two values for " + local(phi.labels().get(i)), phi.line());
      }
    }
    edges.forEach(
        (block, lack) -> {
          if (lack != 0) {
            String name = local(function.blocks().get(block).name());
            problems.accept(
                lack > 0
                    ? "the phi lacks a value for an edge from " + name
                    : "the phi has more values for " + name + " than edges come from there",
                phi.line());
          }
        });
  }

  /** Other constants have several spellings. */
  private static boolean differ(IrValue one, IrValue other) {
    if (one instanceof IrValue.Local left && other instanceof IrValue.Local right) {
      return !left.name().equals(right.name());
    }
    return one instanceof IrValue.Local
        || other instanceof IrValue.Local
        || (Stream.of(one, other)
                .allMatch(
                    it ->
                        it instanceof IrValue.Bits
                            || it instanceof IrValue.Undef
                            || it instanceof IrValue.Poison)
            && !one.equals(other));
  }

  private void checkUse(IrValue operand, int block, int index, int line) {
    if (!(operand instanceof IrValue.Local use)) {
      return;
    }
    Definition definition = values.get(use.name());
    if (definition == null) {
      problems.accept(local(use.name()) + " is not defined", line);
    } else if (!IrTypeRules.same(definition.type, use.type())) {
      problems.accept(
          local(use.name()) + " has the type " + definition.type + ", not " + use.type(), line);
    } else if (definition.block == block
        ? definition.index >= index && dominance().isReachable(block)
        : definition.block != 0 && !dominance().dominates(definition.block, block)) {
      problems.accept(local(use.name()) + " is not defined on every path to this use", line);
    }
  }

  private IrDominance dominance() {
    if (dominance == null) {
      dominance = new IrDominance(successors, predecessors);
    }
    return dominance;
  }
}
