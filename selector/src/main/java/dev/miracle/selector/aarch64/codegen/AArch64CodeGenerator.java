package dev.miracle.selector.aarch64.codegen;

import dev.miracle.selector.aarch64.isa.InstructionRow;
import dev.miracle.selector.emit.AssemblyFile;
import dev.miracle.selector.emit.BranchCleanup;
import dev.miracle.selector.emit.BranchRelaxation;
import dev.miracle.selector.emit.CodeGenerator;
import dev.miracle.selector.emit.ElfObject;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.emit.MachineCode.Relocation;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.regalloc.RegisterAllocator;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Code generation for little-endian AArch64 and ELF. */
public final class AArch64CodeGenerator implements CodeGenerator {
  private static final int EM_AARCH64 = 183;
  private static final int R_AARCH64_CALL26 = 283;

  private final Branches branches = new Branches();

  @Override
  public void allocateRegisters(MachineFunction function) {
    RegisterAllocator.allocate(function, AArch64RegisterFile.INSTANCE);
  }

  @Override
  public void layOutFrame(MachineFunction function) {
    FrameLowering.run(function);
    Pseudos.expand(function);
    BranchCleanup.run(function, branches);
    BranchRelaxation.run(function, branches);
  }

  @Override
  public MachineCode encode(MachineFunction function) {
    int[] addresses = new int[function.blockIdLimit()];
    int size = 0;
    for (Block block : function.blocks()) {
      addresses[block.id()] = size;
      for (Instruction at = block.first(); at != null; at = at.next()) {
        size += Integer.BYTES;
      }
    }
    ByteBuffer code = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    List<Relocation> relocations = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        InstructionRow opcode = realOpcode(at);
        // A call may list a register mask after the operands of its format.
        Operand last =
            opcode.operands().isEmpty() ? null : at.operand(opcode.operands().size() - 1);
        int displacement = last instanceof Block to ? addresses[to.id()] - code.position() : 0;
        if (last instanceof Symbol callee) {
          relocations.add(
              new Relocation(code.position(), R_AARCH64_CALL26, callee.name(), callee.offset()));
        }
        code.putInt(opcode.encode(at, displacement));
      }
    }
    return new MachineCode(code.array(), relocations);
  }

  @Override
  public String assembly(List<MachineFunction> functions) {
    // What has no encoding has no text either.
    functions.forEach(this::encode);
    return AssemblyFile.write(
        functions, (instruction, labels) -> realOpcode(instruction).assembly(instruction, labels));
  }

  @Override
  public byte[] object(List<MachineFunction> functions) {
    ElfObject object = new ElfObject(EM_AARCH64);
    functions.forEach(function -> object.define(function.name(), encode(function)));
    return object.toBytes();
  }

  private static InstructionRow realOpcode(Instruction instruction) {
    if (instruction.opcode() instanceof InstructionRow opcode && !opcode.isPseudo()) {
      return opcode;
    }
    throw new UnsupportedException(instruction.opcode().name());
  }
}
