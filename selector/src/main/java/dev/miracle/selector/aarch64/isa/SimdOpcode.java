package dev.miracle.selector.aarch64.isa;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OperandSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.List;
import java.util.function.Function;

/** One arrangement of a floating-point or vector instruction. */
final class SimdOpcode implements InstructionRow {
  private final String name;
  private final Format format;
  private final int fixedBits;
  private final String mnemonic;

  SimdOpcode(String name, Format format, int fixedBits, String mnemonic) {
    this.name = name;
    this.format = format;
    this.fixedBits = fixedBits;
    this.mnemonic = mnemonic;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<OperandSpec> operands() {
    return format.operands();
  }

  @Override
  public int defCount() {
    return format.defCount();
  }

  @Override
  public int traits() {
    return format.traits();
  }

  @Override
  public List<PhysicalRegister> implicitDefs() {
    return format.implicitDefs();
  }

  @Override
  public List<PhysicalRegister> implicitUses() {
    return format.implicitUses();
  }

  @Override
  public int encode(Instruction instruction, int displacement) {
    return fixedBits | format.encode(instruction, displacement);
  }

  @Override
  public String assembly(Instruction instruction, Function<Operand, String> labels) {
    return mnemonic + format.text(instruction, labels);
  }

  @Override
  public String toString() {
    return name;
  }
}
