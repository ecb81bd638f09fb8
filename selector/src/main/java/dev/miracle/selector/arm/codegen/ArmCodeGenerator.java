package dev.miracle.selector.arm.codegen;

import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.arm.isa.ArmOpcode;
import dev.miracle.selector.arm.isa.InstructionSet;
import dev.miracle.selector.emit.AssemblyText;
import dev.miracle.selector.emit.BranchCleanup;
import dev.miracle.selector.emit.BranchRelaxation;
import dev.miracle.selector.emit.CodeGenerator;
import dev.miracle.selector.emit.CodeLayout;
import dev.miracle.selector.emit.FrameLowering;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.emit.ObjectFormat;
import dev.miracle.selector.emit.RelocatableObject;
import dev.miracle.selector.emit.StackConvention;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.OpaqueOperand;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.regalloc.RegisterAllocator;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Code generation for ARM and Thumb-2, in ELF32 of either byte order. */
public final class ArmCodeGenerator implements CodeGenerator {
  /** The ELF relocation for each instruction that can name an address. */
  private static final Map<String, Integer> RELOCATIONS =
      Map.of("BL", 28, "MOVi16", 43, "MOVTi16", 44, "tBL", 10, "t2MOVi16", 47, "t2MOVTi16", 48);

  private final Arm machine;
  private final Consumer<MachineFunction> afterFrame;
  private final ArmRegisterFile file;
  private final StackConvention convention;
  private final Branches branches;
  private final ObjectFormat format;

  /** {@code afterFrame} sees real instructions in their last order, and may add more. */
  public ArmCodeGenerator(Arm machine, Consumer<MachineFunction> afterFrame) {
    this.machine = machine;
    this.afterFrame = afterFrame;
    file = new ArmRegisterFile(machine);
    convention = ArmFrame.convention(file);
    branches = new Branches(machine);
    format = ObjectFormats.of(machine);
  }

  @Override
  public void allocateRegisters(MachineFunction function) {
    RegisterAllocator.allocate(function, file);
  }

  @Override
  public void layOutFrame(MachineFunction function) {
    InstructionSet instructions = machine.instructions();
    FrameLowering.run(function, convention, frame -> new ArmFrame(instructions, frame));
    Pseudos.expand(function, instructions);
    BranchCleanup.run(function, branches);
    Predication.run(function);
    afterFrame.accept(function);
    if (machine.isThumb()) {
      IfThenBlocks.insert(function, instructions);
    }
    BranchRelaxation.run(function, branches);
  }

  @Override
  public MachineCode encode(MachineFunction function) {
    CodeLayout layout = new CodeLayout(function, format, at -> realOpcode(at).size());
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        ArmOpcode opcode = realOpcode(at);
        put(opcode.encode(at, resolvePlaces(at, opcode, layout)), opcode.size(), layout.code());
      }
    }
    return layout.finish();
  }

  /**
   * Leaves addresses to the linker, and returns the distance to the block that is named, if any.
   */
  private int resolvePlaces(Instruction instruction, ArmOpcode opcode, CodeLayout layout) {
    // A call may list a register mask after the operands of its row.
    for (int i = opcode.defCount(); i < opcode.operands().size(); i++) {
      Operand operand = instruction.operand(i);
      if (operand instanceof Block) {
        return layout.distanceTo(operand);
      } else if (!(operand instanceof PhysicalRegister || operand instanceof Immediate)) {
        Integer type = RELOCATIONS.get(opcode.name());
        if (type == null || operand instanceof OpaqueOperand) {
          throw new UnsupportedException("a symbolic operand of " + opcode.name());
        }
        int pcAhead = machine.isThumb() ? 4 : 8;
        layout.relocate(type, operand, opcode.is(Trait.CALL) ? -pcAhead : 0);
      }
    }
    return 0;
  }

  /** Thumb's long instructions are two halfwords, the high one first in either byte order. */
  private void put(int bits, int size, ByteBuffer code) {
    if (!machine.isThumb()) {
      code.putInt(bits);
      return;
    }
    if (size == Integer.BYTES) {
      code.putShort((short) (bits >>> Short.SIZE));
    }
    code.putShort((short) bits);
  }

  @Override
  public String assembly(List<MachineFunction> functions) {
    // What has no encoding has no text either.
    functions.forEach(this::encode);
    return AssemblyText.write(
        functions, format, (at, labels) -> realOpcode(at).assembly(at, labels));
  }

  @Override
  public byte[] object(List<MachineFunction> functions) {
    return RelocatableObject.write(functions, format, this::encode);
  }

  private static ArmOpcode realOpcode(Instruction instruction) {
    if (instruction.opcode() instanceof ArmOpcode opcode && opcode.size() > 0) {
      return opcode;
    }
    throw new UnsupportedException(instruction.opcode().name());
  }
}
