package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Block;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A basic block, made ready to run. */
final class PreparedBlock {
  /**
   * A phi, whose operation has one use for each of {@code predecessors}. All phis of a block read
   * before any writes, so the value waits in the slot {@code pending}.
   */
  record Phi(Operation operation, List<Block> predecessors, int pending) {
    int incoming(int predecessor) {
      for (int i = 0; i < predecessors.size(); i++) {
        if (predecessors.get(i).id() == predecessor) {
          return operation.uses[i];
        }
      }
      return operation.defs[0];
    }
  }

  final int id;
  final List<Phi> phis = new ArrayList<>();
  Operation[] body = {};
  @Nullable PreparedBlock fallThrough;

  /** The steps that one pass through the block counts as. */
  long steps = 1;

  PreparedBlock(int id) {
    this.id = id;
  }
}
