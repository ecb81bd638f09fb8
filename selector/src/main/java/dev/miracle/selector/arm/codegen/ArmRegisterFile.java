package dev.miracle.selector.arm.codegen;

import static dev.miracle.selector.arm.isa.Registers.*;

import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.arm.isa.InstructionSet;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.regalloc.RegisterFile;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The registers under the procedure call standard. Pieces 0 to 14 are R0 to LR, and 15 is VPR; then
 * come S0 to S31, and D16 to D31, which no S register overlaps.
 */
final class ArmRegisterFile implements RegisterFile {
  private static final int PREDICATE_PIECE = 15;
  private static final int FIRST_SINGLE_PIECE = 16;
  private static final int FIRST_HIGH_DOUBLE_PIECE = 48;

  /** R4 to R11, and S16 to S31. */
  private static final long KEPT_BY_CALLS = 0x0000FFFF_00000FF0L;

  static final long CALLEE_SAVED = KEPT_BY_CALLS | 1L << LR.encoding();

  // Those that need no saving come first. R11 and IP are left to the frame, and D16 to D31 alone,
  // so that every value has S registers for its parts.
  private static final List<PhysicalRegister> ORDER =
      Stream.of(
              IntStream.of(3, 2, 1, 0, 14, 4, 5, 6, 7, 8, 9, 10).mapToObj(R::get).toList(),
              S,
              D.subList(0, 16),
              Q.subList(0, 8),
              List.of(VPR))
          .flatMap(List::stream)
          .toList();

  private static final Map<RegisterClass, List<PhysicalRegister>> ORDERS =
      new ConcurrentHashMap<>();

  private final Arm machine;

  ArmRegisterFile(Arm machine) {
    this.machine = machine;
  }

  @Override
  public long footprint(PhysicalRegister register) {
    if (register.role() != PhysicalRegister.Role.VALUE) {
      return 0;
    } else if (register.bank() != FPRB) {
      return 1L << (register == VPR ? PREDICATE_PIECE : register.encoding());
    }
    int singles = register.bits() / Float.SIZE;
    int first = register.encoding() * singles;
    return first < S.size()
        ? (1L << singles) - 1 << FIRST_SINGLE_PIECE + first
        : (1L << singles / 2) - 1 << FIRST_HIGH_DOUBLE_PIECE + (first - S.size()) / 2;
  }

  @Override
  public long callClobbers() {
    return ~KEPT_BY_CALLS;
  }

  @Override
  public List<PhysicalRegister> allocationOrder(RegisterClass type) {
    List<PhysicalRegister> known = ORDERS.get(type);
    return known != null
        ? known
        : ORDERS.computeIfAbsent(type, unused -> ORDER.stream().filter(type::contains).toList());
  }

  /** Writing an S register leaves the rest of its D register, so widths never share. */
  @Override
  public boolean canShare(RegisterClass one, RegisterClass other) {
    return one == other || allocationOrder(one).equals(allocationOrder(other));
  }

  @Override
  public boolean hasNeighbours() {
    return true;
  }

  @Override
  public int stackAlignment() {
    return Long.BYTES;
  }

  @Override
  public PhysicalRegister view(PhysicalRegister register, int offset, int bits) {
    return part(register, offset, bits);
  }

  static PhysicalRegister part(PhysicalRegister register, int offset, int bits) {
    if (bits == register.bits()) {
      return register;
    }
    List<PhysicalRegister> parts = bits == Float.SIZE ? S : D;
    int number = (register.encoding() * register.bits() + offset) / bits;
    if (register.bank() != FPRB || bits > register.bits() || number >= parts.size()) {
      throw new UnsupportedException(bits + " bits of " + register);
    }
    return parts.get(number);
  }

  @Override
  public Instruction spill(PhysicalRegister register, StackObject slot) {
    return transfer("ST", register, slot);
  }

  @Override
  public Instruction reload(PhysicalRegister register, StackObject slot) {
    return transfer("LD", register, slot);
  }

  private Instruction transfer(String direction, PhysicalRegister register, StackObject slot) {
    InstructionSet instructions = machine.instructions();
    if (register.bits() == 128 && machine.hasMve()) {
      return instructions.get("MVE_V" + direction + "RWU32").with(register, slot, Immediate.of(0));
    } else if (register.bits() == 128) {
      return instructions.get("V" + direction + "MQIA").with(register, slot);
    }
    String name =
        register.bank() == GPRB
            ? (machine.isThumb() ? "t2" : "") + direction + "Ri12"
            : "V"
                + direction
                + (register == VPR ? "R_P0_off" : register.bits() == 32 ? "RS" : "RD");
    return instructions.get(name).with(register, slot, Immediate.of(0));
  }
}
