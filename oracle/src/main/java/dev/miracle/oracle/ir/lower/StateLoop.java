package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_PHI;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A loop within the lowering of one instruction. */
final class StateLoop {
  private StateLoop() {}

  /** Replaces a state by the {@code next} while it {@code goesOn}, and gives the last. */
  static List<VirtualRegister> run(
      LoweringScope scope,
      List<VirtualRegister> first,
      Function<List<VirtualRegister>, VirtualRegister> goesOn,
      UnaryOperator<List<VirtualRegister>> next) {
    Builder builder = scope.builder();
    Block before = builder.block();
    Block head = scope.newBlock();
    Block body = scope.newBlock();
    Block after = scope.newBlock();
    builder.branch(head);
    builder.atEnd(head);
    List<VirtualRegister> state =
        first.stream().map(value -> builder.build(G_PHI, value.type(), value, before)).toList();
    builder.branchIf(goesOn.apply(state), body);
    builder.branch(after);
    builder.atEnd(body);
    List<VirtualRegister> following = next.apply(state);
    builder.branch(head);
    for (int i = 0; i < state.size(); i++) {
      Instruction phi = Objects.requireNonNull(state.get(i).definition());
      phi.addOperand(following.get(i));
      phi.addOperand(body);
    }
    builder.atEnd(after);
    return state;
  }
}
