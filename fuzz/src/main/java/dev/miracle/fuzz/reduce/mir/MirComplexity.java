package dev.miracle.fuzz.reduce.mir;

import dev.miracle.fuzz.reduce.edit.Complexity;
import dev.miracle.fuzz.reduce.edit.TargetEdits;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;

/** Measures how hard a case in MIR is to read. */
final class MirComplexity {
  /** In order of weight: a later measure only breaks ties. */
  private enum Measure {
    BLOCKS,
    HINTS,
    OPERATIONS,
    TARGET,
    SCALINGS,
    COPIES,
    ANNOTATIONS,
    LANES,
    WIDTHS,
    CONSTANTS,
    REGISTER_NUMBERS,
    INPUT
  }

  private static final long UNIT_BITS = 128;

  private final long[] measures = new long[Measure.values().length];

  static Complexity of(Case subject) {
    MirComplexity complexity =
        new MirComplexity(subject.function(), subject.inputs().get(0).input());
    complexity.add(Measure.TARGET, TargetEdits.complexity(subject.target()));
    return new Complexity(complexity.measures);
  }

  private MirComplexity(MachineFunction function, Input input) {
    add(Measure.BLOCKS, function.blocks().size());
    add(Measure.OPERATIONS, FunctionViews.operations(function));
    add(Measure.ANNOTATIONS, function.properties().size());
    for (Block block : function.blocks()) {
      block.forEach(this::add);
    }
    for (RegisterValue value : input.registers()) {
      add(
          Measure.INPUT,
          Complexity.ofConstant(IntConstant.of(value.register().bits(), unsigned(value))));
    }
    add(Measure.INPUT, input.patches().size());
  }

  static BigInteger unsigned(RegisterValue value) {
    return word(value.high()).shiftLeft(Long.SIZE).or(word(value.low()));
  }

  private static BigInteger word(long bits) {
    return IntConstant.of(Long.SIZE, bits).bigUnsigned();
  }

  private void add(Instruction instruction) {
    add(Measure.COPIES, instruction.opcode() == GenericOpcode.COPY ? 1 : 0);
    add(Measure.HINTS, instruction.is(Trait.HINT) ? 1 : 0);
    add(Measure.SCALINGS, SimplerOpcodeEdits.SCALINGS.contains(instruction.opcode()) ? 1 : 0);
    add(Measure.ANNOTATIONS, Integer.bitCount(instruction.flags()));
    for (MemoryAccess access : instruction.accesses()) {
      add(Measure.ANNOTATIONS, Integer.bitCount(access.attributes()) + access.range().size());
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      if (operand instanceof VirtualRegister register && i < instruction.defCount()) {
        add(Measure.WIDTHS, Complexity.ofWidth(register.bits()));
        add(Measure.LANES, register.type().isVector() ? register.type().lanes() : 0);
      } else if (operand instanceof IntConstant constant) {
        add(Measure.CONSTANTS, Complexity.ofConstant(constant));
      } else if (operand instanceof FloatConstant constant) {
        add(
            Measure.CONSTANTS,
            constant.equals(ValueConversions.one(constant.bits()))
                ? 1
                : Complexity.ofConstant(constant.pattern()));
      } else if (operand instanceof ShuffleMask mask) {
        mask.lanes().forEach(lane -> add(Measure.CONSTANTS, lane == 0 ? 0 : 1));
      } else if (operand instanceof PhysicalRegister register) {
        add(Measure.REGISTER_NUMBERS, (register.unit() + 1) * UNIT_BITS + register.offset());
      }
    }
  }

  private void add(Measure measure, long amount) {
    measures[measure.ordinal()] += amount;
  }
}
