package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** The names in one printed function. Registers keep theirs, and blocks count up the layout. */
final class Labels {
  private final String[] registers;
  private final int[] blocks;

  Labels(MachineFunction function) {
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

  /** The name of a virtual register or a block. */
  String of(Operand operand) {
    return operand instanceof Block block
        ? "%bb." + blocks[block.id()]
        : registers[((VirtualRegister) operand).id()];
  }
}
