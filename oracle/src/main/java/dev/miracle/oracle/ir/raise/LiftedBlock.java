package dev.miracle.oracle.ir.raise;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;

/** One block of MIR as IR. Its phis are written once every block has its body. */
final class LiftedBlock {
  /** Several branches at the end of {@code from} make several IR blocks, each with its label. */
  record Edge(LiftedBlock from, String label) {}

  final String label;
  final List<Edge> edges = new ArrayList<>();

  /** What each physical register holds at the point reached so far, as it was written. */
  final Map<ArgumentSlot, LiftedValue> registers = new HashMap<>();

  final StringBuilder body = new StringBuilder();
  final StringBuilder exit = new StringBuilder();
  private final StringBuilder phis = new StringBuilder();

  LiftedBlock(String label) {
    this.label = label;
  }

  /** What {@code incoming} writes goes to the end of the predecessor's body. */
  void addPhi(LiftedText ir, LiftedValue result, Function<LiftedBlock, LiftedValue> incoming) {
    StringJoiner phi = new StringJoiner(", ", "phi " + result.spelling() + " ", "");
    phi.setEmptyValue("freeze " + result.named("undef"));
    Map<LiftedBlock, LiftedValue> values = new HashMap<>();
    for (Edge edge : edges) {
      LiftedValue value = values.computeIfAbsent(edge.from, incoming);
      edge.from.body.append(ir.take());
      phi.add("[ " + value.text() + ", %" + edge.label + " ]");
    }
    phis.append("  ").append(result.text()).append(" = ").append(phi).append('\n');
  }

  @Override
  public String toString() {
    return label + ":\n" + phis + body + exit;
  }
}
