package dev.miracle.selector.arm.codegen;

import static dev.miracle.selector.arm.isa.Registers.*;

import dev.miracle.selector.arm.isa.ArmOpcode;
import dev.miracle.selector.arm.isa.Conditions;
import dev.miracle.selector.arm.isa.InstructionSet;
import dev.miracle.selector.emit.Frame;
import dev.miracle.selector.emit.FrameForms;
import dev.miracle.selector.emit.StackConvention;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Pushes the general registers and then a run of D registers, and reaches far objects through IP.
 */
final class ArmFrame implements FrameForms {
  private static final List<PhysicalRegister> PADDING = R.subList(4, 13);

  private final InstructionSet instructions;
  private final List<PhysicalRegister> general;
  private final List<PhysicalRegister> doubles;

  ArmFrame(InstructionSet instructions, Frame frame) {
    this.instructions = instructions;
    general = frame.saved(R);
    if (general.size() % 2 != 0) {
      // One more keeps SP aligned, and Thumb has no list of a single register.
      general.add(
          PADDING.stream().filter(free -> !general.contains(free)).findFirst().orElseThrow());
      general.sort(Comparator.comparingInt(PhysicalRegister::encoding));
    }
    List<PhysicalRegister> written = frame.saved(D);
    doubles =
        written.isEmpty()
            ? written
            : D.subList(written.get(0).encoding(), written.get(written.size() - 1).encoding() + 1);
  }

  static StackConvention convention(ArmRegisterFile file) {
    return new StackConvention(
        file,
        ArmRegisterFile.CALLEE_SAVED,
        file.stackAlignment(),
        30,
        SP,
        R.get(11),
        List.of(IP, R.get(3), R.get(2), R.get(1), R.get(0)));
  }

  @Override
  public long savedBytes() {
    return (long) Integer.BYTES * general.size() + (long) Long.BYTES * doubles.size();
  }

  @Override
  public void save(Builder builder) {
    transfer(builder, "STMDB_UPD", general);
    transfer(builder, "VSTMDDB_UPD", doubles);
  }

  @Override
  public void restore(Builder builder) {
    transfer(builder, "VLDMDIA_UPD", doubles);
    transfer(builder, "LDMIA_UPD", general);
  }

  private void transfer(Builder builder, String name, List<PhysicalRegister> registers) {
    if (registers.isEmpty()) {
      return;
    }
    List<Operand> operands =
        new ArrayList<>(List.of(SP, SP, Immediate.of(Conditions.ALWAYS), PhysicalRegister.NONE));
    operands.addAll(registers);
    Instruction made =
        builder.insert(instructions.get(name).with(operands.toArray(new Operand[0])));
    if (made.is(Trait.LOADS)) {
      made.setImplicitDefs(registers);
    }
  }

  /** A byte at an even position is a modified immediate in both encodings. */
  @Override
  public void add(Builder builder, PhysicalRegister to, PhysicalRegister from, long amount) {
    PhysicalRegister partial = from;
    // Thumb adds into SP only from SP.
    if (to != from && (amount == 0 || to == SP)) {
      builder.copy(to, from);
      partial = to;
    }
    String operation = amount < 0 ? "SUB" : "ADD";
    for (long rest = Math.abs(amount); rest != 0; partial = to) {
      long piece = rest & 0xFFL << (Long.numberOfTrailingZeros(rest) & ~1);
      ArmOpcode opcode =
          instructions.get(
              operation + "ri", to == SP ? "t2" + operation + "spImm" : operation + "ri");
      builder.insert(opcode.with(to, partial, Immediate.of(piece)));
      rest -= piece;
    }
  }

  @Override
  public void roundDown(
      Builder builder, PhysicalRegister to, PhysicalRegister from, long alignment) {
    builder.insert(instructions.get("BFC").with(from, from, Immediate.of(-alignment)));
    add(builder, to, from, 0);
  }

  @Override
  public boolean isAddress(Instruction instruction) {
    return instruction.opcode() == instructions.get("ADDri");
  }

  @Override
  public long displacement(Instruction address) {
    return (int) address.immediate(2);
  }

  @Override
  public boolean addOffset(Instruction access, int base, long bytes) {
    return access.opcode() instanceof ArmOpcode opcode && opcode.addOffset(access, base, bytes);
  }
}
