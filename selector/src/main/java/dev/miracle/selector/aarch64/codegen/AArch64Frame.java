package dev.miracle.selector.aarch64.codegen;

import static dev.miracle.selector.aarch64.isa.AArch64Opcode.*;
import static dev.miracle.selector.aarch64.isa.Registers.D;
import static dev.miracle.selector.aarch64.isa.Registers.FP;
import static dev.miracle.selector.aarch64.isa.Registers.GPR;
import static dev.miracle.selector.aarch64.isa.Registers.SP;
import static dev.miracle.selector.aarch64.isa.Registers.X;

import dev.miracle.selector.aarch64.isa.AArch64Opcode;
import dev.miracle.selector.aarch64.isa.LogicalImmediate;
import dev.miracle.selector.emit.Frame;
import dev.miracle.selector.emit.FrameForms;
import dev.miracle.selector.emit.StackConvention;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.OperandSpec.ImmediateSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Saves registers in pairs, and reaches far objects through X16. */
final class AArch64Frame implements FrameForms {
  static final StackConvention CONVENTION =
      new StackConvention(
          AArch64RegisterFile.INSTANCE,
          AArch64RegisterFile.CALLEE_SAVED,
          16,
          40,
          SP,
          FP,
          IntStream.iterate(16, n -> n >= 8, n -> n - 1).mapToObj(X::get).toList());

  private static final int ADD_IMMEDIATE_BITS = 12;
  private static final long ADD_IMMEDIATE_MASK = (1 << ADD_IMMEDIATE_BITS) - 1;
  private static final Immediate UXTX = Immediate.of(3 << 3);
  private static final long SAVED_GROUP_BYTES = 16;

  /** Neither an argument, nor restored or used by the epilogue. */
  private static final PhysicalRegister TAIL_CALLEE = X.get(17);

  private final Frame frame;

  /** In groups of one or two. */
  private final List<List<PhysicalRegister>> saved = new ArrayList<>();

  AArch64Frame(Frame frame) {
    this.frame = frame;
    for (List<PhysicalRegister> bank : List.of(frame.saved(X), frame.saved(D))) {
      for (int i = 0; i < bank.size(); i += 2) {
        saved.add(bank.subList(i, Math.min(i + 2, bank.size())));
      }
    }
  }

  @Override
  public long savedBytes() {
    return SAVED_GROUP_BYTES * saved.size();
  }

  @Override
  public void save(Builder builder) {
    for (List<PhysicalRegister> group : saved) {
      PhysicalRegister first = group.get(0);
      boolean general = first.bank() == GPR;
      if (group.size() == 2) {
        builder.insert(
            general ? STPXpre : STPDpre, 1, SP, first, group.get(1), SP, Immediate.of(-2));
      } else {
        builder.insert(general ? STRXpre : STRDpre, 1, SP, first, SP, Immediate.of(-16));
      }
    }
  }

  @Override
  public void restore(Builder builder) {
    for (int i = saved.size() - 1; i >= 0; i--) {
      List<PhysicalRegister> group = saved.get(i);
      PhysicalRegister first = group.get(0);
      boolean general = first.bank() == GPR;
      if (group.size() == 2) {
        builder.insert(
            general ? LDPXpost : LDPDpost, 3, SP, first, group.get(1), SP, Immediate.of(2));
      } else {
        builder.insert(general ? LDRXpost : LDRDpost, 2, SP, first, SP, Immediate.of(16));
      }
    }
  }

  @Override
  public void add(Builder builder, PhysicalRegister to, PhysicalRegister from, long amount) {
    long high = Math.abs(amount) >> ADD_IMMEDIATE_BITS;
    long low = Math.abs(amount) & ADD_IMMEDIATE_MASK;
    if (high > ADD_IMMEDIATE_MASK) {
      if (from == frame.scratch()) {
        throw new UnsupportedException("a dynamic, over-aligned frame of more than 16 MiB");
      }
      Constants.load(builder, frame.scratch(), amount);
      builder.insert(ADDXrx64, 1, to, from, frame.scratch(), UXTX);
      return;
    }
    AArch64Opcode opcode = amount < 0 ? SUBXri : ADDXri;
    if (high != 0) {
      builder.insert(opcode, 1, to, from, Immediate.of(high), Immediate.of(ADD_IMMEDIATE_BITS));
    }
    PhysicalRegister partial = high == 0 ? from : to;
    if (low != 0 || partial != to) {
      builder.insert(opcode, 1, to, partial, Immediate.of(low), Immediate.of(0));
    }
  }

  @Override
  public void roundDown(
      Builder builder, PhysicalRegister to, PhysicalRegister from, long alignment) {
    builder.insert(ANDXri, 1, to, from, Immediate.of(LogicalImmediate.encode(-alignment, 64)));
  }

  @Override
  public boolean isAddress(Instruction instruction) {
    return instruction.opcode() == ADDXri;
  }

  @Override
  public long displacement(Instruction address) {
    return address.immediate(2) << address.immediate(3);
  }

  @Override
  public boolean addOffset(Instruction access, int base, long bytes) {
    if (!(access.opcode() instanceof AArch64Opcode opcode)
        || opcode.offsetScale() == 0
        || bytes % opcode.offsetScale() != 0
        || !(opcode.operands().get(base + 1) instanceof ImmediateSpec field)) {
      return false;
    }
    long sum = access.immediate(base + 1) + bytes / opcode.offsetScale();
    if (!field.accepts().test(sum)) {
      return false;
    }
    access.setOperand(base + 1, Immediate.of(sum));
    return true;
  }

  @Override
  public void prepareReturn(Builder builder, Instruction exit) {
    if (exit.opcode() == TCRETURNri && exit.operand(0) != TAIL_CALLEE) {
      builder.copy(TAIL_CALLEE, exit.operand(0));
      exit.setOperand(0, TAIL_CALLEE);
    }
  }
}
