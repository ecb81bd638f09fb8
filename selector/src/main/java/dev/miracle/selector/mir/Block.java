package dev.miracle.selector.mir;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A basic block. Without a barrier at its end it falls through to the next one in the layout. */
public final class Block implements Operand, Iterable<Instruction> {
  private final MachineFunction function;
  private final int id;
  private final List<Block> successors = new ArrayList<>(2);
  private final List<PhysicalRegister> liveIns = new ArrayList<>();
  private @Nullable Instruction first;
  private @Nullable Instruction last;

  Block(MachineFunction function, int id) {
    this.function = function;
    this.id = id;
  }

  public MachineFunction function() {
    return function;
  }

  /** Below the function's {@code blockIdLimit()}, and unrelated to the layout. */
  public int id() {
    return id;
  }

  /** Every block that control may reach from here, fall-through included. Changes write through. */
  public List<Block> successors() {
    return successors;
  }

  public void addSuccessor(Block successor) {
    if (!successors.contains(successor)) {
      successors.add(successor);
    }
  }

  /** Changes write through. */
  public List<PhysicalRegister> liveIns() {
    return liveIns;
  }

  public @Nullable Instruction first() {
    return first;
  }

  public @Nullable Instruction last() {
    return last;
  }

  public @Nullable Instruction firstNonPhi() {
    Instruction at = first;
    while (at != null && at.isPhi()) {
      at = at.next;
    }
    return at;
  }

  public @Nullable Instruction firstTerminator() {
    Instruction found = null;
    for (Instruction at = last; at != null && at.is(Trait.TERMINATOR); at = at.previous) {
      found = at;
    }
    return found;
  }

  public void append(Instruction instruction) {
    insert(instruction, null);
  }

  /** Inserts before {@code before}, or at the end when that is null. */
  public void insert(Instruction instruction, @Nullable Instruction before) {
    instruction.block = this;
    join(before == null ? last : before.previous, instruction);
    join(instruction, before);
    for (int i = 0; i < instruction.operandCount(); i++) {
      instruction.retain(i);
    }
  }

  void unlink(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      instruction.release(i);
    }
    join(instruction.previous, instruction.next);
    instruction.block = null;
    instruction.previous = null;
    instruction.next = null;
  }

  private void join(@Nullable Instruction earlier, @Nullable Instruction later) {
    if (earlier == null) {
      first = later;
    } else {
      earlier.next = later;
    }
    if (later == null) {
      last = earlier;
    } else {
      later.previous = earlier;
    }
  }

  /** Allows removing the current instruction, and skips what is inserted right after it. */
  @Override
  public Iterator<Instruction> iterator() {
    return new Iterator<>() {
      private @Nullable Instruction upcoming = first;

      @Override
      public boolean hasNext() {
        return upcoming != null;
      }

      @Override
      public Instruction next() {
        Instruction current = upcoming;
        if (current == null) {
          throw new NoSuchElementException();
        }
        upcoming = current.next;
        return current;
      }
    };
  }

  @Override
  public String toString() {
    return "%bb." + id;
  }
}
