package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.ControlFlow;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Trait;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks a function's blocks in reverse post-order. It takes the instructions off the front of a
 * block while their replacements grow at its end, so starting a new block moves nothing.
 */
final class Cursor {
  private final MachineFunction function;
  private final List<Block> order;
  private final boolean[] reachable;
  private final IdentityHashMap<Block, List<Block>> continuations = new IdentityHashMap<>(2);
  private final Builder builder;
  private Block source;
  private @Nullable Instruction lastToTake;
  private boolean terminated;

  Cursor(MachineFunction function) {
    this.function = function;
    order = ControlFlow.reversePostOrder(function);
    source = order.get(0);
    builder = new Builder(source);
    reachable = new boolean[function.blockIdLimit()];
    for (Block block : order) {
      reachable[block.id()] = true;
    }
  }

  List<Block> order() {
    return order;
  }

  boolean isReachable(Block original) {
    return reachable[original.id()];
  }

  void enter(Block block) {
    source = block;
    lastToTake = block.last();
    moveTo(block);
  }

  /** Removes the next original instruction from the block that was entered. */
  @Nullable Instruction take() {
    Instruction next = nextToTake();
    if (next != null) {
      lastToTake = next == lastToTake ? null : lastToTake;
      next.remove();
    }
    return next;
  }

  @Nullable Instruction nextToTake() {
    return lastToTake == null ? null : source.first();
  }

  @Nullable Instruction lastToTake() {
    return lastToTake;
  }

  /** Inserts after the replacements so far, but before their terminators. */
  Builder builder() {
    return builder;
  }

  Block block() {
    return builder.block();
  }

  void append(Instruction instruction) {
    if (!instruction.is(Trait.TERMINATOR)) {
      builder.insert(instruction);
      return;
    }
    block().append(instruction);
    if (!terminated && instruction.opcode() == G_BRCOND) {
      // The condition of a second branch may need instructions of its own.
      builder.before(instruction);
      terminated = true;
    }
  }

  /** Goes back to a finished block, to insert before its terminators. */
  void reopen(Block block) {
    Instruction before = null;
    for (Instruction at = block.last(); at != null && at.is(Trait.TERMINATOR); at = at.previous()) {
      before = at;
    }
    builder.at(block, before);
  }

  /** Falls through into a new block, which takes over the successors. */
  Block continueInNewBlock() {
    Block next = function.newBlock();
    List<Block> successors = block().successors();
    next.successors().addAll(successors);
    successors.clear();
    successors.add(next);
    continuations.computeIfAbsent(source, unused -> new ArrayList<>()).add(next);
    moveTo(next);
    return next;
  }

  /** The block that now ends as {@code original} did. */
  Block exitOf(Block original) {
    List<Block> added = continuations.get(original);
    return added == null ? original : added.get(added.size() - 1);
  }

  /** Puts the new blocks into the layout, and takes the unreachable ones out. */
  void layOut() {
    List<Block> layout = function.blocks();
    if (continuations.isEmpty() && layout.size() == order.size()) {
      return;
    }
    List<Block> originals = List.copyOf(layout);
    layout.clear();
    for (Block block : originals) {
      if (isReachable(block)) {
        layout.add(block);
        layout.addAll(continuations.getOrDefault(block, List.of()));
      } else {
        block.forEach(Instruction::remove);
      }
    }
  }

  private void moveTo(Block block) {
    builder.atEnd(block);
    terminated = false;
  }
}
