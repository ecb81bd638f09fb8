package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_PHI;

import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The phis of one function. A switch makes several edges of one, so they are built last, when all
 * edges are known.
 */
final class PhiLowering {
  private static final class Phi {
    final IrInstruction source;
    final List<VirtualRegister> results;

    /** For each result: itself, and then a value and a block for each edge. */
    final List<List<Operand>> operands = new ArrayList<>();

    Phi(IrInstruction source, List<VirtualRegister> results) {
      this.source = source;
      this.results = results;
      results.forEach(result -> operands.add(new ArrayList<>(List.of(result))));
    }
  }

  private record Edge(String from, String to) {}

  private record Incoming(Phi phi, IrValue value) {}

  private final LoweringScope scope;
  private final Map<String, List<Phi>> byBlock = new HashMap<>();
  private final Map<Edge, List<Incoming>> incoming = new HashMap<>();

  PhiLowering(LoweringScope scope, List<IrBlock> blocks) {
    this.scope = scope;
    for (IrBlock block : blocks) {
      for (IrInstruction instruction : block.instructions()) {
        if (instruction.opcode() == IrOpcode.PHI) {
          add(block.name(), instruction);
        }
      }
    }
  }

  private void add(String block, IrInstruction source) {
    Phi phi =
        new Phi(
            source,
            scope.leaves(source.type()).stream()
                .map(leaf -> scope.lowered().newRegister(leaf.type()))
                .toList());
    byBlock.computeIfAbsent(block, unused -> new ArrayList<>()).add(phi);
    scope.define(source.result().name(), phi.results);
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < source.labels().size(); i++) {
      if (seen.add(source.labels().get(i))) {
        incoming
            .computeIfAbsent(new Edge(source.labels().get(i), block), unused -> new ArrayList<>())
            .add(new Incoming(phi, source.operand(i)));
      }
    }
  }

  /** The value of a phi in its block, under its flags. */
  List<VirtualRegister> value(IrInstruction phi) {
    Iterator<VirtualRegister> parts = scope.parts(phi.result()).iterator();
    OperationSite site = OperationSite.of(scope, phi);
    return scope.leaves(phi.type()).stream()
        .map(leaf -> FloatOperations.underFlags(site, leaf.source(), parts.next()))
        .toList();
  }

  /** Passes values along an edge from the current place, which must still lack its branches. */
  void pass(String from, String to) {
    for (Incoming edge : incoming.getOrDefault(new Edge(from, to), List.of())) {
      List<VirtualRegister> parts = scope.parts(edge.value());
      for (int i = 0; i < parts.size(); i++) {
        edge.phi().operands.get(i).add(parts.get(i));
        edge.phi().operands.get(i).add(scope.builder().block());
      }
    }
  }

  void insert(String name, Block block) {
    Instruction first = block.first();
    for (Phi phi : byBlock.getOrDefault(name, List.of())) {
      for (List<Operand> operands : phi.operands) {
        Instruction built = Instruction.of(G_PHI, 1, operands.toArray(new Operand[0]));
        built.setOrigin(IrOpcode.PHI.spelling(), phi.source.line());
        block.insert(built, first);
      }
    }
  }
}
