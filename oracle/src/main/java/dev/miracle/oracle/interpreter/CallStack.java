package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.StackObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions that are running, with all that they keep on the stack. */
final class CallStack {
  /** One function from its call to its return. */
  private static final class Activation {
    final PreparedFunction routine;
    final @Nullable Activation caller;
    final @Nullable Call call;
    final MemoryObject arguments;
    final @Nullable MemoryObject[] objects;

    /** What was allocated as it ran, and the stack pointers that were read in between. */
    final List<UnknownBase> dynamic = new ArrayList<>(0);

    /** The arguments of the call that is being set up. */
    @Nullable MemoryObject outgoing;

    /** The registers of an earlier activation of the same routine. */
    SlotValues.@Nullable Saved shadowed;

    long bytes;

    Activation(
        PreparedFunction routine,
        @Nullable Activation caller,
        @Nullable Call call,
        MemoryObject arguments) {
      this.routine = routine;
      this.caller = caller;
      this.call = call;
      this.arguments = arguments;
      objects = new MemoryObject[routine.stackObjects().size()];
    }
  }

  private final ProgramRunner run;
  private final Activation root;
  private final Map<String, Integer> running = new HashMap<>();
  private final boolean takesArguments;
  private Activation top;

  CallStack(ProgramRunner run) {
    this.run = run;
    PreparedFunction first = run.program.routines().get(0);
    root =
        new Activation(
            first,
            null,
            null,
            argumentArea(
                Math.max(
                    ScratchMemory.STACK_ARGUMENTS,
                    ScratchMemory.stackBytes(first.stackObjects()))));
    top = root;
    takesArguments = ScratchMemory.stackBytes(first.stackObjects()) > 0;
  }

  private MemoryObject argumentArea(long bytes) {
    return run.memory.fresh("arguments", (int) bytes, run.program.stackAlignment());
  }

  /** Leaves only the first function, as on entry. */
  void reset(Input input) {
    top = root;
    root.dynamic.clear();
    root.outgoing = null;
    root.bytes = 0;
    if (!running.isEmpty()) {
      running.clear();
    }
    for (MemoryObject object : root.objects) {
      if (object != null) {
        object.reset();
      }
    }
    root.arguments.reset();
    if (takesArguments) {
      root.arguments.touch(0, root.arguments.size());
      for (MemoryPatch word :
          MemoryPatch.of(ScratchMemory.STACK, input.stack(root.arguments.size()))) {
        root.arguments.put(word.offset() - ScratchMemory.STACK, word.length(), word.bytes(), 0, 0);
      }
    }
  }

  /** Whether the running function allocated it. */
  boolean isLocal(MemoryObject region) {
    return Arrays.asList(top.objects).contains(region) || top.dynamic.contains(region);
  }

  boolean holdsInputArguments(MemoryObject region) {
    return region == root.arguments;
  }

  boolean holdsArguments(MemoryObject region) {
    for (Activation each = top; each != null; each = each.caller) {
      if (region == each.arguments || region == each.outgoing) {
        return true;
      }
    }
    return false;
  }

  /** The stack arguments of the call that is being made. */
  MemoryObject outgoing() {
    return Objects.requireNonNull(top.outgoing);
  }

  int firstSlot() {
    return top.routine.firstSlot();
  }

  /** A tail call's arguments overwrite its caller's, which LLVM still loads as invariant. */
  boolean mayOverwrite(MemoryObject region) {
    return region == top.arguments && top.routine.makesTailCalls();
  }

  /** Says whether the stack has room, and ends the run if not. */
  boolean push(PreparedFunction callee, Call call, Operation operation) {
    MemoryObject arguments = top.outgoing == null ? argumentArea(0) : top.outgoing;
    if (call.hidesCaller) {
      setHidden(true);
    }
    return enter(new Activation(callee, top, call, arguments), top.bytes, operation);
  }

