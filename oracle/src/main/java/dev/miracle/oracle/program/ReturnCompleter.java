package dev.miracle.oracle.program;

import dev.miracle.oracle.program.ResultWrites.Write;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a function the returns that its author left out. A compiler may delete whatever no return
 * uses, so without them there would be nothing to check.
 */
final class ReturnCompleter {
  private static final String PATCHABLE_RET = "PATCHABLE_RET";

  private ReturnCompleter() {}

  /** A completed copy, or {@code function} itself if nothing is missing. */
  static MachineFunction complete(MachineFunction function) {
    if (openExits(function).isEmpty()) {
      return function;
    }
    MachineFunction copy = function.copy();
    ResultWrites writes = new ResultWrites(copy);
    for (Block exit : openExits(copy)) {
      close(exit, writes);
    }
    return copy;
  }

  /** Beside a real return, a block that just ends is LLVM's {@code unreachable}, and stays so. */
  private static List<Block> openExits(MachineFunction function) {
    boolean returns = function.blocks().stream().anyMatch(block -> isReturn(block.last()));
    return function.blocks().stream()
        .filter(block -> returns ? isBareReturn(block.last()) : justEnds(block))
        .toList();
  }

  private static boolean justEnds(Block block) {
    return block.successors().isEmpty() && block.firstTerminator() == null;
  }

  private static boolean isReturn(@Nullable Instruction last) {
    return last != null && (last.is(Trait.RETURN) || last.opcode().name().equals(PATCHABLE_RET));
  }

  private static boolean isBareReturn(@Nullable Instruction last) {
    if (last == null || !isReturn(last) || last.is(Trait.CALL)) {
      return false;
    }
    for (int i = last.explicitCount(); i < last.operandCount(); i++) {
      if (last.operand(i) instanceof PhysicalRegister used
          && used.role() == PhysicalRegister.Role.VALUE) {
        return last.opcode().name().equals(PATCHABLE_RET);
      }
    }
    return true;
  }

  private static void close(Block exit, ResultWrites writes) {
    List<VirtualRegister> values = new ArrayList<>();
    Instruction bare = exit.last();
    if (bare != null && isReturn(bare)) {
      for (int i = bare.defCount(); i < bare.operandCount(); i++) {
        if (bare.operand(i) instanceof VirtualRegister value) {
          values.add(value);
        }
      }
      bare.remove();
    }
    Builder builder = new Builder(exit);
    List<PhysicalRegister> results = new ArrayList<>();
    for (Write write : writes.atEndOf(exit)) {
      results.add(write.register());
      carryToEnd(write, builder, writes);
    }
    values.forEach(new ReturnedValues(builder, results)::add);
    builder.insert(exit.function().machine().newReturn(results));
  }

  /** Whatever follows a write may become a library call, which would overwrite the register. */
  private static void carryToEnd(Write write, Builder end, ResultWrites writes) {
    Instruction copy = write.instruction();
    if (copy == null || copy.opcode() != GenericOpcode.COPY || copy.virtualAt(1) == null) {
      writes.keepLive(write.register(), end.block());
    } else if (!onlyCopiesFollow(copy, end.block())) {
      end.copy(write.register(), copy.operand(1));
    }
  }

  private static boolean onlyCopiesFollow(Instruction write, Block exit) {
    Instruction at = write;
    while (at != null && at.opcode() == GenericOpcode.COPY) {
      at = at.next();
    }
    return at == null && write.block() == exit;
  }
}
