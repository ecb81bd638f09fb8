package dev.miracle.selector.aarch64.legal;

import dev.miracle.selector.aarch64.isa.AArch64Opcode;
import dev.miracle.selector.legalize.CallSequence;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Symbol;
import java.util.List;

/** Calls a runtime routine that takes nothing on the stack. */
final class LibraryCall {
  private LibraryCall() {}

  static void insert(
      Builder builder,
      String routine,
      List<PhysicalRegister> arguments,
      List<PhysicalRegister> results) {
    Immediate noStack = Immediate.of(0);
    builder.insert(AArch64Opcode.ADJCALLSTACKDOWN, 0, noStack, noStack);
    Instruction call = Instruction.of(AArch64Opcode.BL, 0, Symbol.external(routine));
    builder.insert(CallSequence.connect(call, arguments, results));
    builder.insert(AArch64Opcode.ADJCALLSTACKUP, 0, noStack, noStack);
  }
}
