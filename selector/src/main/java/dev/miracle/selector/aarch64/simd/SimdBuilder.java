package dev.miracle.selector.aarch64.simd;

import static dev.miracle.selector.aarch64.isa.Registers.*;
import static dev.miracle.selector.mir.GenericOpcode.IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.INSERT_SUBREG;

import dev.miracle.selector.aarch64.isa.AArch64Opcode;
import dev.miracle.selector.aarch64.isa.Arrangement;
import dev.miracle.selector.aarch64.isa.SimdTable;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.SubRegisterIndex;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;

/** Inserts selected instructions, and brings each operand to the bank and width that they need. */
record SimdBuilder(Builder builder) {
  private static final List<SubRegisterIndex> LOW_PARTS = List.of(BSUB, HSUB, SSUB, DSUB);

  /** Inserts the row that {@link SimdTable#row} finds, and returns its result. */
  VirtualRegister emit(String template, Arrangement shape, Operand... uses) {
    return emit(SimdTable.row(template, shape), uses);
  }

  private VirtualRegister emit(TargetOpcode opcode, Operand... uses) {
    Operand[] operands = new Operand[uses.length + 1];
    for (int i = 1; i < operands.length; i++) {
      operands[i] =
          uses[i - 1] instanceof VirtualRegister used
              ? fitted(used, classAt(opcode, i))
              : uses[i - 1];
    }
    VirtualRegister result = builder.function().newRegister(classAt(opcode, 0));
    operands[0] = result;
    builder.insert(opcode, 1, operands);
    return result;
  }

  private static RegisterClass classAt(TargetOpcode opcode, int operand) {
    return ((RegisterSpec) opcode.operands().get(operand)).registerClass();
  }

  /** {@code value} in a general register of 32 or 64 bits. */
  VirtualRegister constant(int bits, long value) {
    return bits == 32
        ? emit(AArch64Opcode.MOVi32imm, Immediate.of(value & 0xFFFFFFFFL))
        : emit(AArch64Opcode.MOVi64imm, Immediate.of(value));
  }

  VirtualRegister undefined(int bits) {
    VirtualRegister result = builder.function().newRegister(Arrangement.classOf(bits));
    builder.insert(IMPLICIT_DEF, 1, result);
    return result;
  }

  /** Gives {@code result} the low bits of {@code value}. */
  void define(VirtualRegister result, VirtualRegister value) {
    boolean isAsWide = value.bits() == result.bits();
    builder.copy(result, isAsWide ? value : fitted(value, Arrangement.classOf(result.bits())));
  }

  /** The low bits of {@code value}, or all of it with undefined bits above. */
  private VirtualRegister fitted(VirtualRegister value, RegisterClass wanted) {
    if (value.bits() == wanted.bits()) {
      return copied(value, wanted);
    }
    VirtualRegister whole = copied(value, Arrangement.classOf(value.bits()));
    if (value.bits() > wanted.bits()) {
      return copied(new SubRegister(whole, lowPart(wanted.bits())), wanted);
    }
    VirtualRegister result = builder.function().newRegister(wanted);
    builder.insert(
        INSERT_SUBREG, 1, result, undefined(wanted.bits()), whole, lowPart(value.bits()));
    return result;
  }

  private VirtualRegister copied(Operand source, RegisterClass into) {
    if (source instanceof VirtualRegister register && register.registerClass() == into) {
      return register;
    }
    VirtualRegister result = builder.function().newRegister(into);
    builder.copy(result, source);
    return result;
  }

  private static SubRegisterIndex lowPart(int bits) {
    return LOW_PARTS.get(Integer.numberOfTrailingZeros(bits / Byte.SIZE));
  }
}