  /** As {@link #push}, for a tail call. */
  boolean replace(PreparedFunction callee, Operation operation) {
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
      if (Objects.requireNonNull(left.call).hidesCaller) {
        setHidden(false);
      }
    }
    return left.call;
  }

  private void setHidden(boolean hidden) {
    top.arguments.setHidden(hidden);
    for (MemoryObject object : top.objects) {
      if (object != null) {
        object.setHidden(hidden);
      }
    }
    for (UnknownBase base : top.dynamic) {
      if (base instanceof MemoryObject object) {
        object.setHidden(hidden);
      }
    }
    run.spend(top.objects.length + top.dynamic.size());
  }

  private boolean enter(Activation callee, long below, Operation operation) {
    PreparedFunction routine = callee.routine;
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
    for (MemoryObject object : top.objects) {
      if (object != null) {
        object.release();
      }
    }
    releaseFrom(0);
  }

  private void releaseFrom(int first) {
    while (top.dynamic.size() > first) {
      if (top.dynamic.remove(top.dynamic.size() - 1) instanceof MemoryObject region) {
        region.release();
        top.bytes -= region.size() + region.alignment();
      }
    }
  }

  private boolean grow(long bytes, Operation operation) {
    if (bytes < 0 || bytes > InterpreterLimits.STACK_GROWTH - top.bytes) {
      run.end(operation, new Outcome.Unknown(operation + " takes the stack past its limit"));
      return false;
    }
    top.bytes += bytes;
    return true;
  }

  static void frameIndex(Operation operation, ProgramRunner run) {
    StackObject object = (StackObject) operation.attribute();
    Activation top = run.stack.top;
    MemoryObject region = object.isFixed() ? top.arguments : top.objects[object.id()];
    if (region == null) {
      region = run.memory.fresh("%stack." + object.id(), (int) object.size(), object.alignment());
      top.objects[object.id()] = region;
    }
    run.frame.setAddress(operation.defs[0], region, object.offset());
  }

  static void openArguments(Operation operation, ProgramRunner run) {
    CallStack stack = run.stack;
    if (operation.immediate != 0 && stack.grow(operation.immediate, operation)) {
      stack.top.outgoing = stack.argumentArea(operation.immediate);
    }
  }

  static void closeArguments(Operation unused, ProgramRunner run) {
    Activation top = run.stack.top;
    if (top.outgoing != null) {
      top.bytes -= top.outgoing.size();
      top.outgoing.release();
      top.outgoing = null;
    }
  }

  static void allocate(Operation operation, ProgramRunner run) {
    Lane size = run.frame.scalar(operation.a);
    int unit = run.program.stackAlignment();
    long alignment = Math.max(unit, Long.lowestOneBit(operation.immediate));
    if (!size.isDefined() || size.low() % unit != 0) {
      run.fail(operation, size.fixed(), "the size is no defined multiple of " + unit);
    } else if (run.stack.grow(size.low(), operation) && run.stack.grow(alignment, operation)) {
      MemoryObject region = run.memory.fresh("dynamic", (int) size.low(), alignment);
      run.spend(size.low() / Long.SIZE);
      run.stack.top.dynamic.add(region);
      run.frame.setAddress(operation.defs[0], region, 0);
    }
  }

  /** While a call is being set up, the stack pointer is the address of its arguments. */
  static void readPointer(Operation operation, ProgramRunner run) {
    Activation top = run.stack.top;
    if (top.outgoing != null) {
      run.frame.setAddress(operation.defs[0], top.outgoing, 0);
      return;
    }
    UnknownBase mark = new UnknownBase.Frozen();
    top.dynamic.add(mark);
    run.define(
        operation, 0, Value.of(Lane.relative(PartlyKnownBits.unknown(operation.width), mark, 0)));
  }

  static void restorePointer(Operation operation, ProgramRunner run) {
    Lane pointer = run.frame.scalar(operation.a);
    int index = pointer.offset() == 0 ? run.stack.top.dynamic.lastIndexOf(pointer.origin()) : -1;
    if (index < 0 || !(pointer.origin() instanceof UnknownBase.Frozen)) {
      run.fail(operation, pointer.fixed(), "the value is no earlier stack pointer");
    } else {
      run.stack.releaseFrom(index + 1);
    }
  }
}
