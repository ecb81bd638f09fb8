package dev.miracle.selector.aarch64.legal;

import dev.miracle.selector.aarch64.isa.AArch64Opcode;
import dev.miracle.selector.aarch64.isa.Registers;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/** Calls a runtime routine whose arguments and results all fit X registers. */
final class LibraryCall {
  private LibraryCall() {}

  static void insert(
      Builder builder,
      String routine,
      List<VirtualRegister> arguments,
      List<VirtualRegister> results) {
    Immediate noStack = Immediate.of(0);
    builder.insert(AArch64Opcode.ADJCALLSTACKDOWN, 0, noStack, noStack);
    Instruction call = Instruction.of(AArch64Opcode.BL, 0, Symbol.external(routine));
    for (int i = 0; i < arguments.size(); i++) {
      builder.copy(Registers.X.get(i), arguments.get(i));
      call.addImplicitUse(Registers.X.get(i));
    }
    List<PhysicalRegister> written = new ArrayList<>(call.implicitDefs());
    written.addAll(Registers.X.subList(0, results.size()));
    call.setImplicitDefs(written);
    builder.insert(call);
    builder.insert(AArch64Opcode.ADJCALLSTACKUP, 0, noStack, noStack);
    for (int i = 0; i < results.size(); i++) {
      builder.copy(results.get(i), Registers.X.get(i));
    }
  }
}
