package dev.miracle.selector.aarch64.codegen;

import dev.miracle.selector.aarch64.isa.AArch64Opcode;
import dev.miracle.selector.aarch64.isa.InstructionRow;
import dev.miracle.selector.emit.AssemblyText;
import dev.miracle.selector.emit.BranchCleanup;
import dev.miracle.selector.emit.BranchRelaxation;
import dev.miracle.selector.emit.CodeGenerator;
import dev.miracle.selector.emit.CodeLayout;
import dev.miracle.selector.emit.FrameLowering;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.emit.ObjectFormat;
import dev.miracle.selector.emit.RelocatableObject;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.regalloc.RegisterAllocator;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Code generation for little-endian AArch64 and ELF. */
public final class AArch64CodeGenerator implements CodeGenerator {
  private static final int EM_AARCH64 = 183;
  private static final int R_AARCH64_ABS64 = 257;

  /** The ELF relocation for each instruction that can name an address. */
  private static final Map<Opcode, Integer> RELOCATIONS =
      Map.of(
          AArch64Opcode.ADRP, 275,
          AArch64Opcode.ADDXri, 277,
          AArch64Opcode.TCRETURNdi, 282,
          AArch64Opcode.BL, 283);

  private static final ObjectFormat FORMAT =
      new ObjectFormat(
          EM_AARCH64,
          0,
          Long.BYTES,
          ByteOrder.LITTLE_ENDIAN,
          R_AARCH64_ABS64,
          "$x",
          new byte[0],
          "");

  private final Branches branches = new Branches();

  @Override
  public void allocateRegisters(MachineFunction function) {
    RegisterAllocator.allocate(function, AArch64RegisterFile.INSTANCE);
  }

  @Override
  public void layOutFrame(MachineFunction function) {
    FrameLowering.run(function, AArch64Frame.CONVENTION, AArch64Frame::new);
    Pseudos.expand(function);
    BranchCleanup.run(function, branches);
    BranchRelaxation.run(function, branches);
  }

  @Override
  public MachineCode encode(MachineFunction function) {
    CodeLayout layout = new CodeLayout(function, FORMAT, branches::size);
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        InstructionRow opcode = realOpcode(at);
        int displacement = 0;
        // A call may list a register mask after the operands of its format.
        for (int i = opcode.defCount(); i < opcode.operands().size(); i++) {
          Operand operand = at.operand(i);
          if (operand instanceof Block) {
            displacement = layout.distanceTo(operand);
          } else if (!(operand instanceof PhysicalRegister || operand instanceof Immediate)) {
            layout.relocate(relocationFor(opcode), operand, 0);
          }
        }
        layout.code().putInt(opcode.encode(at, displacement));
      }
    }
    return layout.finish();
  }

  @Override
  public String assembly(List<MachineFunction> functions) {
    // What has no encoding has no text either.
    functions.forEach(this::encode);
    return AssemblyText.write(functions, FORMAT, AArch64CodeGenerator::text);
  }

  private static String text(Instruction instruction, Function<Operand, String> labels) {
    String part = instruction.opcode() == AArch64Opcode.ADDXri ? ":lo12:" : "";
    return realOpcode(instruction).assembly(instruction, place -> part + labels.apply(place));
  }

  private static int relocationFor(Opcode opcode) {
    Integer type = RELOCATIONS.get(opcode);
    if (type == null) {
      throw new UnsupportedException("a symbolic operand of " + opcode.name());
    }
    return type;
  }

  @Override
  public byte[] object(List<MachineFunction> functions) {
    return RelocatableObject.write(functions, FORMAT, this::encode);
  }

  private static InstructionRow realOpcode(Instruction instruction) {
    if (instruction.opcode() instanceof InstructionRow opcode && !opcode.isPseudo()) {
      return opcode;
    }
    throw new UnsupportedException(instruction.opcode().name());
  }
}
