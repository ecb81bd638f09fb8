package dev.miracle.oracle.lift;

import dev.miracle.oracle.lift.Signature.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;

/** One block of IR, whose phis are written once every block has its body. */
final class LiftedBlock {
  final String label;
  final List<LiftedBlock> predecessors = new ArrayList<>();

  /** What each physical register holds at the point reached so far. */
  final Map<Slot, Value> registers = new HashMap<>();

  final StringBuilder body = new StringBuilder();
  private final StringBuilder phis = new StringBuilder();

  LiftedBlock(String label) {
    this.label = label;
  }

  void addPhi(Value result, Function<LiftedBlock, Value> incoming) {
    StringJoiner edges = new StringJoiner(", ", "phi " + Value.spell(result.type()) + " ", "");
    edges.setEmptyValue("freeze " + new Value(result.type(), "undef"));
    for (LiftedBlock from : predecessors) {
      edges.add("[ " + incoming.apply(from).text() + ", %" + from.label + " ]");
    }
    phis.append("  ").append(result.text()).append(" = ").append(edges).append('\n');
  }

  @Override
  public String toString() {
    return label + ":\n" + phis + body;
  }
}
