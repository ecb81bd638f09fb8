package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.input.Scratch;
import dev.miracle.selector.mir.StackObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions that are running, with all that they keep on the stack. */
final class CallStack {
  /** One function from its call to its return. */
  private static final class Activation {
    final Routine routine;
    final @Nullable Activation caller;
    final @Nullable Call call;
    final Region arguments;
    final @Nullable Region[] objects;

    /** What was allocated as it ran, and the stack pointers that were read in between. */
    final List<Origin> dynamic = new ArrayList<>(0);

    /** The arguments of the call that is being set up. */
    @Nullable Region outgoing;

    /** The registers of an earlier activation of the same routine. */
    Frame.@Nullable Saved shadowed;

    long bytes;

    Activation(
        Routine routine, @Nullable Activation caller, @Nullable Call call, Region arguments) {
      this.routine = routine;
      this.caller = caller;
      this.call = call;
      this.arguments = arguments;
      objects = new Region[routine.stackObjects().size()];
    }
  }

  private final Execution run;
  private final Activation root;
  private final Map<String, Integer> running = new HashMap<>();
  private final boolean takesArguments;
  private Activation top;

  CallStack(Execution run) {
    this.run = run;
    Routine first = run.program.routines().get(0);
    root = new Activation(first, null, null, argumentArea(Scratch.STACK_ARGUMENTS));
    top = root;
    boolean fixed = false;
    for (StackObject object : first.stackObjects()) {
      fixed |= object.isFixed();
    }
    takesArguments = fixed;
  }

  private Region argumentArea(long bytes) {
    return run.memory.fresh("arguments", (int) bytes, run.program.stackAlignment());
  }

  /** Leaves only the first function, as on entry. Memory must hold the input already. */
  void reset() {
    top = root;
    root.dynamic.clear();
    root.outgoing = null;
    root.bytes = 0;
    if (!running.isEmpty()) {
      running.clear();
    }
    for (Region object : root.objects) {
      if (object != null) {
        object.reset();
      }
    }
    root.arguments.reset();
    if (takesArguments) {
      int length = root.arguments.size();
      run.memory.scratch.touch(Scratch.SIZE - length, length);
      root.arguments.touch(0, length);
      root.arguments.copy(0, run.memory.scratch, Scratch.SIZE - length, length);
      root.arguments.forgetAccesses();
    }
  }

  boolean holdsInputArguments(Region region) {
    return region == root.arguments;
  }

  /** A tail call's arguments overwrite its caller's, which LLVM still loads as invariant. */
  boolean mayOverwrite(Region region) {
    return region == top.arguments && top.routine.makesTailCalls();
  }

  /** Says whether the stack has room, and ends the run if not. */
  boolean push(Routine callee, Call call, Operation operation) {
    Region arguments = top.outgoing == null ? argumentArea(0) : top.outgoing;
    return enter(new Activation(callee, top, call, arguments), top.bytes, operation);
  }

  /** As {@link #push}, for a tail call. */
  boolean replace(Routine callee, Operation operation) {
    Activation left = top;
    leave();
    long below = left.caller == null ? 0 : left.caller.bytes;
    return enter(new Activation(callee, left.caller, left.call, left.arguments), below, operation);
  }

  /** Returns from the running function, and gives its call; none if the run is over. */
  @Nullable Call pop() {
    Activation left = top;
    if (left.caller != null) {
      leave();
      top = left.caller;
    }
    return left.call;
  }

  private boolean enter(Activation callee, long below, Operation operation) {
    Routine routine = callee.routine;
    if (running.merge(routine.name(), 1, Integer::sum) > 1
        || routine.name().equals(root.routine.name())) {
      callee.shadowed = run.frame.save(routine.firstSlot(), routine.slotCount());
    }
    run.spend(routine.slotCount() / Long.BYTES + callee.objects.length);
    callee.arguments.forgetAccesses();
    callee.bytes = below;
    top = callee;
    return grow(routine.frameBytes(), operation);
  }

  private void leave() {
    if (top != root) {
      running.merge(top.routine.name(), -1, Integer::sum);
    }
    if (top.shadowed != null) {
      run.frame.restore(top.shadowed);
    }
    for (Region object : top.objects) {
      if (object != null) {
        object.release();
      }
    }
    releaseFrom(0);
  }

  private void releaseFrom(int first) {
    while (top.dynamic.size() > first) {
      if (top.dynamic.remove(top.dynamic.size() - 1) instanceof Region region) {
        region.release();
        top.bytes -= region.size() + region.alignment();
      }
    }
  }

  private boolean grow(long bytes, Operation operation) {
    if (bytes < 0 || bytes > Limits.STACK_GROWTH - top.bytes) {
      run.end(operation, new Outcome.Unknown(operation + " takes the stack past its limit"));
      return false;
    }
    top.bytes += bytes;
    return true;
  }

  static void frameIndex(Operation operation, Execution run) {
    StackObject object = (StackObject) operation.attribute();
    Activation top = run.stack.top;
    Region region = object.isFixed() ? top.arguments : top.objects[object.id()];
    if (region == null) {
      region = run.memory.fresh("%stack." + object.id(), (int) object.size(), object.alignment());
      top.objects[object.id()] = region;
    }
    run.frame.setAddress(operation.defs[0], region, object.offset());
  }

  static void openArguments(Operation operation, Execution run) {
    CallStack stack = run.stack;
    if (operation.immediate != 0 && stack.grow(operation.immediate, operation)) {
      stack.top.outgoing = stack.argumentArea(operation.immediate);
    }
  }

  static void closeArguments(Operation unused, Execution run) {
    Activation top = run.stack.top;
    if (top.outgoing != null) {
      top.bytes -= top.outgoing.size();
      top.outgoing.release();
      top.outgoing = null;
    }
  }

  static void allocate(Operation operation, Execution run) {
    Lane size = run.frame.scalar(operation.a);
    int unit = run.program.stackAlignment();
    long alignment = Math.max(unit, Long.lowestOneBit(operation.immediate));
    if (!size.isDefined() || size.low() % unit != 0) {
      run.fail(operation, size.fixed(), "the size is no defined multiple of " + unit);
    } else if (run.stack.grow(size.low(), operation) && run.stack.grow(alignment, operation)) {
      Region region = run.memory.fresh("dynamic", (int) size.low(), alignment);
      run.spend(size.low() / Long.SIZE);
      run.stack.top.dynamic.add(region);
      run.frame.setAddress(operation.defs[0], region, 0);
    }
  }

  /** While a call is being set up, the stack pointer is the address of its arguments. */
  static void readPointer(Operation operation, Execution run) {
    Activation top = run.stack.top;
    if (top.outgoing != null) {
      run.frame.setAddress(operation.defs[0], top.outgoing, 0);
      return;
    }
    Origin mark = new Origin.Frozen();
    top.dynamic.add(mark);
    run.define(operation, 0, Value.of(Lane.relative(Bits.unknown(operation.width), mark, 0)));
  }

  static void restorePointer(Operation operation, Execution run) {
    Lane pointer = run.frame.scalar(operation.a);
    int index = pointer.offset() == 0 ? run.stack.top.dynamic.lastIndexOf(pointer.origin()) : -1;
    if (index < 0 || !(pointer.origin() instanceof Origin.Frozen)) {
      run.fail(operation, pointer.fixed(), "the value is no earlier stack pointer");
    } else {
      run.stack.releaseFrom(index + 1);
    }
  }
}
