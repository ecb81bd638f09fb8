package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.Trait;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes the keys that {@link FrameReader} reads. */
final class FramePrinter {
  private FramePrinter() {}

  static void print(MachineFunction function, Labels labels, StringBuilder out) {
    if (has(function, at -> at.is(Trait.CALL) && !at.is(Trait.RETURN))) {
      out.append("frameInfo: { adjustsStack: true, hasCalls: true }\n");
    }
    stack(function, true, labels, out);
    stack(function, false, labels, out);
    List<Data> pool = function.constantPool();
    for (int id = 0; id < pool.size(); id++) {
      out.append(id == 0 ? "constants:\n" : "");
      out.append("  - { id: " + id + ", value: '" + DataPrinter.array(pool.get(id).bytes()));
      out.append("', alignment: " + pool.get(id).alignment() + " }\n");
    }
    List<List<Block>> tables = function.jumpTables();
    for (int id = 0; id < tables.size(); id++) {
      out.append(id == 0 ? "jumpTable:\n  kind: " + tableKind(function) + "\n  entries:\n" : "");
      out.append("    - { id: " + id + ", blocks: ");
      out.append(
          tables.get(id).stream()
              .filter(labels::isInLayout)
              .map(block -> "'" + labels.of(block) + "'")
              .collect(Collectors.joining(", ", "[ ", " ] }\n")));
    }
  }

  /** The 32-bit machines keep their tables among the instructions. */
  private static String tableKind(MachineFunction function) {
    return function.machine().pointerType().bits() == 32 ? "inline" : "block-address";
  }

  private static boolean has(MachineFunction function, Predicate<Instruction> wanted) {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (wanted.test(at)) {
          return true;
        }
      }
    }
    return false;
  }

  private static void stack(
      MachineFunction function, boolean fixed, Labels labels, StringBuilder out) {
    String heading = fixed ? "fixedStack:\n" : "stack:\n";
    for (StackObject object : function.stackObjects()) {
      if (object.isFixed() == fixed) {
        String size = "size: " + object.size();
        String fields =
            switch (object.kind()) {
              case LOCAL -> size;
              case VARIABLE_SIZED -> "type: variable-sized";
              case FIXED -> "offset: " + object.offset() + ", " + size + ", isAliased: true";
              case FIXED_IMMUTABLE ->
                  "offset: " + object.offset() + ", " + size + ", isImmutable: true";
            };
        out.append(heading).append("  - { id: " + labels.number(object) + ", " + fields);
        out.append(", alignment: " + object.alignment() + " }\n");
        heading = "";
      }
    }
    // Without such an object, llc would not put the stack pointer back.
    if (!fixed
        && function.stackObjects().stream()
            .noneMatch(o -> o.kind() == StackObject.Kind.VARIABLE_SIZED)
        && has(function, at -> at.opcode() == GenericOpcode.G_DYN_STACKALLOC)) {
      long id = function.stackObjects().stream().filter(object -> !object.isFixed()).count();
      out.append(heading).append("  - { id: " + id + ", type: variable-sized, alignment: 1 }\n");
    }
  }
}
