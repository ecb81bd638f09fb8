package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.input.MemoryPatch;
import dev.miracle.selector.mir.StackObject;
import java.util.ArrayList;
import java.util.List;

/** All objects of a run. */
final class Memory {
  final Region scratch = Region.scratch();
  private final List<Region> stack = new ArrayList<>();

  Memory(List<StackObject> objects) {
    for (StackObject object : objects) {
      stack.add(new Region(object.id(), (int) object.size(), object.alignment()));
    }
  }

  Region stackObject(int id) {
    return stack.get(id);
  }

  void reset(Input input) {
    for (int i = 0; i < stack.size(); i++) {
      stack.get(i).reset();
    }
    scratch.reset();
    for (int i = 0; i < input.patches().size(); i++) {
      MemoryPatch patch = input.patches().get(i);
      scratch.touch(patch.offset(), patch.length());
      scratch.put(patch.offset(), patch.length(), patch.bytes(), 0, 0);
    }
  }

  List<Outcome.WrittenWord> written() {
    return scratch.written();
  }
}
