package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** The names in one printed function. Registers keep theirs, and blocks count up the layout. */
final class Labels {
  private final String[] registers;
  private final int[] blocks;

  private final int[] stackObjects;

  Labels(MachineFunction function) {
    stackObjects = new int[function.stackObjects().size()];
    int fixed = 0;
    for (StackObject object : function.stackObjects()) {
      stackObjects[object.id()] = object.isFixed() ? fixed++ : object.id() - fixed;
    }
    blocks = new int[function.blockIdLimit()];
    Arrays.fill(blocks, -1);
    for (int i = 0; i < function.blocks().size(); i++) {
      blocks[function.blocks().get(i).id()] = i;
    }
    registers = new String[function.registerCount()];
    Set<String> taken = new HashSet<>();
    for (int id = 0; id < registers.length; id++) {
      String name = function.register(id).name();
      if (name != null && taken.add(name)) {
        registers[id] = "%" + name;
      }
    }
    int number = 0;
    for (int id = 0; id < registers.length; id++) {
      if (registers[id] == null) {
        number = Math.max(number, id);
        while (taken.contains(Integer.toString(number))) {
          number++;
        }
        registers[id] = "%" + number++;
      }
    }
  }

  /** The name of what {@link #of} names, for a line that stands alone. */
  static String ownName(Operand operand) {
    return operand instanceof StackObject object ? name(object, object.id()) : operand.toString();
  }

  private static String name(StackObject object, int number) {
    return (object.isFixed() ? "%fixed-stack." : "%stack.") + number;
  }

  /** Fixed objects are numbered apart from the others. */
  int number(StackObject object) {
    return stackObjects[object.id()];
  }

  boolean isInLayout(Block block) {
    return blocks[block.id()] >= 0;
  }

  /** The name of a virtual register, a block or a stack object. */
  String of(Operand operand) {
    if (operand instanceof StackObject object) {
      return name(object, number(object));
    }
    return operand instanceof Block block
        ? "%bb." + blocks[block.id()]
        : registers[((VirtualRegister) operand).id()];
  }
}
